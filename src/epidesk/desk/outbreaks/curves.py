"""An outbreak's curves. Running totals and new counts never share one."""

from collections.abc import Sequence
from datetime import date
from typing import Literal

from epidesk.charts.axes import day_axis, number_axis
from epidesk.charts.drawing import Drawing
from epidesk.charts.plot import Datum, Series, plot
from epidesk.desk.events.table import EventRecord
from epidesk.events.event import CasesKind
from epidesk.events.outbreaks.sighting import day_of

_TITLES: dict[CasesKind, str] = {"cumulative": "Running totals", "new": "New in each report"}


def curves(events: Sequence[EventRecord], width: float = 640) -> dict[CasesKind, Drawing]:
    """A drawing for each kind of count that some dated report states."""
    dated = sorted(
        ((day_of(day), event) for event in events if (day := event["date"] or event["published"])),
        key=lambda pair: pair[0],
    )
    drawings: dict[CasesKind, Drawing] = {}
    for kind, title in _TITLES.items():
        own = [(day, event) for day, event in dated if event["cases_kind"] == kind]
        shape: Literal["line", "bars"] = "line" if kind == "cumulative" else "bars"
        series = [
            Series("cases", _points(own, "cases"), shape, "accent"),
            Series("deaths", _points(own, "deaths"), shape, "danger"),
        ]
        if counts := [datum.y for each in series for datum in each.data]:
            across, up = day_axis(dated[0][0], dated[-1][0]), number_axis(max(counts), title)
            drawings[kind] = plot(f"{title}: cases and deaths", series, across, up, width)
    return drawings


def _points(
    dated: list[tuple[date, EventRecord]], field: Literal["cases", "deaths"]
) -> list[Datum]:
    return [
        Datum(
            day.toordinal(),
            count,
            f"{field.capitalize()}: {count:,} on {day}. {event['sentence'] or event['title']}",
            f"/documents/{event['document']}?event={event['key']}#for-{field}",
        )
        for day, event in dated
        if (count := event[field]) is not None
    ]
