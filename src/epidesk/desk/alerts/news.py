"""Telling news from an archive that is being loaded."""

from dataclasses import dataclass
from datetime import date, timedelta

from epidesk.store.alerts import Proof, Rule
from epidesk.store.alerts_news import Arrival

# How long before its arrival a document may have been published. Three days span a weekend.
DAYS_IF_ADDED, DAYS_IF_FETCHED = 3, 30
LONGEST_TITLE, LONGEST_QUOTE = 200, 400
# Papers are indexed months after their date, and a changed page keeps its old one.
_NEW_WHATEVER_THE_DATE = ("pubmed", "trials", "page")


@dataclass(frozen=True)
class Watch:
    """A rule, with the news that it has not yet seen."""

    rule: Rule
    # By document.
    news: dict[int, Arrival]
    # The last version of a document that this look takes in.
    up_to: int


def is_news(arrival: Arrival) -> bool:
    """Judged as of its arrival, so that nothing is lost while the desk is not running."""
    kind = arrival.fetched_from
    if arrival.first_fetch or (arrival.mends_archive and kind != "page"):
        return False
    if kind in _NEW_WHATEVER_THE_DATE:
        return True
    arrived, published = date.fromisoformat(arrival.stored[:10]), arrival.published or ""
    # People drop archives into a watched folder too.
    if kind in (None, "folder"):
        earliest, latest = arrived - timedelta(DAYS_IF_ADDED), arrived + timedelta(1)
        is_day = len(published) >= len("2000-01-01")
        return is_day and earliest.isoformat() <= published[:10] <= latest.isoformat()
    return published >= (arrived - timedelta(DAYS_IF_FETCHED)).isoformat()[: len(published)]


def edition_of(arrival: Arrival) -> str:
    """Stays the same when a text is mended, and changes when it is published anew."""
    is_dated = arrival.published and arrival.fetched_from != "page"
    return f"document:{arrival.document}:{arrival.published if is_dated else arrival.version}"


def proof(arrival: Arrival, quote: str | None = None) -> Proof:
    return Proof(
        arrival.document,
        title_of(arrival),
        arrival.source,
        arrival.published,
        arrival.url,
        one_line(quote, LONGEST_QUOTE) if quote else None,
        f"/documents/{arrival.document}",
    )


def title_of(arrival: Arrival) -> str:
    return one_line(arrival.title, LONGEST_TITLE) or f"Document {arrival.document}"


def one_line(text: str, longest: int) -> str:
    line = " ".join("".join(c if c.isprintable() else " " for c in text[: 4 * longest]).split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
