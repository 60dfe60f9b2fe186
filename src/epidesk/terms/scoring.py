"""Scoring every candidate."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum

import numpy as np

from epidesk.terms.candidates import candidates_at
from epidesk.terms.corpus import Corpus
from epidesk.terms.features import usage_features
from epidesk.terms.known import Vocabulary
from epidesk.terms.lexicon import NEVER, Lexicon


class Basis(StrEnum):
    HISTORY = "the vocabulary's own history"
    SHIPPED = "the shipped weights"
    HEADINGS = "the vocabulary's headings, without their history"
    RULES = "fixed rules, as there is too little to learn from"


_RULES = {
    "use.whole": 0.5,
    "focus.mentions": 1.0,
    "titles.in_title": 2.0,
    "whole.whole": 2.0,
    "growth.mean_place": 2.0,
    "growth.surprise": 1.0,
}


class Scores:
    def __init__(self, corpus: Corpus, vocabulary: Vocabulary, year: int) -> None:
        candidates = candidates_at(corpus, [year])
        self.terms = candidates.terms.tolist()
        self.basis = Basis.RULES
        self.lexicon = Lexicon(self.terms, vocabulary)
        features = usage_features(candidates.at[year], self.lexicon)
        self._parts = {n: w * (features[n] - features[n].mean()) for n, w in _RULES.items()}
        self._odds = np.sum(list(self._parts.values()), axis=0) - 5
        self.open = self.lexicon.introduced == NEVER

    def best_first(self) -> Iterator[int]:
        return (row for row in np.argsort(-self._odds, kind="stable").tolist() if self.open[row])

    def score(self, row: int) -> float:
        return round(float(1 / (1 + np.exp(-self._odds[row]))), 4)

    def weights(self, rows: Sequence[int]) -> list[dict[str, float]]:
        return [{n.split(".")[0]: float(p[row]) for n, p in self._parts.items()} for row in rows]


def score_candidates(
    corpus: Corpus,
    vocabulary: Vocabulary,
    as_of: int | None,
    decisions: Mapping[str, bool],
    favour_new: bool,
) -> Scores:
    scores = Scores(corpus, vocabulary, max(corpus.sizes_until(as_of or 9999)) // 100)
    for key in decisions.keys() & scores.lexicon.row_of.keys():
        scores.open[scores.lexicon.row_of[key]] = False
    return scores
