"""Storing and analysing a stream of documents, a batch to a transaction."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from epidesk.desk.collecting import identity
from epidesk.desk.events.analysis import desk_recipe, record_reading
from epidesk.desk.events.deriving import derive_document
from epidesk.desk.extraction import Reading, extract_batch
from epidesk.desk.parallel import batches, map_on_cores
from epidesk.desk.progress import Progress, silent
from epidesk.desk.workspace import Workspace
from epidesk.document import Deletion, Document
from epidesk.errors import Problem
from epidesk.store import documents
from epidesk.store.database import Connection
from epidesk.store.documents import Filing

Item = Document | Deletion | Problem

# Small enough that an analyst's decision never waits long for the write lock.
ITEMS_PER_TRANSACTION = 200


@dataclass
class Outcome:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    withdrawn: int = 0
    problems: list[Problem] = field(default_factory=list)

    @property
    def seen(self) -> int:
        return self.added + self.updated + self.unchanged + self.withdrawn

    def __str__(self) -> str:
        counts = {
            "updated": self.updated,
            "already on the desk": self.unchanged,
            "withdrawn": self.withdrawn,
            "could not be used": len(self.problems),
        }
        rest = [f"{number:,} {what}" for what, number in counts.items() if number]
        return ", ".join([f"{self.added:,} added", *rest])


@dataclass(frozen=True)
class _Arrival:
    document: Document
    filing: Filing
    is_report: bool


class Intake:
    """One run of adding. `outcome` counts what has been committed so far."""

    def __init__(self, desk: Workspace, progress: Progress = silent, jobs: int = 1) -> None:
        self.outcome = Outcome()
        self._desk, self._progress, self._jobs = desk, progress, jobs
        self._recipe = desk_recipe(desk)
        self._just_added: set[int] = set()

    def take(
        self,
        items: Iterable[Item],
        collection: str | None = None,
        *,
        also: Callable[[Connection], None] | None = None,
    ) -> None:
        """Add the items. `also` is written once all of them are safely stored."""
        waiting: deque[list[_Arrival | Deletion]] = deque()

        def reports_of_each_batch() -> Iterator[list[Document]]:
            for batch in batches(items, ITEMS_PER_TRANSACTION):
                waiting.append(news := self._leave_out_known(batch, collection))
                yield [a.document for a in news if isinstance(a, _Arrival) and a.is_report]

        extract = partial(extract_batch, self._recipe)
        for readings in map_on_cores(extract, reports_of_each_batch(), self._jobs):
            if arrivals := waiting.popleft():
                with self._desk.writing() as db:
                    self._store(db, arrivals, iter(readings))
            self._progress("Adding", self.outcome.seen, None)
        if also:
            with self._desk.writing() as db:
                also(db)

    def _leave_out_known(
        self, batch: list[Item], collection: str | None
    ) -> list[_Arrival | Deletion]:
        news: list[_Arrival | Deletion] = []
        with self._desk.reading() as db:
            for item in batch:
                if isinstance(item, Problem):
                    self.outcome.problems.append(item)
                elif isinstance(item, Deletion):
                    news.append(item)
                elif documents.with_digest(
                    db, (filing := identity.filing_for(item, collection)).digest
                ):
                    self.outcome.unchanged += 1
                else:
                    news.append(_Arrival(item, filing, identity.is_report(item, filing)))
        return news

    def _store(
        self,
        db: Connection,
        arrivals: list[_Arrival | Deletion],
        readings: Iterator[Reading | Problem],
    ) -> None:
        for arrival in arrivals:
            if isinstance(arrival, Deletion):
                self._withdraw(db, arrival)
                continue
            reading = next(readings) if arrival.is_report else None
            key = self._file(db, arrival.document, arrival.filing)
            if key is None or reading is None:
                continue
            if isinstance(reading, Problem):
                self.outcome.problems.append(reading)
            events = reading.events if isinstance(reading, Reading) else []
            record_reading(db, key, events, self._recipe)

    def _file(self, db: Connection, document: Document, filing: Filing) -> int | None:
        """Store it, and give its key unless the desk already had as good a text."""
        if documents.with_digest(db, filing.digest):
            self.outcome.unchanged += 1
            return None
        stored = identity.find_stored(db, document, filing, self._just_added)
        if stored is None:
            key = documents.insert(db, document, filing, self._desk.now())
            documents.add_paper_names(db, key, filing.paper_names)
            self._just_added.add(key)
            self.outcome.added += 1
            return key
        documents.add_paper_names(db, stored.key, filing.paper_names)
        if f"pmid:{document.id}" in filing.paper_names and stored.content.id != document.id:
            documents.set_id(db, stored.key, document.id)
        if not identity.supersedes(document, stored):
            self.outcome.unchanged += 1
            return None
        documents.revise(db, stored.key, document, filing, self._desk.now())
        self.outcome.updated += 1
        return stored.key

    def _withdraw(self, db: Connection, deletion: Deletion) -> None:
        for stored in documents.with_paper_name(db, f"pmid:{deletion.id}"):
            if not stored.withdrawn:
                documents.withdraw(db, stored.key)
                derive_document(db, stored.key)
                self.outcome.withdrawn += 1
