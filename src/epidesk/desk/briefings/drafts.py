"""Making a draft, editing it, and issuing it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from pydantic import TypeAdapter

from epidesk.desk.briefings.content import Content
from epidesk.desk.briefings.layout import lay_out
from epidesk.desk.briefings.literature_items import literature_items
from epidesk.desk.briefings.outbreak_items import outbreak_items
from epidesk.desk.briefings.periods import Period, period_of
from epidesk.desk.collecting.health import warnings
from epidesk.desk.paging import PAGE_SIZE, Page, read_page
from epidesk.desk.workspace import Workspace
from epidesk.errors import ConflictError, EpiDeskError, NotFoundError
from epidesk.store import briefings
from epidesk.store.briefings import BriefingHead
from epidesk.store.database import Connection
from epidesk.wording import to_the_minute
from epidesk.writers.papers import MEDIA_TYPES, Paper, render_paper

USUAL_TITLE = "Outbreak briefing"
LONGEST_TITLE, LONGEST_TEXT = 200, 20_000
MORNING = "06:00"

_CONTENT = TypeAdapter(Content)


@dataclass
class Briefing:
    head: BriefingHead
    content: Content

    @property
    def period(self) -> Period:
        return Period(self.head.since, self.head.until)


def collect(desk: Workspace, period: Period) -> Content:
    with desk.reading() as db:
        items = outbreak_items(db, period)
    troubled = warnings(desk) if period.holds(desk.now()) else []
    gaps = [source.name for source in troubled]
    return Content([*items, *literature_items(desk, period)], desk.now(), gaps)


def draft_paper(title: str, period: Period, content: Content) -> Paper:
    status = f"Draft, with the figures of {to_the_minute(content.collected)}"
    return lay_out(title, period, content, status)


def create_draft(desk: Workspace, period: Period) -> Briefing:
    content = collect(desk, period)
    with desk.writing() as db:
        return _read(db, _insert(desk, db, desk.actor, period, content))


def draft_the_morning(desk: Workspace) -> None:
    """Once a day, for yesterday and today, as soon as there is something to tell."""
    today, time = desk.now().split("T")
    with desk.reading() as db:
        period = period_of(today, None, None, days=2)
        if time < MORNING or briefings.is_drafted(db, today) or not outbreak_items(db, period):
            return
    content = collect(desk, period)
    with desk.writing() as db:
        _insert(desk, db, None, period, content)
        briefings.mark_drafted(db, today)


def list_briefings(desk: Workspace, page: int = 1, size: int = PAGE_SIZE) -> Page[BriefingHead]:
    with desk.reading() as db:
        total = briefings.count(db)
        return read_page(total, page, size, partial(briefings.newest, db))


def get_briefing(desk: Workspace, key: int) -> Briefing:
    with desk.reading() as db:
        return _read(db, key)


def edit_opening(
    desk: Workspace, key: int, title: str, summary: str, seen: int | None = None
) -> BriefingHead:
    """`seen` is the revision that the analyst had on screen."""
    with _editing(desk, key) as draft:
        _check_unchanged(draft.content.edited, seen)
        draft.content.summary = _within(summary, LONGEST_TEXT)
        draft.content.edited = draft.head.revision
        draft.head = replace(draft.head, title=_within(title, LONGEST_TITLE) or USUAL_TITLE)
    return draft.head


def edit_item(
    desk: Workspace,
    key: int,
    item_id: str,
    *,
    included: bool | None = None,
    text: str | None = None,
    seen: int | None = None,
) -> BriefingHead:
    """An empty text brings back the desk's own."""
    with _editing(desk, key) as draft:
        item = next((each for each in draft.content.items if each.id == item_id), None)
        if item is None:
            raise NotFoundError("The briefing has no such item; reload the page")
        if text is not None:
            _check_unchanged(item.edited, seen)
            typed = _within(text, LONGEST_TEXT)
            item.own_text = typed if typed and typed != item.text else None
            item.edited = draft.head.revision
        if included is not None:
            item.included, item.picked = included, True
    return draft.head


def refresh(desk: Workspace, key: int) -> BriefingHead:
    """Collect the figures again. Choices and edits stay, also those on an item that is gone."""
    fresh = collect(desk, get_briefing(desk, key).period)
    with _editing(desk, key) as draft:
        old = {item.id: item for item in draft.content.items}
        for item in fresh.items:
            if was := old.pop(item.id, None):
                item.own_text, item.edited = was.own_text, was.edited
                item.picked = was.picked
                item.included = was.included if was.picked else item.included
        orphans = [replace(item, included=False) for item in old.values() if item.own_text]
        draft.content.items, draft.content.collected = fresh.items + orphans, fresh.collected
        draft.content.gaps = fresh.gaps
    return draft.head


def delete_draft(desk: Workspace, key: int) -> None:
    with desk.writing() as db:
        briefings.delete(db, _draft(db, key).head.key)


def issue(desk: Workspace, key: int, seen: int | None = None) -> BriefingHead:
    """Fix it for good, as a file in each format."""
    with desk.reading() as db:
        draft, now = _draft(db, key), desk.now()
    _check_unchanged(draft.head.revision, seen)
    status = f"Issued by {desk.actor} on {to_the_minute(now)}"
    paper = lay_out(draft.head.title, draft.period, draft.content, status)
    files = {name: render_paper(paper, name) for name in MEDIA_TYPES}
    with desk.writing() as db:
        _check_unchanged(_draft(db, key).head.revision, draft.head.revision)
        briefings.issue(db, key, now, desk.actor, files)
        return briefings.get(db, key)[0]


def briefing_file(desk: Workspace, key: int, format_name: str) -> bytes:
    with desk.reading() as db:
        found, kept = _read(db, key), briefings.issued_file(db, key, format_name)
    return kept or render_paper(
        draft_paper(found.head.title, found.period, found.content), format_name
    )


def _read(db: Connection, key: int) -> Briefing:
    head, content = briefings.get(db, key)
    return Briefing(head, _CONTENT.validate_json(content))


def _draft(db: Connection, key: int) -> Briefing:
    if (found := _read(db, key)).head.issued:
        raise ConflictError("This briefing has been issued, and no longer changes")
    return found


def _insert(
    desk: Workspace, db: Connection, author: str | None, period: Period, content: Content
) -> int:
    stored = _CONTENT.dump_json(content).decode()
    return briefings.insert(db, desk.now(), author, USUAL_TITLE, period.since, period.until, stored)


@contextmanager
def _editing(desk: Workspace, key: int) -> Iterator[Briefing]:
    """The draft at its next revision. What the block changes is saved."""
    with desk.writing() as db:
        draft = _draft(db, key)
        draft.head = replace(draft.head, revision=draft.head.revision + 1)
        yield draft
        briefings.update(db, key, draft.head.title, _CONTENT.dump_json(draft.content).decode())


def _check_unchanged(edited: int, seen: int | None) -> None:
    if seen is not None and edited > seen:
        raise ConflictError("Someone else has changed this; copy your text and reload the page")


def _within(text: str, longest: int) -> str:
    if len(text) > longest:
        raise EpiDeskError(f"That text may have at most {longest:,} characters")
    return text.strip().encode(errors="replace").decode()
