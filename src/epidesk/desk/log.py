"""Reading and exporting the decision log. Others' private decisions are left out."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial

from epidesk.desk.paging import PAGE_SIZE, Page, read_page
from epidesk.desk.workspace import Workspace
from epidesk.readers.dates import parse_date
from epidesk.store import decisions
from epidesk.store.decisions import Decision, LogFilter
from epidesk.writers import Column, Table

_COLUMNS = (
    Column("key", 6),
    Column("made", 24),
    Column("actor", 14),
    Column("kind", 16),
    Column("summary", 60),
    Column("quote", 40),
    Column("undone", 8),
    *(Column(name, on_paper=False) for name in ("undoes", "subject", "document", "version")),
)


@dataclass(frozen=True)
class LogChoices:
    actors: list[str]
    kinds: list[str]


def log_page(
    desk: Workspace, wanted: LogFilter, page: int = 1, size: int = PAGE_SIZE
) -> Page[Decision]:
    """Newest first."""
    wanted = _tidy(wanted)
    with desk.reading() as db:
        total = decisions.count(db, desk.actor, wanted)
        return read_page(total, page, size, partial(decisions.newest, db, desk.actor, wanted))


def log_choices(desk: Workspace) -> LogChoices:
    with desk.reading() as db:
        actors = decisions.values_in_use(db, desk.actor, "actor")
        return LogChoices(actors, decisions.values_in_use(db, desk.actor, "kind"))


def log_table(desk: Workspace, wanted: LogFilter) -> Table:
    def rows() -> Iterator[dict[str, object]]:
        with desk.reading() as db:
            for line in decisions.newest(db, desk.actor, _tidy(wanted)):
                undone = "yes" if line.undone else None
                yield asdict(line) | {"summary": line.details["summary"], "undone": undone}

    return Table(f"Decisions as of {desk.now()[:10]}", _COLUMNS, rows())


def _tidy(wanted: LogFilter) -> LogFilter:
    since, until = (parse_date(day) if day else None for day in (wanted.since, wanted.until))
    return replace(wanted, since=since, until=until)
