"""How many relevant texts a review has yet to find."""

from collections.abc import Mapping
from dataclasses import dataclass

from epidesk.ranking.ranker import Ranker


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
    from itertools import accumulate

    finds = tuple(accumulate(map(int, labels.values())))
    read, found = len(labels), sum(labels.values())
    counts = (read, found, len(ranker) - read, finds)
    if read < 30 or found < 3:
        return Remaining(*counts, "An estimate needs 30 decisions, 3 of them relevant.")
    late = found - finds[read // 2]
    basis = f"The later half of the {read} texts read held {late} of the {found} finds."
    return Remaining(*counts, basis, *(min(n, counts[2]) for n in (late, late // 3, 3 * late + 3)))
