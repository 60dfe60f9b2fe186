"""An analyst's merges and splits. They name events, so they hold whatever threading does later."""

from collections.abc import Iterable

from epidesk.desk.decisions import record
from epidesk.desk.outbreaks.rethreading import MERGE, SPLIT, rethread
from epidesk.desk.outbreaks.viewing import outbreak_name
from epidesk.desk.workspace import Workspace
from epidesk.errors import ConflictError, EpiDeskError
from epidesk.store import outbreaks
from epidesk.store.database import Connection
from epidesk.store.decisions import Decision
from epidesk.store.outbreaks import Group


def merge(desk: Workspace, key: int, other: int) -> Decision:
    with desk.writing() as db:
        first, second = outbreaks.get(db, key), outbreaks.get(db, other)
        if first.key == second.key:
            raise ConflictError("These are one outbreak already")
        if not (first.reports and second.reports):
            raise ConflictError("One of these outbreaks no longer has any reports")
        events = outbreaks.event_groups(db, first.key) | outbreaks.event_groups(db, second.key)
        names = (f"{outbreak_name(each)} (from {each.first})" for each in (first, second))
        summary = f"Merged {' with '.join(names)}"
        return _decide(desk, db, MERGE, first.key, summary, events.values(), events=sorted(events))


def split(desk: Workspace, key: int, events: Iterable[int]) -> Decision:
    """Take these events out, as an outbreak of their own."""
    moved = set(events)
    with desk.writing() as db:
        outbreak = outbreaks.get(db, key)
        members = outbreaks.event_groups(db, outbreak.key)
        if not moved <= members.keys():
            raise ConflictError("Some of those reports are not in this outbreak; reload the page")
        stayed = members.keys() - moved
        if not (moved and stayed):
            raise EpiDeskError("Choose some of the outbreak's reports, but not all")
        summary = f"Split {len(moved)} of {len(members)} reports off {outbreak_name(outbreak)}"
        sides = {"moved": sorted(moved), "stayed": sorted(stayed)}
        return _decide(desk, db, SPLIT, outbreak.key, summary, members.values(), **sides)


def _decide(
    desk: Workspace,
    db: Connection,
    kind: str,
    key: int,
    summary: str,
    groups: Iterable[Group],
    /,
    **listed: list[int],
) -> Decision:
    touched = sorted(set(groups))
    details = {"groups": touched, **listed}
    decision = record(desk, db, kind, f"outbreak:{key}", summary, details=details)
    rethread(db, touched)
    return decision
