"""Laying people's decisions over what the extractor read."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, cast

from epidesk.document import Document
from epidesk.events.diseases import disease_named
from epidesk.events.event import FIELDS, Event, Evidence
from epidesk.events.places import country, place_named
from epidesk.store.decisions import Decision
from epidesk.store.documents import StoredDocument
from epidesk.store.events import Check, Review, StoredEvent

# A value that is less likely than this to be right is marked for checking.
DOUBTFUL_BELOW = 0.6
KEY_FIELDS = ("disease", "country", "cases", "deaths", "date")


def blank_event() -> Event:
    derived = ("icd10", "province", "region", "latitude", "longitude")
    rest = {"host": "human", "ended": False, "approximate": [], "evidence": {}, "confidence": {}}
    return cast(Event, dict.fromkeys((*FIELDS, *derived)) | rest)


def lay_over(
    stored: StoredEvent, standing: Sequence[Decision], report: StoredDocument
) -> tuple[Event, dict[str, Check], Review]:
    """The event as people see it, how far each field is checked, and how far the whole is."""
    read = cast(dict[str, Any], stored.reading or blank_event())
    event = deepcopy(read)
    checks: dict[str, Check] = {
        field: "doubtful"
        for field in KEY_FIELDS
        if event["confidence"].get(field, 1) < DOUBTFUL_BELOW
    }
    for decision in standing:
        for field, value in decision.details.get("values", {}).items():
            event[field] = value
            event["confidence"].pop(field, None)
            if decision.kind != "confirm":
                event["approximate"] = [name for name in event["approximate"] if name != field]
            if evidence := decision.details["evidence"].get(field):
                event["evidence"][field] = evidence
            else:
                event["evidence"].pop(field, None)
            agrees = stored.found and value == read[field]
            if agrees and decision.version != report.version and field in read["evidence"]:
                event["evidence"][field] = read["evidence"][field]
            if decision.version != report.version and not agrees:
                checks[field] = "outdated"
            elif decision.kind == "confirm" and checks.get(field) != "corrected":
                checks[field] = "confirmed"
            else:
                checks[field] = "corrected"
    _follow_changes(event, read, checks)
    event["evidence"] = {
        field: evidence
        for field, evidence in event["evidence"].items()
        if still_stands(evidence, report.content)
    }
    return cast(Event, event), checks, _review(event, checks)


def part_of(document: Document, part: str) -> str:
    return document.title if part == "title" else document.text


def still_stands(evidence: Evidence, document: Document) -> bool:
    words = part_of(document, evidence["part"])[evidence["start"] : evidence["end"]]
    return words == evidence["quote"]


def _follow_changes(event: dict[str, Any], read: dict[str, Any], checks: dict[str, Check]) -> None:
    """Keep what depends on a changed field true to it."""

    def forget(field: str) -> None:
        if field not in checks:
            event[field] = None
            event["evidence"].pop(field, None)

    if event["disease"] != read["disease"]:
        known = event["disease"] and disease_named(event["disease"])
        event["icd10"] = known.icd10 if known else None
        forget("subtype")
    if event["country"] != read["country"]:
        forget("place")
    if (event["country"], event["place"]) != (read["country"], read["place"]):
        land = country(event["country"])
        place = place_named(event["place"], land.code) if land and event["place"] else None
        point = place or land
        event["region"] = land.region if land else None
        event["province"] = place.province if place else None
        event["latitude"] = point.latitude if point else None
        event["longitude"] = point.longitude if point else None
    if event["cases"] is None and event["deaths"] is None:
        forget("cases_kind")
    if event["cases"] != read["cases"] and (event["confirmed"] or 0) > (event["cases"] or 0):
        forget("confirmed")


def _review(event: dict[str, Any], checks: dict[str, Check]) -> Review:
    marks = set(checks.values())
    if marks & {"doubtful", "outdated"}:
        return "doubtful"
    if "corrected" in marks:
        return "corrected"
    stated = [field for field in KEY_FIELDS if event[field] is not None]
    return "confirmed" if stated and all(field in checks for field in stated) else "unchecked"
