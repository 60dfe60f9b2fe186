"""How many relevant texts a review has yet to find."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from epidesk.ranking.arrays import Flags, Floats
from epidesk.ranking.ranker import Ranker

FEWEST_READ = 30
FEWEST_FOUND = 3
_STRETCHES = 20
# Finds come in runs of like texts, so they are less evidence than as many independent draws.
_EVIDENCE = 0.4
# The fall in the rate of finds that simulated reviews show, and its spread, as logarithms.
_USUAL_STEEPNESS, _STEEPNESS_SPREAD = np.log(2.8), 0.3
_USUAL_REACH, _REACH_SPREAD = np.log(0.5), 1.0
_DRAWS = 2000


@dataclass(frozen=True, slots=True)
class Remaining:
    """Relevant texts among the unread: `estimate`, and the range from `low` to `high`.

    The three are None while the decisions allow no estimate. `basis` says, in words for the
    user, what the estimate rests on or why there is none. `finds[n]` is how many had been found
    after n + 1 were read.
    """

    read: int
    found: int
    unread: int
    finds: tuple[int, ...]
    basis: str
    estimate: int | None = None
    low: int | None = None
    high: int | None = None


def estimate_remaining(ranker: Ranker, labels: Mapping[int, bool]) -> Remaining:
    """Estimate from people's own decisions (no weak labels), in the order that they were made."""
    read = len(ranker.features.checked(labels))
    verdicts = np.array(list(labels.values()), bool)
    finds = tuple(accumulate(map(int, verdicts)))
    found, unread = int(verdicts.sum()), len(ranker) - read
    counts = (read, found, unread, finds)
    if not unread:
        return Remaining(*counts, "Everything has been read.", 0, 0, 0)
    if read < FEWEST_READ or found < FEWEST_FOUND:
        need = f"An estimate needs {FEWEST_READ} decisions, {FEWEST_FOUND} of them relevant."
        return Remaining(*counts, need)
    late = found - finds[read // 2 - 1]
    basis = (
        f"The later half of the {read:,} read held {late:,} of the {found:,} finds. The estimate "
        "takes it that you read from the top and that finds thin out as in other reviews. It "
        "cannot see relevant texts that are unlike all those found."
    )
    quantiles = np.quantile(_possible_remainders(verdicts, unread), [0.5, 0.05, 0.95])
    return Remaining(*counts, basis, *(round(value) for value in quantiles))


def _possible_remainders(verdicts: Flags, unread: int) -> Floats:
    """Draws of how many are left, from the curves that fit the finds so far.

    The chance that the n-th text read is relevant is taken as top / (1 + (n / half) ** steepness).
    """
    read, random = len(verdicts), np.random.default_rng(0)
    top = random.uniform(0.02, 1, (10 * _DRAWS, 1))
    half = read * np.exp(random.normal(_USUAL_REACH, _REACH_SPREAD, top.shape))
    steepness = np.exp(random.normal(_USUAL_STEEPNESS, _STEEPNESS_SPREAD, top.shape))

    def chances(edges: Floats) -> Floats:
        middles = (edges[:-1] + edges[1:]) / 2
        return np.asarray(top / (1 + (middles / half) ** steepness))

    edges = np.linspace(0, read, _STRETCHES + 1).round()
    hits = np.add.reduceat(verdicts.astype(int), edges[:-1].astype(int))
    so_far = chances(edges)
    fit = _EVIDENCE * (np.log(so_far) @ hits + np.log1p(-so_far) @ (np.diff(edges) - hits))
    likely = np.exp(fit - fit.max())
    ahead = np.geomspace(read, read + unread, 2 * _STRETCHES)
    expected = random.choice(chances(ahead) @ np.diff(ahead), _DRAWS, p=likely / likely.sum())
    return np.asarray(np.minimum(random.poisson(expected), unread), float)
