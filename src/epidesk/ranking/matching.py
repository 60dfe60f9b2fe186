"""Where a term list matches the texts, exactly and by near meaning."""

import re
from dataclasses import dataclass
from fnmatch import translate

import numpy as np

from epidesk.ranking.arrays import Flags, Floats, Integers, largest
from epidesk.ranking.features import Features
from epidesk.ranking.terms import Term
from epidesk.text.tokens import stem_words
from epidesk.text.vectors import shipped_vectors, unit_rows


@dataclass(frozen=True, slots=True)
class TermHits:
    """How many texts hold a term or one of its forms. `problem` says why it can match none."""

    term: str
    hits: int
    excludes: bool
    problem: str | None = None


class Matches:
    def __init__(self, features: Features, terms: list[Term]) -> None:
        self.features = features
        self.terms = terms
        self.stem_ids = {s: i for i, s in enumerate(features.stems)} if terms else {}
        self.places = [self._find(term) for term in terms]
        self.texts = [
            np.unique(np.searchsorted(features.starts, p, "right") - 1) for p in self.places
        ]
        self.columns = np.zeros((len(features), len(terms)), np.float32)
        for column, texts in enumerate(self.texts):
            self.columns[texts, column] = 1

    def forms(self, word: str) -> Flags:
        if "*" in word:
            pattern = re.compile(translate(word))
            return np.array([bool(pattern.match(w)) for w in self.features.words], bool)
        return np.asarray(self.features.word_stems == self.stem_ids.get(stem_words([word])[0], -1))

    def _find(self, term: Term) -> Integers:
        tokens, starts = self.features.tokens, self.features.starts
        if not term.words:
            return np.zeros(0, np.int64)
        places = np.flatnonzero(self.forms(term.words[0])[tokens])
        ends = starts[np.searchsorted(starts, places, "right")]
        places = places[places + len(term.words) <= ends]
        for offset, word in enumerate(term.words[1:], 1):
            places = places[self.forms(word)[tokens[places + offset]]]
        return places

    def nearest(self, term: Term, count: int) -> tuple[Integers, Floats]:
        vector = unit_rows(shipped_vectors([" ".join(term.words).replace("*", "")]))[0]
        similarity = unit_rows(self.features.word_vectors) @ vector
        words = largest(similarity, count)
        return words, similarity[words]

    def hits(self) -> list[TermHits]:
        return [
            TermHits(t.text, len(x), t.excludes, None if t.words else "It has no letter or digit.")
            for t, x in zip(self.terms, self.texts, strict=True)
        ]
