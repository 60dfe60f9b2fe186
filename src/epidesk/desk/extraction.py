"""Running extraction over documents, here or in another process."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from epidesk.document import Document
from epidesk.errors import EpiDeskError, Problem
from epidesk.events import Extractor
from epidesk.events.event import Event
from epidesk.readers.tables import read_tables

DiseaseNames = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Recipe:
    """All that decides how a text is read: a desk's own weights (as JSON) and disease names."""

    weights: str | None = None
    disease_names: DiseaseNames = ()


@dataclass(frozen=True)
class Reading:
    id: str
    events: list[Event]


@lru_cache(maxsize=2)
def extractor_for(recipe: Recipe) -> Extractor:
    return Extractor(json.loads(recipe.weights) if recipe.weights else None, recipe.disease_names)


def extract_batch(recipe: Recipe, documents: Iterable[Document]) -> list[Reading | Problem]:
    extractor = extractor_for(recipe)
    readings: list[Reading | Problem] = []
    for document in documents:
        try:
            events = extractor.extract(
                document.text, title=document.title, published=document.published
            )
            readings.append(Reading(document.id, events))
        except EpiDeskError as error:
            readings.append(Problem(f"document {document.id}", str(error)))
    return readings


def read_disease_names(path: Path) -> DiseaseNames:
    """A row for each disease: its name, then its other names."""
    rows = (row for table in read_tables(path.name, path.read_bytes()) for row in table)
    names = (tuple(name for cell in row if (name := str(cell or "").strip())) for row in rows)
    return tuple(row for row in names if row)


def describe(event: Event) -> str:
    """An event in one line."""
    disease = " ".join(filter(None, (event["disease"], event["subtype"])))
    place = ", ".join(filter(None, (event["place"], event["country"])))
    parts = [disease, place, "" if event["host"] in (None, "human") else f"in {event['host']}"]
    if event["cases"] is not None:
        parts.append(f"cases {event['cases']:,} ({event['cases_kind']})")
    if event["confirmed"] is not None:
        parts.append(f"confirmed {event['confirmed']:,}")
    if event["deaths"] is not None:
        parts.append(f"deaths {event['deaths']:,}")
    if event["date"]:
        parts.append(f"as of {event['date']}")
    return " · ".join(filter(None, parts))
