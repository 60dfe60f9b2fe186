"""A term's use over time, drawn."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from epidesk.charts.axes import day_axis, number_axis, year_axis
from epidesk.charts.drawing import Drawing
from epidesk.charts.plot import Datum, Series, plot, sparkline
from epidesk.desk.terms.standing import Standing
from epidesk.desk.terms.summaries import Trend
from epidesk.terms import Use
from epidesk.wording import counted

_UP = "Per 1,000 documents, by"
_FEWEST_YEARS = 8
_LARGE, _SMALL = (420, 190), (340, 140)
_MOST_TICKS = 6


def trend_line(trend: Trend) -> Drawing:
    return sparkline(f"Use from {trend.first} to {trend.last}", trend.values)


def curves(standing: Standing, *, small: bool = False) -> list[Drawing]:
    """By year, then by month if dates allow. A term of the last two years starts with months."""
    usage, size = standing.usage, _SMALL if small else _LARGE
    if usage is None:
        return []
    years = _by_year(standing.term, usage.by_year, standing.as_of, size)
    if not any(use.documents for use in usage.by_month):
        return [years]
    months = _by_month(standing.term, usage.by_month, size)
    return [months, years] if len(usage.by_year) <= 2 else [years, months]


def _datum(x: float, use: Use) -> Datum:
    documents = counted(use.documents, "document")
    return Datum(x, use.per_thousand, f"{use.period}: {documents}, {use.per_thousand:g} per 1,000")


def _by_year(term: str, uses: Sequence[Use], as_of: int | None, size: tuple[int, int]) -> Drawing:
    first, last = int(uses[0].period), int(uses[-1].period)
    data = [_datum(int(use.period), use) for use in uses if use.documents]
    known = [datum for datum in data if datum.x <= (as_of or last)]
    series = [
        Series("", known, "bars"),
        Series(f"after {as_of}", data[len(known) :], "bars", "muted"),
    ]
    across = year_axis(min(first, last - _FEWEST_YEARS), last)
    if len(across.ticks) > _MOST_TICKS:
        across = replace(across, ticks=across.ticks[::-2])
    up = number_axis(max(datum.y for datum in data), f"{_UP} year", whole=False)
    return plot(f"Use of {term} by year", series, across, up, *size)


def _by_month(term: str, uses: Sequence[Use], size: tuple[int, int]) -> Drawing:
    days = [date.fromisoformat(f"{use.period}-15") for use in uses]
    data = [
        _datum(day.toordinal(), use) for day, use in zip(days, uses, strict=True) if use.documents
    ]
    start = min(days[0], days[-1].replace(year=days[-1].year - 1)).replace(day=1)
    across = day_axis(start, days[-1].replace(day=28), most_ticks=size[0] // 100)
    up = number_axis(max(datum.y for datum in data), f"{_UP} month", whole=False)
    return plot(f"Use of {term} by month", [Series("", data, "bars")], across, up, *size)
