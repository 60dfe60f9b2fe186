"""Threading the events of one disease in one country."""

import re
from collections import deque
from collections.abc import Iterable
from statistics import median_low

from epidesk.events.outbreaks.sighting import Sighting, declares_end

# Totals shrink as suspected cases are ruled out. One that falls below this share starts again.
RESTART_BELOW = 0.4
# Below this, totals swing too much to tell.
SMALLEST_TELLING_TOTAL = 10
# Other outlets go on reporting an outbreak's end for a while.
DAYS_OF_ECHO = 30


class Thread:
    def __init__(self, first: Sighting, restarts: "Thread | None") -> None:
        self.members: list[Sighting] = []
        # The thread that it would have joined, had its total not fallen.
        self.restarts = restarts
        self.subtype = ""
        self.end: Sighting | None = None
        self.provinces: set[str] = set()
        self.place_names: set[str] = set()
        self.is_local = True
        self._totals: deque[int] = deque(maxlen=3)
        self.add(first)

    def add(self, new: Sighting) -> None:
        self.members.append(new)
        self.subtype = max(self.subtype, new.event["subtype"] or "", key=len)
        self.end = self.end or (new if declares_end(new.event) else None)
        if new.province:
            self.provinces.add(new.province)
            self.place_names |= new.place_names
        if new.event["cases"] is not None or len(self.members) == 1:
            self.is_local = self.is_local and new.is_local
        if new.total is not None:
            self._totals.append(new.total)

    @property
    def total(self) -> int | None:
        """The middle of the last three, so that one misread count decides nothing."""
        return median_low(self._totals) if self._totals else None

    def could_take(self, new: Sighting) -> bool:
        ours, theirs = self.subtype, new.event["subtype"] or ""
        return (
            new.event["host"] == self.members[0].event["host"]
            and (_narrows(ours, theirs) or _narrows(theirs, ours))
            and not self._lies_elsewhere(new)
            and self._outlasts_end(new)
        )

    def is_restarted_by(self, new: Sighting) -> bool:
        if new.total is None or self.total is None:
            return False
        return self.total >= SMALLEST_TELLING_TOTAL and new.total < RESTART_BELOW * self.total

    def closeness(self, new: Sighting) -> tuple[object, ...]:
        ours, theirs = self.total, new.total
        ratio = min(ours, theirs) / max(ours, theirs) if ours and theirs else 0
        same_place = new.province in self.provinces if new.is_local else not self.is_local
        return self.end is None, same_place, ratio, self.members[-1].day, len(self.members)

    def _lies_elsewhere(self, new: Sighting) -> bool:
        if not (self.is_local and new.is_local) or new.province in self.provinces:
            return False
        # An outbreak that has spread: the report names its first home, and counts on.
        counts_on = None in (new.total, self.total) or (new.total or 0) >= (self.total or 0)
        return not (counts_on and any(name in new.text for name in self.place_names))

    def _outlasts_end(self, new: Sighting) -> bool:
        if self.end is None:
            return True
        if (new.day - self.end.day).days > DAYS_OF_ECHO:
            return False
        if new.total and self._totals:
            return 0.9 <= new.total / max(self._totals[-1], 1) <= 1.1 and self._same_place(new)
        return (declares_end(new.event) or new.event["cases"] is None) and self._same_place(new)

    def _same_place(self, new: Sighting) -> bool:
        return not (new.province and self.provinces) or new.province in self.provinces


def _narrows(exact: str, rough: str) -> bool:
    """H5N1 narrows H5, and any subtype narrows none; O139 does not narrow O1."""
    return not rough or bool(re.match(rf"{re.escape(rough)}(?!(?<=\d)\d)", exact))


def thread(sightings: Iterable[Sighting], quiet_days: int) -> list[list[Sighting]]:
    """The outbreaks, each in the order reported. `quiet_days` of silence end one."""
    threads: list[Thread] = []
    current: list[Thread] = []
    for new in sorted(sightings, key=lambda sighting: sighting.order):
        current = [old for old in current if (new.day - old.members[-1].day).days <= quiet_days]
        fitting = [old for old in current if old.could_take(new)]
        fitting.sort(key=lambda old: old.closeness(new), reverse=True)
        continued = next((old for old in fitting if not old.is_restarted_by(new)), None)
        if continued:
            continued.add(new)
        else:
            threads.append(Thread(new, fitting[0] if fitting else None))
            current.append(threads[-1])
    return [
        sorted(each.members, key=lambda sighting: sighting.order)
        for each in _without_false_starts(threads)
    ]


def _without_false_starts(threads: list[Thread]) -> list[Thread]:
    """If the old total carried on afterwards, the small one was a part of it, not a new start."""
    for new in reversed(threads):
        old = new.restarts
        if old is None or (new.provinces and new.provinces.isdisjoint(old.provinces)):
            continue
        last = max(member.day for member in new.members)
        if any(member.total and member.day >= last for member in old.members):
            old.members += new.members
            new.members = []
    return [each for each in threads if each.members]
