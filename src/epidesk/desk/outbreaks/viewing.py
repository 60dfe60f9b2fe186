"""An outbreak with its reports, and the overview of all."""

from dataclasses import dataclass, replace
from functools import partial

from epidesk.desk.events.table import EventRecord, as_record, country_name, tidy_filter
from epidesk.desk.outbreaks.standing import Standing, decisions_on, standing_from
from epidesk.desk.paging import PAGE_SIZE, Page, read_page
from epidesk.desk.workspace import Workspace
from epidesk.events.outbreaks.course import Course, changes
from epidesk.events.outbreaks.sighting import day_of
from epidesk.store import accounts, event_table, outbreaks, overview
from epidesk.store.database import Connection
from epidesk.store.decisions import Decision
from epidesk.store.event_table import EventFilter
from epidesk.store.outbreaks import Outbreak
from epidesk.store.overview import OutbreakFilter
from epidesk.wording import capital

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
    standing: Standing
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
    what = capital(course.disease)
    if course.subtype and course.subtype not in what:
        what += f" ({course.subtype})"
    host = "" if course.host in (None, "human") else f" in {course.host}"
    return ", ".join(filter(None, (what + host, course.province, country_name(course.country))))


def reported_on(event: EventRecord) -> str:
    return day_of(event["published"] or event["date"] or event["added"]).isoformat()


def reports_of(db: Connection, key: int) -> list[EventRecord]:
    """In the order reported."""
    rows = event_table.with_keys(db, list(outbreaks.event_groups(db, key)))
    records = (as_record(db, row) for row in rows)
    return sorted(records, key=lambda e: (reported_on(e), e["date"] or "", e["cases"] or 0))


def view_outbreak(desk: Workspace, key: int) -> OutbreakView:
    with desk.reading() as db:
        outbreak = outbreaks.get(db, key)
        made, reports = decisions_on(db, outbreak.key), reports_of(db, outbreak.key)
        return OutbreakView(
            outbreak_name(outbreak),
            outbreak,
            standing_from(made, [event["key"] for event in reports]),
            [Update(*pair) for pair in zip(reports, changes(reports), strict=True)],
            overview.neighbours(db, outbreak, _NEIGHBOURS_OFFERED),
            made,
        )


def outbreak_page(
    desk: Workspace,
    wanted: EventFilter,
    own: OutbreakFilter | None = None,
    page: int = 1,
    size: int = PAGE_SIZE,
) -> Page[Outbreak]:
    wanted, own = tidy_filter(wanted), own or OutbreakFilter()
    with desk.reading() as db:
        total = overview.count_outbreaks(db, wanted, own)
        return read_page(total, page, size, partial(overview.outbreaks, db, wanted, own))


def known_owners(desk: Workspace) -> list[str]:
    with desk.reading() as db:
        people = (account.name for account in accounts.every(db) if not account.disabled)
        return sorted({desk.actor, *people, *overview.owners(db)}, key=str.casefold)


def view_overview(desk: Workspace, wanted: EventFilter) -> Overview:
    wanted = tidy_filter(wanted)
    with desk.reading() as db:
        return Overview(
            overview.events_by_country(db, replace(wanted, country=None)),
            overview.events_by_day(db, wanted),
        )
