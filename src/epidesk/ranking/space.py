"""Texts as rows of numbers, weighted for the set that they are in."""

from typing import TYPE_CHECKING

import numpy as np

from epidesk.ranking.arrays import Floats, Integers, Sparse, count_pairs, owners
from epidesk.text.vectors import unit_rows

if TYPE_CHECKING:
    from epidesk.ranking.features import Features


class Space:
    """`wording` is TF-IDF of stems and their pairs; `meaning` is the mean of word vectors."""

    def __init__(self, features: "Features") -> None:
        size = len(features)
        uses = count_pairs(owners(features.starts), features.tokens, (size, len(features.words)))
        self.postings = uses.tocsc()
        self.word_texts = np.diff(self.postings.indptr)
        spread = np.bincount(features.counts.indices, minlength=len(features.grams))
        self.grams = features.grams
        self.wording = _tf_idf(features.counts, self.rarity(spread, size))
        self.meaning = unit_rows(uses @ features.word_vectors)

    @staticmethod
    def rarity(texts_with: Integers, size: int) -> Floats:
        return np.asarray(np.log((size + 1) / (texts_with + 1)) + 1, np.float32)

    @staticmethod
    def pair_codes(stems: Integers) -> Integers:
        """A number for each stem with the next, unlike that of any single stem."""
        return ((stems[:-1].astype(np.int64) + 1) << 32) + stems[1:]


def _tf_idf(counts: Sparse, rarity: Floats) -> Sparse:
    weighted = counts.copy()
    weighted.data = (1 + np.log(counts.data)) * rarity[counts.indices]
    lengths = np.sqrt(weighted.power(2).sum(axis=1))
    weighted.data /= np.repeat(lengths, np.diff(weighted.indptr))
    return weighted
