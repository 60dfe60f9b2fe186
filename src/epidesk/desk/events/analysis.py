"""Storing what the extractor read, so that events keep their keys and people's decisions."""

import hashlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib.metadata import version

from epidesk.batching import batches_with_progress
from epidesk.desk.events.deriving import derive_document
from epidesk.desk.extraction import Reading, Recipe, extract_batch, read_disease_names
from epidesk.desk.progress import Progress, silent
from epidesk.desk.workspace import Workspace
from epidesk.events.event import Event
from epidesk.store import documents, events, models
from epidesk.store.database import Connection
from epidesk.store.events import StoredEvent

CHOOSER_MODEL = "chooser"
DISEASE_FILES = ("diseases.csv", "diseases.xlsx")
_REPORTS_PER_TRANSACTION = 100


def desk_recipe(desk: Workspace) -> Recipe:
    with desk.reading() as db:
        weights = models.weights(db, CHOOSER_MODEL)
    paths = [path for name in DISEASE_FILES if (path := desk.folder / name).exists()]
    return Recipe(weights, tuple(row for path in paths for row in read_disease_names(path)))


@lru_cache(maxsize=2)
def fingerprint(recipe: Recipe) -> str:
    described = repr((version("epidesk"), recipe.weights, recipe.disease_names))
    return hashlib.blake2b(described.encode(), digest_size=6).hexdigest()


def outdated_reports(desk: Workspace) -> list[int]:
    """Those read by another release, other weights or other disease names than today's."""
    current = fingerprint(desk_recipe(desk))
    with desk.reading() as db:
        return documents.read_otherwise(db, current)


def reanalyse(desk: Workspace, progress: Progress = silent, *, everything: bool = False) -> int:
    """Read the outdated reports again, or all. Gives their number."""
    recipe = desk_recipe(desk)
    with desk.reading() as db:
        keys = documents.read_otherwise(db, "" if everything else fingerprint(recipe))
    for batch in batches_with_progress(keys, _REPORTS_PER_TRANSACTION, "Reading again", progress):
        with desk.reading() as db:
            reports = list(documents.get_many(db, batch).values())
        readings = extract_batch(recipe, [report.content for report in reports])
        with desk.writing() as db:
            now = documents.get_many(db, batch)
            for report, reading in zip(reports, readings, strict=True):
                if now[report.key].version == report.version:
                    found = reading.events if isinstance(reading, Reading) else []
                    record_reading(db, report.key, found, recipe)
    return len(keys)


def record_reading(db: Connection, document: int, found: Sequence[Event], recipe: Recipe) -> None:
    stored = events.of_document(db, document)
    keys = _pair(stored, found)
    for position, event in enumerate(found):
        if position in keys:
            events.set_reading(db, keys[position], position, event)
        else:
            events.insert(db, document, position, event)
    for lost in {old.key for old in stored} - set(keys.values()):
        events.set_not_found(db, lost)
    documents.set_read_with(db, document, fingerprint(recipe))
    derive_document(db, document)


def _pair(stored: Sequence[StoredEvent], found: Sequence[Event]) -> dict[int, int]:
    """For each position in `found`, the key of the stored event that it is, closest pairs first."""
    tests: list[Callable[[Event, Event], bool]] = [
        _agreeing("disease", "country", "subtype", "host", "place"),
        _agreeing("disease", "country", "host"),
        _agreeing("disease", "country"),
    ]
    if len(found) == 1 and sum(old.found for old in stored) == 1:
        # The only event of a report is still that event if it gains a name or a country.
        tests.append(_only_filled_in)
    keys: dict[int, int] = {}
    free = list(stored)
    for same in tests:
        for position, new in enumerate(found):
            if position in keys:
                continue
            for old in free:
                if same(old.event, new) or (old.reading and same(old.reading, new)):
                    keys[position] = old.key
                    free.remove(old)
                    break
    return keys


def _agreeing(*fields: str) -> Callable[[Event, Event], bool]:
    return lambda old, new: all(old.get(field) == new.get(field) for field in fields)


def _only_filled_in(old: Event, new: Event) -> bool:
    unknown = (None, "undiagnosed illness")
    pairs = ((old["disease"], new["disease"]), (old["country"], new["country"]))
    return all(a == b or a in unknown or b in unknown for a, b in pairs)
