"""Texts as rows of numbers, weighted for the set that they are in."""

from typing import TYPE_CHECKING

import numpy as np

from epidesk.ranking.arrays import Floats, Integers, Sparse, count_pairs, owners
from epidesk.ranking.context import is_running_text, place_in_passage
from epidesk.text.vectors import Vectors

if TYPE_CHECKING:
    from epidesk.ranking.features import Features

_FIRST_PAIR_CODE = 1 << 32
_PAIR_WEIGHT = 0.8
_RARITY_POWER = 0.5
_ROWS_AT_ONCE = 20_000


class Meaning:
    """Each text as the sum of its words' vectors, less the usual word's, at length 1.

    The rows are never all held: a score is linear in them, so it can be summed over words. That
    saves the memory, and tells what each word added.
    """

    def __init__(self, uses: Sparse, vectors: Vectors) -> None:
        self.uses = uses
        totals = uses.sum(axis=0) * vectors.any(axis=1)
        usual = totals @ vectors / max(totals.sum(), 1)
        self.vectors = vectors - usual
        self.vectors[totals <= 0] = 0
        lengths = np.zeros(uses.shape[0], np.float32)
        for start in range(0, len(lengths), _ROWS_AT_ONCE):
            sums = uses[start : start + _ROWS_AT_ONCE] @ self.vectors
            lengths[start : start + _ROWS_AT_ONCE] = np.sqrt(np.einsum("ij,ij->i", sums, sums))
        self.scales = np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 1e-3)

    def rows(self, indices: Integers) -> Floats:
        return np.asarray(self.uses[indices] @ self.vectors * self.scales[indices, None])

    def along(self, direction: Floats) -> Floats:
        """Every text's row times `direction`."""
        return np.asarray(self.uses @ (self.vectors @ direction) * self.scales)

    def parts(self, index: int, direction: Floats) -> Floats:
        """What each word in `uses[[index]]` adds to `along(direction)[index]`."""
        row = self.uses[[index]]
        return np.asarray(self.vectors[row.indices] @ direction * row.data * self.scales[index])


class Space:
    """`wording` is TF-IDF of stems and their pairs; `meanings` are by shipped and trained vectors.

    `uses` has a row for each text and a column for each word, and `postings` is the same by column.
    """

    def __init__(self, features: "Features") -> None:
        size = len(features)
        self.lengths = np.diff(features.starts)
        self.uses = count_pairs(
            owners(features.starts), features.tokens, (size, len(features.words))
        )
        self.uses.data = 1 + np.log(self.uses.data)
        self.postings = self.uses.tocsc()
        self.word_texts = np.diff(self.postings.indptr)

        spread = np.bincount(features.counts.indices, minlength=len(features.grams))
        rarity = (np.log((size + 1) / (spread + 1)) + 1).astype(np.float32)
        is_pair = features.grams >= _FIRST_PAIR_CODE
        # What only one text holds says nothing of any other.
        shared = np.flatnonzero(spread > 1)
        self.grams = features.grams[shared]
        weights = rarity**_RARITY_POWER * np.where(is_pair, _PAIR_WEIGHT, 1).astype(np.float32)
        self.wording = _tf_idf(features.counts[:, shared], weights[shared])
        self.is_running_text = is_running_text(self.wording, self.lengths)
        self.places = place_in_passage(self.wording) if self.is_running_text else np.zeros(size)

        self.stem_rarity = np.zeros(len(features.stems), np.float32)
        self.stem_rarity[features.grams[~is_pair]] = rarity[~is_pair]
        trained = (features.stem_vectors * self.stem_rarity[:, None])[features.word_stems]
        self.meanings = (Meaning(self.uses, features.word_vectors), Meaning(self.uses, trained))

    def meaning_rows(self, indices: Integers) -> Floats:
        return np.hstack([meaning.rows(indices) for meaning in self.meanings])

    @staticmethod
    def pair_codes(stems: Integers) -> Integers:
        """A number for each stem with the next, unlike that of any single stem."""
        return (stems[:-1].astype(np.int64) + 1) * _FIRST_PAIR_CODE + stems[1:]

    @staticmethod
    def stems_of(code: int) -> tuple[int, ...]:
        """The stem, or the two, that a code in `grams` stands for."""
        first, last = divmod(code, _FIRST_PAIR_CODE)
        return (first - 1, last) if first else (last,)


def _tf_idf(counts: Sparse, weights: Floats) -> Sparse:
    """Changes `counts` in place, as a copy would be the largest thing in memory."""
    np.log(counts.data, out=counts.data)
    counts.data += 1
    counts.data *= weights[counts.indices]
    lengths = np.sqrt(counts.power(2).sum(axis=1))
    counts.data /= np.repeat(lengths, np.diff(counts.indptr))
    return counts
