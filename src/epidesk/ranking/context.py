"""What the sentences around a sentence say of it."""

import numpy as np

from epidesk.ranking.arrays import Floats
from epidesk.ranking.space import Space

_LONGEST_SENTENCE = 60
_FEWEST_SENTENCES = 100
_SAMPLE = 2000
# How much more often the next text must be more alike than one taken by chance, than less.
_LEAST_COHESION = 0.2


def is_running_text(space: Space) -> bool:
    """Whether the texts are sentences in their order: short, and more like the next than others.

    The order of documents in a file says nothing of them, even where it happens to.
    """
    size = len(space.lengths)
    if size < _FEWEST_SENTENCES or np.median(space.lengths) > _LONGEST_SENTENCE:
        return False
    random = np.random.default_rng(0)
    these, others = random.integers(size - 1, size=(2, _SAMPLE))
    rows = space.wording[these]
    closer = (rows * (space.wording[these + 1] - space.wording[others])).sum(axis=1)
    return bool(np.sign(closer).mean() > _LEAST_COHESION)


def around(values: Floats, reach: int, fading: float) -> Floats:
    """For each text, the mean value of those within `reach`, weighted down by distance."""
    side = fading ** np.arange(reach)
    window = np.concatenate([side[::-1], [0], side]) / (2 * side.sum())
    return np.convolve(values, window, "same")
