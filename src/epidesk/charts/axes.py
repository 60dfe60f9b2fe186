"""The range of an axis, and where its ticks fall."""

import math
from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: list[tuple[float, str]]
    title: str = ""

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


def number_axis(largest: float, title: str = "", *, whole: bool = True) -> Axis:
    """From zero to a round number at or above `largest`."""
    largest = largest or 1
    step = _round_step(max(largest / 5, 1 if whole else 0))
    ticks = [step * at for at in range(math.ceil(largest / step - 1e-9) + 1)]
    return Axis(0, ticks[-1], [(tick, _short(tick)) for tick in ticks], title)


def year_axis(first: int, last: int) -> Axis:
    step = int(_round_step(max((last - first) / 8, 1)))
    years = [year for year in range(first, last + 1) if year % step == 0]
    return Axis(first - 0.5, last + 0.5, [(year, str(year)) for year in years])


def day_axis(first: date, last: date, most_ticks: int = 6) -> Axis:
    """Its values are `date.toordinal()`."""
    start, end = first.toordinal(), last.toordinal()
    margin = max((end - start) * 0.03, 1)
    if end - start <= 90:
        step = max(math.ceil((end - start) / (most_ticks - 1)), 1)
        days = [date.fromordinal(day) for day in range(start, end + 1, step)]
        ticks = [(day, f"{day.day} {day:%b %Y}") for day in days]
    else:
        months = range(
            first.year * 12 + first.month - (first.day == 1), last.year * 12 + last.month
        )
        least = len(months) / most_ticks
        step = next(
            (n for n in (1, 2, 3, 6) if n >= least), 12 * int(_round_step(max(least / 12, 1)))
        )
        days = [date(month // 12, month % 12 + 1, 1) for month in months if month % step == 0]
        ticks = [(day, f"{day:%Y}" if step >= 12 else f"{day:%b %Y}") for day in days]
    return Axis(start - margin, end + margin, [(day.toordinal(), text) for day, text in ticks])


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least - 1e-9)


def _short(value: float) -> str:
    return f"{value / 1e6:g} M" if value >= 1e6 else f"{value:,.6g}"
