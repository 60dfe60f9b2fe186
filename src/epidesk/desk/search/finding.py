"""A search, from the query to a page of results."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from epidesk.desk.paging import Page, page_of
from epidesk.desk.search.narrowing import FacetValue, Narrowing, Wanted, mask_of, read_catalogue
from epidesk.desk.search.snippets import Highlight, highlights, snippet
from epidesk.desk.search.understanding import Reader, Recognised
from epidesk.desk.terms.glossaries import Glossary, read_glossary
from epidesk.desk.workspace import Workspace
from epidesk.store import copies, documents, links
from epidesk.store.database import Connection
from epidesk.store.search import expression, index
from epidesk.store.search.excerpts import best_pieces
from epidesk.store.search.syntax import AllOf, Query, parse

RESULTS_PER_PAGE = 20
# What the rarest emerging term adds to a score, in times that score.
BOOST = 2
# The best document that only a synonym finds, against the best that has the words typed.
SYNONYM_WEIGHT = 0.9


@dataclass(frozen=True, slots=True)
class Hit:
    key: int
    id: str
    title: str
    published: str | None
    collection: str
    source: str | None
    url: str | None
    # How many reports are folded into it.
    copies: int
    snippet: str
    title_highlights: list[Highlight]
    snippet_highlights: list[Highlight]
    # The emerging terms anywhere in it, best first.
    terms: list[str]


@dataclass(frozen=True)
class Results:
    hits: Page[Hit]
    recognised: list[Recognised]
    facets: dict[str, list[FacetValue]]
    # The year as of which terms are known or emerging. Later documents are found too.
    as_of: int | None


def search(desk: Workspace, query: str, limit: int = RESULTS_PER_PAGE) -> list[Hit]:
    return search_page(desk, Wanted(query), size=limit).hits.items if limit > 0 else []


def search_page(
    desk: Workspace, wanted: Wanted, page: int = 1, size: int = RESULTS_PER_PAGE
) -> Results:
    typed = parse(wanted.query)
    with desk.reading() as db:
        glossary, catalogue = read_glossary(desk, db), read_catalogue(desk, db)
        days = catalogue.days
        reader = Reader(db, glossary, days, synonyms=wanted.synonyms)
        widened = reader.widen(typed)
        matching = mask_of(index.matches(db, expression.matching(widened)), len(days))
        narrowing = Narrowing(db, catalogue, glossary, wanted)
        keys = narrowing.results(matching)

        merit = _scores(db, typed, widened, len(days))[keys]
        if wanted.emerging == "boost":
            merit *= 1 + BOOST * narrowing.rarity()[keys]
        priorities = (-merit, -days[keys]) if wanted.order == "newest" else (-days[keys], -merit)
        shown = page_of(keys[np.lexsort(priorities)].tolist(), page, size)
        hits = shown.holding(_hits(db, glossary, widened, shown.items))
    recognised = list(reader.recognised.values())
    return Results(hits, recognised, narrowing.facets(matching), glossary.as_of)


def _scores(db: Connection, typed: Query, widened: Query, size: int) -> NDArray[np.float64]:
    """Synonyms are scored apart, or the rarest of them would outweigh the words typed."""
    scores = index.scores(db, expression.scoring(typed), size)
    if widened != typed:
        others = index.scores(db, expression.scoring(AllOf((widened,), (typed,))), size)
        scores = np.maximum(scores, SYNONYM_WEIGHT * others)
    return scores


def _hits(db: Connection, glossary: Glossary, query: Query, keys: list[int]) -> Iterator[Hit]:
    stored, marking = documents.get_many(db, keys), expression.marking(query)
    titles = best_pieces(db, marking, [stored[key].content.title for key in keys])
    texts = best_pieces(db, marking, [stored[key].content.text for key in keys])
    for key, title, excerpt in zip(keys, titles, map(snippet, texts), strict=True):
        document, content = stored[key], stored[key].content
        ids = links.terms_of(db, document.copy_of or key)
        held = [glossary.by_id[term] for term in ids if term in glossary.by_id]
        yield Hit(
            key,
            content.id,
            content.title,
            content.published,
            document.collection,
            document.source,
            content.url,
            len(copies.of(db, key)),
            excerpt.text,
            highlights(title, glossary) if title.text == content.title else [],
            highlights(excerpt, glossary),
            [listed.term for listed in sorted(held, key=lambda listed: listed.rank or 0)],
        )
