"""Scores the options for one field, with weights that are plain JSON.

An option's score is a sum over its features plus a sum over small decision trees. A softmax turns
the scores of a report's options into chances, and options with the same value pool theirs.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Source = TypeVar("Source")
Value = int | str | None
Floats = NDArray[np.float64]

# Marks an option that only a desk's own weights can bring to the top, and its head start.
UNLIKELY = "unlikely"
_UNLIKELY_SCORE = -4.0
_BATCH = 256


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
        self._linear: dict[str, float] = dict(weights["linear"])
        for feature, weight in (desk or {}).items():
            self._linear[feature] = self._linear.get(feature, 0.0) + weight
        self._calibration: list[float] = weights["calibration"]
        self._column = {feature: at for at, feature in enumerate(weights["asked"])}
        # Each tree asks the same questions of every option; the answers, as bits, name the leaf.
        self._questions = np.array(weights["questions"], dtype=np.intp)
        self._leaves = np.array(weights["leaves"], dtype=np.float64)
        self._first_leaf = np.arange(len(self._leaves)) * self._leaves.shape[1]

    def scores(self, options: list[Option[Source]]) -> Floats:
        weight = self._linear.get
        own = np.array(
            [sum(filter(None, map(weight, option.features))) for option in options], float
        )
        trees = np.concatenate(
            [self._tree_scores(options[at : at + _BATCH]) for at in range(0, len(options), _BATCH)]
        )
        scores: Floats = own + trees
        unlikely = [at for at, option in enumerate(options) if option.features[0] == UNLIKELY]
        scores[unlikely] = own[unlikely] + scores[0] + _UNLIKELY_SCORE
        return scores

    def _tree_scores(self, options: list[Option[Source]]) -> Floats:
        answers = np.zeros((len(self._column) + 1, len(options)), dtype=np.uint8)
        column = self._column.get
        for at, option in enumerate(options):
            answers[[found for found in map(column, option.features) if found is not None], at] = 1
        leaf = np.zeros((len(self._leaves), len(options)), dtype=np.uint8)
        for questions in self._questions.T:
            leaf = leaf + leaf + answers[questions]
        scores: Floats = self._leaves.ravel()[leaf + self._first_leaf[:, None]].sum(axis=0)
        return scores

    def ranked(self, options: list[Option[Source]]) -> list[Choice[Source]]:
        """Each value once, likeliest first, with the best of the options that state it."""
        if len(options) == 1:
            return [Choice(options[0].value, options[0].source, 1.0)]
        return rank(options, self.scores(options))

    def confidence(self, chance: float, footing: float = 1.0) -> float:
        """How often such a choice was right on unseen reports.

        `footing` is the chance of the earlier choice that this one rests on.
        """
        own, earlier, bias = self._calibration
        return 1 / (1 + math.exp(-(own * log_odds(chance) + earlier * log_odds(footing) + bias)))


def rank(options: list[Option[Source]], scores: Floats) -> list[Choice[Source]]:
    shares = np.exp(scores - scores.max())
    shares /= shares.sum()
    chances: dict[Value, float] = defaultdict(float)
    sources: dict[Value, Source | None] = {}
    for at in np.argsort(-shares, kind="stable").tolist():
        chances[options[at].value] += float(shares[at])
        sources.setdefault(options[at].value, options[at].source)
    choices = [Choice(value, sources[value], chance) for value, chance in chances.items()]
    return sorted(choices, key=lambda choice: -choice.chance)


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.005), 0.995)
    return math.log(chance / (1 - chance))
