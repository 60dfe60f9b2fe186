"""An event as threading sees it."""

from dataclasses import dataclass
from datetime import date

from epidesk.events.event import Event


@dataclass(frozen=True, slots=True)
class Sighting:
    key: int
    # When it was reported.
    day: date
    event: Event
    # The report's title with the sentence that states its count, and the whole report.
    claim: str = ""
    text: str = ""

    @property
    def order(self) -> tuple[date, str, int, int]:
        return self.day, self.event["date"] or "", self.total or 0, self.key

    @property
    def total(self) -> int | None:
        return self.event["cases"] if self.event["cases_kind"] == "cumulative" else None

    @property
    def province(self) -> str | None:
        return self.event["province"]

    @property
    def is_local(self) -> bool:
        """It speaks for its province, and does not merely name one beside a national total."""
        return bool(self.province) and any(name in self.claim for name in self.place_names)

    @property
    def place_names(self) -> set[str]:
        quoted = self.event["evidence"].get("place")
        return set(filter(None, (self.province, self.event["place"], quoted and quoted["quote"])))


def declares_end(event: Event) -> bool:
    """A report that also brings new cases tells of the end of a cluster, not of the outbreak."""
    return event["ended"] and not (event["cases_kind"] == "new" and event["cases"])


def day_of(iso: str) -> date:
    """A year or a month counts as its first day."""
    return date.fromisoformat(f"{iso[:10]}-01-01"[:10])
