"""The shapes that extraction returns. They are plain JSON, as `epidesk extract` prints them."""

from typing import Literal

# Before Python 3.12, the REST API can describe only this TypedDict.
from typing_extensions import TypedDict

Part = Literal["title", "text"]
CasesKind = Literal["cumulative", "new"]

# The fields that an analyst reads, confirms and corrects.
FIELDS = (
    "disease",
    "subtype",
    "host",
    "country",
    "place",
    "cases",
    "cases_kind",
    "confirmed",
    "deaths",
    "date",
)


class Evidence(TypedDict):
    """The words that state a value: character offsets into the title or the text."""

    part: Part
    start: int
    end: int
    quote: str


class Event(TypedDict):
    disease: str | None
    subtype: str | None
    host: str | None
    country: str | None
    place: str | None
    cases: int | None
    cases_kind: CasesKind | None
    confirmed: int | None
    deaths: int | None
    date: str | None
    icd10: str | None
    # The first-level division that `place` is, or lies in.
    province: str | None
    region: str | None
    latitude: float | None
    longitude: float | None
    # The report declares the outbreak over.
    ended: bool
    # The count fields that are stated as "about", "more than" and the like.
    approximate: list[str]
    evidence: dict[str, Evidence]
    # For each field, the chance that its value (a null too) is right.
    confidence: dict[str, float]


class Mention(Evidence):
    """A candidate that an analyst can pick in place of the chosen value."""

    kind: Literal["disease", "place", "count", "date"]
    # What picking it sets, such as {"country": "HT", "place": "Artibonite"}. A count has
    # {"number": 12}, as it can fill cases, confirmed or deaths.
    values: dict[str, str | int | None]
    # How it was read, such as "suspected cases, cumulative".
    label: str
