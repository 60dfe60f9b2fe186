"""The stored list of emerging terms, a page at a time."""

from dataclasses import dataclass

from epidesk.desk.paging import PAGE_SIZE, Page, page_of
from epidesk.desk.terms.glossaries import ListedTerm, read_glossary
from epidesk.desk.terms.ranking import read_freshness
from epidesk.desk.terms.summaries import Summary, summary_from
from epidesk.desk.workspace import Workspace
from epidesk.store import terms
from epidesk.store.vocabularies import folded


@dataclass(frozen=True)
class TermList:
    # None until a list has been made.
    made: str | None
    # Whether documents, vocabularies, options or decisions have changed since.
    stale: bool
    as_of: int | None
    documents: int
    # What the model learnt from.
    basis: str
    # Names first used in the desk's last three months, whatever their rank.
    newcomers: list[Summary]
    # Best first, without those that have been acknowledged or rejected.
    terms: Page[Summary]


def term_list(
    desk: Workspace,
    words: str | None = None,
    page: int = 1,
    size: int = PAGE_SIZE,
    *,
    supplementary: bool = True,
) -> TermList:
    with desk.reading() as db:
        glossary, stale = read_glossary(desk, db), read_freshness(desk, db).stale
        source = glossary.source
        if source is None:
            return TermList(None, stale, None, 0, "", [], Page([], 0, 1, size))
        wanted = folded(words or "")
        undecided = [
            term
            for term in glossary.terms.values()
            if term.status == "emerging" and (supplementary or not term.supplementary)
            if not wanted or wanted in folded(term.term)
        ]
        ranked = page_of([term for term in undecided if term.rank], page, size)

        def summaries(listed: list[ListedTerm]) -> list[Summary]:
            stored = terms.details(db, source.owner, [term.key for term in listed])
            return [summary_from(stored[term.key]) for term in listed]

        return TermList(
            source.made,
            stale,
            source.as_of,
            source.documents,
            source.basis,
            summaries([term for term in undecided if term.newcomer]),
            ranked.holding(summaries(ranked.items)),
        )
