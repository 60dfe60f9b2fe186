"""An outbreak with its reports, and the overview of all."""

from dataclasses import dataclass, replace

from epidesk.desk.events.table import EventRecord, as_record, country_name, tidy_filter
from epidesk.desk.paging import PAGE_SIZE, Page, place_page
from epidesk.desk.workspace import Workspace
from epidesk.events.outbreaks.course import Course, changes
from epidesk.store import decisions, event_table, outbreaks, overview
from epidesk.store.database import Connection
from epidesk.store.decisions import Decision
from epidesk.store.event_table import EventFilter
from epidesk.store.outbreaks import Outbreak

_NEIGHBOURS_OFFERED = 20


@dataclass(frozen=True)
class Update:
    event: EventRecord
    # What it says that earlier reports did not.
    changes: list[str]


@dataclass(frozen=True)
class OutbreakView:
    name: str
    outbreak: Outbreak
    # Oldest first.
    updates: list[Update]
    # Those that it is likeliest to be merged with.
    neighbours: list[Outbreak]
    decisions: list[Decision]


@dataclass(frozen=True)
class Overview:
    """Numbers of events. The countries' leave out the filter by country, so one can move on."""

    by_country: dict[str, int]
    by_day: dict[str, int]


def outbreak_name(course: Course) -> str:
    what = course.disease[:1].upper() + course.disease[1:]
    if course.subtype and course.subtype not in what:
        what += f" ({course.subtype})"
    host = "" if course.host in (None, "human") else f" in {course.host}"
    return ", ".join(filter(None, (what + host, course.province, country_name(course.country))))


def updates_of(db: Connection, key: int) -> list[Update]:
    rows = event_table.with_keys(db, list(outbreaks.event_groups(db, key)))
    records = [as_record(db, row) for row in rows]
    records.sort(
        key=lambda e: (e["published"] or e["date"] or e["added"], e["date"] or "", e["cases"] or 0)
    )
    return [Update(*pair) for pair in zip(records, changes(records), strict=True)]


def view_outbreak(desk: Workspace, key: int) -> OutbreakView:
    with desk.reading() as db:
        outbreak = outbreaks.get(db, key)
        subjects = (f"outbreak:{each}" for each in outbreaks.with_absorbed(db, outbreak.key))
        made = [decision for subject in subjects for decision in decisions.on_subject(db, subject)]
        return OutbreakView(
            outbreak_name(outbreak),
            outbreak,
            updates_of(db, outbreak.key),
            overview.neighbours(db, outbreak, _NEIGHBOURS_OFFERED),
            sorted(made, key=lambda decision: decision.key),
        )


def outbreak_page(
    desk: Workspace, wanted: EventFilter, page: int = 1, size: int = PAGE_SIZE
) -> Page[Outbreak]:
    wanted = tidy_filter(wanted)
    with desk.reading() as db:
        total = overview.count_outbreaks(db, wanted)
        number, offset = place_page(total, page, size)
        return Page(overview.outbreaks(db, wanted, size, offset), total, number, size)


def view_overview(desk: Workspace, wanted: EventFilter) -> Overview:
    wanted = tidy_filter(wanted)
    with desk.reading() as db:
        return Overview(
            overview.events_by_country(db, replace(wanted, country=None)),
            overview.events_by_day(db, wanted),
        )
