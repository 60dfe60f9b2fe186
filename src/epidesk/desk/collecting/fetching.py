"""The desk's sources, and bringing what is new from them."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial

from epidesk.desk.collecting.adding import collection_name
from epidesk.desk.collecting.intake import Intake, Outcome
from epidesk.desk.progress import Progress, silent
from epidesk.desk.upkeep import catch_up
from epidesk.desk.workspace import Workspace
from epidesk.errors import EpiDeskError
from epidesk.sources import KINDS
from epidesk.sources.http import HttpClient
from epidesk.store import sources
from epidesk.store.sources import Source


def list_sources(desk: Workspace) -> list[Source]:
    with desk.reading() as db:
        return sources.every(db)


def add_source(
    desk: Workspace,
    kind: str,
    settings: Mapping[str, str | None],
    name: str | None = None,
    collection: str | None = None,
) -> Source:
    if kind not in KINDS:
        raise EpiDeskError(f"There is no kind of source “{kind}”; choose from {', '.join(KINDS)}")
    checked = KINDS[kind].check(settings)
    name = name or ": ".join(filter(None, (KINDS[kind].label, checked.get("query"))))
    collection = collection_name(collection) or KINDS[kind].collection
    with desk.writing() as db:
        return sources.get(db, sources.insert(db, name, kind, collection, checked))


def remove_source(desk: Workspace, key: int) -> Source:
    """Stop asking it. The documents that it brought stay."""
    with desk.writing() as db:
        source = sources.get(db, key)
        sources.delete(db, key)
        return source


def fetch(desk: Workspace, keys: Sequence[int] = (), progress: Progress = silent) -> Outcome:
    """Ask the sources with these keys, or all. One that fails does not stop the others."""
    with desk.reading() as db:
        chosen = [sources.get(db, key) for key in keys] or sources.every(db)
    if not chosen:
        raise EpiDeskError("This desk has no sources; add one first")
    intake = Intake(desk)
    client = HttpClient(desk.allowed_hosts)
    for source in chosen:
        _fetch_source(desk, client, source, intake, progress)
    catch_up(desk, progress)
    return intake.outcome


def _fetch_source(
    desk: Workspace, client: HttpClient, source: Source, intake: Intake, progress: Progress
) -> None:
    outcome = intake.outcome
    seen_before, problems_before = outcome.seen, len(outcome.problems)
    progress(source.name, 0, None)
    for batch in KINDS[source.kind].fetch(client, source.settings, source.state, date.today()):
        remember = partial(sources.set_state, key=source.key, state=batch.state)
        intake.take(batch.items, source.collection, also=remember)
        progress(source.name, outcome.seen - seen_before, batch.expected)
    problems = outcome.problems[problems_before:]
    with desk.writing() as db:
        sources.set_outcome(db, source.key, desk.now(), str(problems[-1]) if problems else None)
