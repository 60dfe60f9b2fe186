"""What an outbreak's reports add up to, and what each one changed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from epidesk.events.event import Event
from epidesk.events.outbreaks.sighting import Sighting, declares_end

# An outbreak is named after a province if this share of its reports place it there.
_LEAST_SHARE_IN_PROVINCE = 0.5


@dataclass(frozen=True, slots=True)
class Course:
    disease: str
    subtype: str | None
    host: str | None
    country: str
    province: str | None
    first: str
    last: str
    reports: int
    # The latest running totals.
    cases: int | None
    deaths: int | None
    # Sums over the reports that give only new cases. They are never added to the totals.
    new_cases: int | None
    new_deaths: int | None
    ended: bool


def course_of(members: Sequence[Sighting]) -> Course:
    """`members` are in the order reported."""
    events = [member.event for member in members]
    by_count_day = sorted(members, key=lambda m: m.event["date"] or m.day.isoformat())
    totals = [m.event for m in by_count_day if m.event["cases_kind"] == "cumulative"]
    additions = [event for event in events if event["cases_kind"] == "new"]
    if len(additions) > len(totals):
        # Where reports mostly give new cases, a total from among them is out of date.
        totals = [event for event in totals if event is events[-1]]
    local = [member.province for member in members if member.is_local]
    province = _usual(local)
    return Course(
        disease=events[-1]["disease"] or "",
        subtype=_usual(event["subtype"] for event in events),
        host=_usual(event["host"] for event in events),
        country=_usual(event["country"] for event in events) or "",
        province=province
        if local.count(province) >= _LEAST_SHARE_IN_PROVINCE * len(events)
        else None,
        first=members[0].day.isoformat(),
        last=members[-1].day.isoformat(),
        reports=len(members),
        cases=_latest(event["cases"] for event in totals),
        deaths=_latest(event["deaths"] for event in totals),
        new_cases=_sum(event["cases"] for event in additions),
        new_deaths=_sum(event["deaths"] for event in additions),
        ended=any(map(declares_end, events)),
    )


def changes(events: Iterable[Event]) -> list[list[str]]:
    """For each event, in the order reported, what it says that those before it did not."""
    totals: dict[str, int] = {}
    provinces: set[str] = set()
    found: list[list[str]] = []
    for event in events:
        news = [] if found else ["First report"]
        for noun, count in (("case", event["cases"]), ("death", event["deaths"])):
            if count is not None and event["cases_kind"] == "cumulative":
                news += change_of_total(noun, totals.get(noun), count)
                totals[noun] = count
            elif count and event["cases_kind"] == "new":
                news.append(f"{count:,} new {_plural(noun, count)}")
        if (province := event["province"]) and province not in provinces:
            news += [f"now also in {province}"] if provinces else []
            provinces.add(province)
        if declares_end(event):
            news.append("declared over")
        found.append(news)
    return found


def change_of_total(noun: str, before: int | None, now: int) -> list[str]:
    if before is None:
        return [f"{now:,} {_plural(noun, now)} in all"]
    if now == before:
        return []
    way = "up" if now > before else "down"
    return [f"{noun}s {way} by {abs(now - before):,} to {now:,}"]


def _plural(noun: str, count: int) -> str:
    return noun if count == 1 else f"{noun}s"


def _usual(values: Iterable[str | None]) -> str | None:
    return next((value for value, _ in Counter(filter(None, values)).most_common(1)), None)


def _latest(counts: Iterable[int | None]) -> int | None:
    return next((count for count in reversed(list(counts)) if count is not None), None)


def _sum(counts: Iterable[int | None]) -> int | None:
    stated = [count for count in counts if count is not None]
    return sum(stated) if stated else None
