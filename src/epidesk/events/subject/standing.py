"""How a candidate's mentions stand in a report: how early, how often and beside what."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from epidesk.events.choice.features import flags, steps
from epidesk.events.subject.spot import Mention, Spot

Key = TypeVar("Key")

_SHARE = steps("share", 0.1, 0.2, 0.35, 0.5, 0.7, 0.9)
_COUNT = steps("count", 2, 3, 5, 10)


def grouped(
    spots: Iterable[Spot[Mention]], key: Callable[[Spot[Mention]], Key]
) -> dict[Key, list[Spot[Mention]]]:
    groups: dict[Key, list[Spot[Mention]]] = defaultdict(list)
    for spot in spots:
        groups[key(spot)].append(spot)
    return groups


def standings(
    groups: dict[Key, list[Spot[Mention]]],
) -> Iterator[tuple[Key, list[Spot[Mention]], list[str]]]:
    """Each candidate with its mentions and the features that it has against its rivals."""
    total, most = sum(map(len, groups.values())), max(map(len, groups.values()), default=0)
    first_in_head = _earliest(groups, lambda spot: spot.in_head)
    first_in_lead = _earliest(groups, lambda spot: spot.in_lead)
    first_tallied = _earliest(groups, _is_tallied)
    for key, spots in groups.items():
        in_head = any(spot.in_head for spot in spots)
        features = flags(
            in_head=in_head,
            first_in_head=key == first_in_head,
            rival_in_head=first_in_head is not None and not in_head,
            in_lead=any(spot.in_lead for spot in spots),
            first_in_lead=key == first_in_lead,
            tallied=any(map(_is_tallied, spots)),
            first_tallied=key == first_tallied,
            commonest=len(spots) == most,
            only_late=not any(spot.sentence for spot in spots),
            only_past=all(spot.around & {"past", "yearly"} for spot in spots),
        )
        yield key, spots, features + _SHARE(len(spots) / total) + _COUNT(len(spots))


def best_spot(spots: Sequence[Spot[Mention]]) -> Spot[Mention]:
    """The mention to show as evidence: one in the lead, else the first."""
    return next((spot for spot in spots if spot.in_lead), spots[0])


def _is_tallied(spot: Spot[Mention]) -> bool:
    return bool(spot.sentence and spot.sentence.has_tally and "past" not in spot.around)


def _earliest(
    groups: dict[Key, list[Spot[Mention]]], holds: Callable[[Spot[Mention]], bool]
) -> Key | None:
    positions = {
        key: (spot.part == "text", spot.mention.first)
        for key, spots in groups.items()
        if (spot := next(filter(holds, spots), None))
    }
    return min(positions, key=positions.__getitem__, default=None)
