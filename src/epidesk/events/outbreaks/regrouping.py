"""Laying analysts' merges and splits over the threads."""

from collections.abc import Set

from epidesk.events.outbreaks.sighting import Sighting

Threads = list[list[Sighting]]


def merge(threads: Threads, listed: Set[int]) -> Threads:
    """Every thread that holds one of these events becomes one."""
    kept: Threads = []
    joined: list[Sighting] = []
    for members in threads:
        if any(member.key in listed for member in members):
            joined += members
        else:
            kept.append(members)
    return [*kept, sorted(joined, key=lambda sighting: sighting.order)] if joined else kept


def split(threads: Threads, moved: Set[int], stayed: Set[int]) -> Threads:
    """The moved events become one thread, apart from those that stayed."""
    parts = [part for members in threads for part in _divide(members, moved, stayed)]
    return merge(parts, moved)


def _divide(members: list[Sighting], moved: Set[int], stayed: Set[int]) -> Threads:
    """An event that the analyst never saw follows the last listed one, of its province if any."""
    listed = [member for member in members if member.key in moved or member.key in stayed]
    if len({member.key in moved for member in listed}) < 2:
        return [members]
    sides: Threads = [[], []]
    # One report taken out is a stray. It does not draw the outbreak's next reports after it.
    stray = len(moved) == 1 < len(stayed)
    last = not stray and listed[0].key in moved
    last_in: dict[str | None, bool] = {}
    for member in members:
        if member.key in moved or member.key in stayed:
            side = member.key in moved
            last = side and not stray
            if member.province and not (stray and member.province in last_in):
                last_in[member.province] = side
        else:
            side = last_in.get(member.province, last)
        sides[side].append(member)
    return sides
