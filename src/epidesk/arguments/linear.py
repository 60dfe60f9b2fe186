"""Linear models over named features, stored as gzipped JSON."""

import gzip
import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]


class Linear:
    def __init__(self, weights: Mapping[str, Sequence[float]]) -> None:
        """`weights` gives each feature a weight for each class."""
        self._rows = {name: row for row, name in enumerate(weights)}
        self._weights = np.array(list(weights.values()), dtype=np.float64)

    def scores(self, examples: Iterable[Iterable[str]]) -> Scores:
        """A row for each example and a column for each class. A feature counts once."""
        find = self._rows.get
        sums = [
            self._weights[sorted({row for name in names if (row := find(name)) is not None})].sum(0)
            for names in examples
        ]
        return np.array(sums).reshape(-1, self._weights.shape[1])

    def probabilities(self, examples: Iterable[Iterable[str]]) -> Scores:
        scores = self.scores(examples)
        return normalised(np.exp(scores - scores.max(axis=1, keepdims=True)))


def normalised(values: Scores) -> Scores:
    shares: Scores = values / values.sum(axis=-1, keepdims=True)
    return shares


def stored(name: str) -> Any:
    packed = files("epidesk.arguments").joinpath("weights", f"{name}.json.gz").read_bytes()
    return json.loads(gzip.decompress(packed))


@cache
def shipped(name: str) -> Linear:
    return Linear(stored(name))
