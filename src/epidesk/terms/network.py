"""A small neural network over named features, kept as plain arrays."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from epidesk.terms.candidates import Floats
from epidesk.terms.features import Features
from epidesk.terms.tokens import Mask

_HIDDEN = 48
# Several networks from different starts are averaged, as one alone ranks the top unsteadily.
_STARTS = 3
_EXAMPLES_SEEN = 600_000
_EPOCHS = (8, 40)
# A corpus unlike the one learnt from must not push a feature far past all that was seen.
_FARTHEST = 6.0


@dataclass(frozen=True, slots=True)
class Network:
    names: tuple[str, ...]
    mean: Floats
    scale: Floats
    # Each has its bias as the last row.
    hidden: Floats
    output: Floats

    @classmethod
    def fit(cls, examples: Features, labels: Mask, penalty: float) -> Self:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.neural_network import MLPClassifier

        names = tuple(examples)
        table = _table(examples, names)
        mean, scale = table.mean(axis=0), np.maximum(table.std(axis=0), np.float32(0.01))
        table = _standardised(table, mean, scale)
        hidden, output, bias = [], [], 0.0
        for start in range(_STARTS):
            model = MLPClassifier(
                (_HIDDEN,),
                alpha=penalty,
                batch_size=min(256, len(labels)),
                learning_rate_init=0.003,
                max_iter=int(np.clip(_EXAMPLES_SEEN // len(labels), *_EPOCHS)),
                random_state=start,
            )
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                model.fit(table, labels)
            hidden.append(np.vstack([model.coefs_[0], model.intercepts_[0]]))
            output.append(model.coefs_[1][:, 0])
            bias += model.intercepts_[1][0]
        averaged = np.concatenate([*output, [bias]]) / _STARTS
        return cls(names, mean, scale, np.hstack(hidden), averaged.astype(np.float32))

    def log_odds(self, features: Features) -> Floats:
        table = _standardised(_table(features, self.names), self.mean, self.scale)
        active = np.maximum(table @ self.hidden[:-1] + self.hidden[-1], 0)
        return np.asarray(active @ self.output[:-1] + self.output[-1])


def _table(features: Features, names: Sequence[str]) -> Floats:
    return np.column_stack([features[name] for name in names])


def _standardised(table: Floats, mean: Floats, scale: Floats) -> Floats:
    return np.clip((table - mean) / scale, -_FARTHEST, _FARTHEST)
