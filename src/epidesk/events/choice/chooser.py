"""Scores the options for one field, with weights that are plain JSON.

An option's score is a sum over its features plus a sum over small decision trees. A softmax turns
the scores of a report's options into chances, and options with the same value pool theirs.
"""

import math
from dataclasses import dataclass
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from epidesk.events.memo import Memo

Source = TypeVar("Source")
Value = int | str | None
Floats = NDArray[np.float64]

# Marks an option that only a desk's own weights can bring to the top, and its head start.
UNLIKELY = "unlikely"
_UNLIKELY_SCORE = -4.0


@dataclass(slots=True)
class Option(Generic[Source]):
    """A value that a field could take. The first option is always "not stated"."""

    value: Value
    source: Source | None
    features: list[str]


class Choice(NamedTuple, Generic[Source]):
    value: Value
    source: Source | None
    chance: float


class Chooser:
    def __init__(self, weights: dict[str, Any], desk: dict[str, float] | None = None) -> None:
        asked, linear, desk = weights["asked"], weights["linear"], desk or {}
        # Number 0 is for any feature without a weight; the trees ask about the next ones.
        names = list(dict.fromkeys(["", *asked, *linear, *desk]))
        self._numbers = Memo[str, int](
            partial(_number_of, {name: n for n, name in enumerate(names)})
        )
        self._linear = np.array([linear.get(name, 0.0) + desk.get(name, 0.0) for name in names])
        self._asked = len(asked) + 1
        self._calibration: list[float] = weights["calibration"]
        # Each tree asks the same questions of every option; the answers, as bits, name the leaf.
        self._questions = np.array(weights["questions"], dtype=np.intp).T + 1
        leaves = np.array(weights["leaves"], dtype=np.float64)
        self._leaves = leaves.ravel()
        self._first_leaf = np.arange(len(leaves))[:, None] * leaves.shape[1]

    def scores(self, options: list[Option[Source]]) -> Floats:
        features = [option.features for option in options]
        owners = np.arange(len(options)).repeat(list(map(len, features)))
        found = map(self._numbers.__getitem__, chain.from_iterable(features))
        numbers = np.fromiter(found, np.intp, len(owners))
        own = np.bincount(owners, self._linear[numbers], len(options))
        answers = np.zeros((self._asked + 1, len(options)), dtype=np.uint8)
        answers[np.minimum(numbers, self._asked), owners] = 1
        leaf, *further = answers.take(self._questions, axis=0)
        for answer in further:
            leaf += leaf
            leaf += answer
        scores: Floats = own + self._leaves.take(leaf + self._first_leaf).sum(axis=0)
        if unlikely := [at for at, option in enumerate(options) if option.features[0] == UNLIKELY]:
            scores[unlikely] = own[unlikely] + scores[0] + _UNLIKELY_SCORE
        return scores

    def best(self, options: list[Option[Source]]) -> Choice[Source]:
        return likeliest(options, self.scores(options).tolist() if len(options) > 1 else [0.0])

    def ranked(self, options: list[Option[Source]]) -> list[Choice[Source]]:
        """Each value once, likeliest first, with the best of the options that state it."""
        odds, sources = _pooled(options, self.scores(options).tolist())
        total = sum(odds.values())
        ordered = sorted(odds.items(), key=itemgetter(1), reverse=True)
        return [Choice(value, sources[value], share / total) for value, share in ordered]

    def confidence(self, chance: float, footing: float = 1.0) -> float:
        """How often such a choice was right on unseen reports.

        `footing` is the chance of the earlier choice that this one rests on.
        """
        own, earlier, bias = self._calibration
        return 1 / (1 + math.exp(-(own * log_odds(chance) + earlier * log_odds(footing) + bias)))


def _number_of(numbers: dict[str, int], feature: str) -> int:
    return numbers.get(feature, 0)


def likeliest(options: list[Option[Source]], scores: list[float]) -> Choice[Source]:
    if len(options) == 1:
        return Choice(options[0].value, options[0].source, 1.0)
    odds, sources = _pooled(options, scores)
    value = max(odds, key=odds.__getitem__)
    return Choice(value, sources[value], odds[value] / sum(odds.values()))


def _pooled(
    options: list[Option[Source]], scores: list[float]
) -> tuple[dict[Value, float], dict[Value, Source | None]]:
    """By value, its odds and the source of its best option."""
    ordered = sorted(zip(scores, options, strict=True), key=itemgetter(0), reverse=True)
    odds: dict[Value, float] = {}
    sources: dict[Value, Source | None] = {}
    top = ordered[0][0]
    for score, option in ordered:
        if option.value in odds:
            odds[option.value] += math.exp(score - top)
        else:
            odds[option.value], sources[option.value] = math.exp(score - top), option.source
    return odds, sources


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.005), 0.995)
    return math.log(chance / (1 - chance))
