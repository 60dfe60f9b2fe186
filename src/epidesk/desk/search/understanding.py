"""The terms in a query: headings, which bring their synonyms, and emerging terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from epidesk.desk.terms import Glossary
from epidesk.desk.terms.lookup import read_known
from epidesk.desk.terms.verdicts import LONGEST_TERM
from epidesk.store.database import Connection
from epidesk.store.search import any_spelling, index
from epidesk.store.search.index import Keys
from epidesk.store.search.syntax import AllOf, AnyOf, Phrase, Query, words_of
from epidesk.terms import term_key
from epidesk.terms.features import YOUNG_YEARS
from epidesk.terms.known import natural_order
from epidesk.terms.word_lists import ARTICLES, CONJUNCTIONS, PREPOSITIONS, STOP_WORDS
from epidesk.vocabulary import Entry

MOST_SYNONYMS = 60
_LONGEST_NAME = 6
_JOINING_WORDS = ARTICLES | CONJUNCTIONS | PREPOSITIONS | {"with"}
_SHORTEST_SYNONYM = 3
_MOST_TRIED_AS_NEW = 8
# Any two words stand side by side somewhere by chance.
_USES_OF_A_NEW_PHRASE = 2

Kind = Literal["known", "supplementary", "emerging", "acknowledged", "new"]


@dataclass(frozen=True, slots=True)
class Recognised:
    typed: str
    # "new": in no vocabulary and on no list, and first used lately.
    kind: Kind
    # The heading's or the listed term's own name.
    term: str
    # The other names that its vocabulary gives it.
    synonyms: list[str] = field(default_factory=list)
    first_year: int | None = None


def other_names(entry: Entry | None, typed: str) -> list[str]:
    """As texts write them. Without those that are also everyday words, as ALL and AS are."""
    names: dict[str, str] = {}
    for listed in (entry.name, *entry.synonyms) if entry else ():
        name = natural_order(listed)
        if len(name) >= _SHORTEST_SYNONYM and name.lower() not in STOP_WORDS:
            names.setdefault(term_key(name), name.replace("*", " "))
    return [name for key, name in names.items() if key not in ("", term_key(typed))][:MOST_SYNONYMS]


class Reader:
    """Widens a query with the other names of its terms, and notes what it recognised."""

    def __init__(self, db: Connection, glossary: Glossary, days: Keys, *, synonyms: bool) -> None:
        self._db, self._glossary, self._days, self._synonyms = db, glossary, days, synonyms
        self._tried_as_new: set[str] = set()
        self.recognised: dict[str, Recognised] = {}

    def widen(self, query: Query) -> Query:
        if isinstance(query, Phrase):
            return query if query.has_prefix else next(self._widen_run([query]))
        if isinstance(query, AnyOf):
            return AnyOf(tuple(map(self.widen, query.parts)))
        parts: list[Query] = []
        for is_run, some in groupby(query.parts, _is_bare_word):
            run = list(some)
            words = [part for part in run if isinstance(part, Phrase)]
            parts += self._widen_run(words) if is_run else map(self.widen, run)
        return AllOf(tuple(parts), tuple(map(self.widen, query.without)))

    def _widen_run(self, run: Sequence[Phrase]) -> Iterator[Query]:
        """Words side by side, taken as the longest names that they make."""
        pieces = list(self._cut(run))
        if len(pieces) > 1 and all(not found or found.kind == "known" for _, found in pieces):
            self._try_as_new(run)
        for is_unnamed, some in groupby(pieces, lambda piece: piece[1] is None):
            rest = [words[0] for words, _ in some]
            if is_unnamed and not self._try_as_new(rest):
                for word in rest:
                    self._try_as_new([word])
        for words, found in pieces:
            typed = words[0] if len(words) == 1 else AllOf(tuple(words))
            names = list(found.synonyms) if found and self._synonyms else []
            if found and found.kind in ("emerging", "acknowledged"):
                names += [found.term] * (found.term.lower() != found.typed.lower())
            others = [Phrase(name, quoted=True) for name in names if words_of(name)]
            yield AnyOf((typed, *others)) if others else typed

    def _cut(self, run: Sequence[Phrase]) -> Iterator[tuple[Sequence[Phrase], Recognised | None]]:
        while run:
            for length in range(min(len(run), _LONGEST_NAME), 0, -1):
                if found := self._look_up(_typed(run[:length])):
                    self.recognised.setdefault(term_key(found.term), found)
                    break
            yield run[:length], found
            run = run[length:]

    def _look_up(self, typed: str) -> Recognised | None:
        if not _could_be_a_term(typed):
            return None
        known = read_known(self._db, typed)
        entry = known.heading or known.supplementary
        names = other_names(entry, typed)
        if (listed := self._glossary.terms.get(term_key(typed))) and not known.heading:
            first = int(listed.first_use[:4]) if listed.first_use else None
            return Recognised(typed, listed.status, listed.term, names, first)
        kind: Kind = "known" if known.heading else "supplementary"
        return Recognised(typed, kind, entry.name, names) if entry else None

    def _try_as_new(self, words: Sequence[Phrase]) -> bool:
        """The index knows every phrase, also one that was never counted as a candidate."""
        typed = _typed(words)
        key = term_key(typed)
        if key in self._tried_as_new or len(self._tried_as_new) == _MOST_TRIED_AS_NEW:
            return key in self.recognised
        is_word = any(letter.isalpha() for letter in key)
        if key in self._glossary.verdicts or not (is_word and _could_be_a_term(typed)):
            return False
        self._tried_as_new.add(key)
        years = self._days[index.matches(self._db, any_spelling([typed]))] // 10_000
        years = years[years > 0]
        if len(years) < (_USES_OF_A_NEW_PHRASE if len(words) > 1 else 1):
            return False
        first, desk_years = int(years.min()), self._days[self._days > 0] // 10_000
        now = min(self._glossary.as_of or desk_years.max(), desk_years.max())
        # Use since the desk's own first year tells nothing of when it began.
        if desk_years.min() < first and now - first <= YOUNG_YEARS:
            self.recognised.setdefault(key, Recognised(typed, "new", typed, first_year=first))
        return key in self.recognised


def _is_bare_word(query: Query) -> bool:
    return isinstance(query, Phrase) and not query.quoted and not query.has_prefix


def _typed(words: Sequence[Phrase]) -> str:
    return " ".join(word.text for word in words).strip(",;:.!?")


def _could_be_a_term(typed: str) -> bool:
    words = words_of(typed)
    ends = (word for word in (words[0], words[-1]) if word.islower() and len(word) > 1)
    return len(typed) <= LONGEST_TERM and not any(word in _JOINING_WORDS for word in ends)
