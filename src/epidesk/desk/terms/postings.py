"""Which documents hold the terms that the desk follows."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from ahocorasick_rs import AhoCorasick

from epidesk.batching import batches, batches_with_progress
from epidesk.desk.progress import Progress, silent
from epidesk.desk.terms import segments
from epidesk.desk.workspace import Workspace
from epidesk.document import Document
from epidesk.store import term_counts, terms
from epidesk.store.database import Connection
from epidesk.store.terms import Posting
from epidesk.terms import find_terms, term_key
from epidesk.terms.keys import hashes

_DOCUMENTS_PER_TRANSACTION = 1000
_MOST_SPELLINGS = 200
_NEXT_WORDS = re.compile(r"(?:\W{1,3}\w+){1,8}")


class Spotter:
    """Finds each term regardless of the others, so also one that stands inside a longer one."""

    def __init__(self, ids: Mapping[str, int]) -> None:
        self._ids = ids
        self._keys = AhoCorasick(list(ids))

    def postings(self, key: int, document: Document) -> list[Posting]:
        if not self._ids:
            return []
        in_title = self._held(document.title)
        held = in_title | self._held(document.text)
        return [Posting(self._ids[term], key, term in in_title) for term in held]

    def _held(self, text: str) -> set[str]:
        # The quick search knows no word boundaries, so what it flags is then looked for properly.
        flagged = set(self._keys.find_matches_as_strings(term_key(text), overlapping=True))
        if not flagged:
            return flagged
        found = list(find_terms(text, flagged))
        held = {occurrence.key for occurrence in found}
        # What that passed over starts inside something that it found.
        stretches = {_with_next_words(text, start, end) for _, start, end in found}
        for stretch in stretches if flagged - held else ():
            letters = term_key(stretch)
            held |= {k for k in flagged - held if k in letters and any(find_terms(stretch, [k]))}
        return held


def _with_next_words(text: str, start: int, end: int) -> str:
    following = _NEXT_WORDS.match(text, end)
    return text[start : following.end() if following else end]


def likely_holders(db: Connection, forms: Mapping[str, str]) -> list[tuple[int, int]]:
    """Documents and their versions, from the search index, asked for each counted spelling."""
    keys = list(forms)
    counts = segments.read_terms(db, keys)
    spellings: defaultdict[int, set[str]] = defaultdict(set)
    for hashed, label in zip(counts.keys.tolist(), counts.labels.tolist(), strict=True):
        spellings[hashed].add(label.partition("\t")[0].lower())
    found: dict[tuple[int, int], None] = {}
    for key, hashed in zip(keys, hashes(keys).tolist(), strict=True):
        for some in batches({forms[key], *spellings[hashed]}, _MOST_SPELLINGS):
            found |= dict.fromkeys(terms.spelling_any(db, some))
    return list(found)


def index_terms(
    desk: Workspace, progress: Progress = silent, only: Collection[str] | None = None
) -> None:
    """Find newly followed terms in the documents that were counted before them."""
    with desk.reading() as db:
        forms = {k: form for k, form in terms.unindexed(db).items() if only is None or k in only}
        if not forms:
            return
        ids = {key: term for key, term in terms.followed(db).items() if key in forms}
        holders = sorted(likely_holders(db, forms))
    spotter = Spotter(ids)
    for batch in batches_with_progress(
        holders, _DOCUMENTS_PER_TRANSACTION, "Finding terms in documents", progress
    ):
        with desk.reading() as db:
            found = {v: spotter.postings(key, term_counts.text_of(db, v)) for key, v in batch}
        with desk.writing() as db:
            for version, postings in found.items():
                terms.add_postings(db, version, postings)
    with desk.writing() as db:
        terms.set_indexed(db, ids.values())
