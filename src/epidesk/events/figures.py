"""Chooses an event's cases, then the deaths, confirmed cases and date that go with them."""

import gzip
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from epidesk.events.choice.chooser import UNLIKELY, Choice, Chooser, Option
from epidesk.events.choice.features import wording
from epidesk.events.counts.count import Count
from epidesk.events.counts.options import Focus, Options
from epidesk.events.dates.options import Day, date_options
from epidesk.events.study import Study

WEIGHTS_FILE = Path(__file__).parent / "choice" / "weights.json.gz"
# In the order in which they are chosen.
CHOSEN_FIELDS = ("cases", "deaths", "confirmed", "date")

Weights = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Figures:
    cases: Choice[Count]
    deaths: Choice[Count]
    confirmed: Choice[Count]
    date: Choice[Day]


class Inquiry:
    """The options that a report offers for one outbreak."""

    def __init__(self, study: Study, focus: Focus, with_wording: bool = False) -> None:
        """A desk's own weights need `with_wording`: the very words, and every number."""
        self._study, self._focus, self._with_wording = study, focus, with_wording
        self._counts = Options(study.survey, focus)

    def options(self, field: str, cases: Count | None, deaths: Count | None) -> list[Option[Any]]:
        options: list[Option[Any]]
        if field == "date":
            options = date_options(
                self._study.survey, self._study.days_near(cases or deaths), cases or deaths
            )
        elif field == "cases":
            options = self._counts.cases()
        else:
            options = (self._counts.deaths if field == "deaths" else self._counts.confirmed)(cases)
        if not self._with_wording:
            return options
        if field != "date" and self._focus.is_key:
            offered = {option.source for option in options}
            options += [
                Option(count.value, count, [UNLIKELY])
                for count in [*self._study.survey.counts, *self._study.survey.others]
                if count not in offered and count.form != "all"
            ]
        for option in options:
            if option.source:
                option.features += wording(option.source.sentence, option.source.position)
        return options


class Choosers:
    def __init__(
        self, trained: Weights, desk: Mapping[str, dict[str, float]] | None = None
    ) -> None:
        self._is_adjusted = bool(desk)
        self.by_field = {
            field: Chooser(weights, (desk or {}).get(field)) for field, weights in trained.items()
        }

    def figures(self, study: Study, focus: Focus) -> Figures:
        """Each choice's chance is calibrated."""
        inquiry = Inquiry(study, focus, self._is_adjusted)
        cases, chance = self._choose(inquiry, "cases", None, None, 1.0)
        if not focus.is_key and not cases.value:  # It makes no event, so the rest is not wanted.
            return Figures(cases, cases, cases, cases)
        deaths, _ = self._choose(inquiry, "deaths", cases.source, None, chance)
        confirmed, _ = self._choose(inquiry, "confirmed", cases.source, None, chance)
        day, _ = self._choose(inquiry, "date", cases.source, deaths.source, chance)
        return Figures(cases, deaths, confirmed, day)

    def _choose(
        self,
        inquiry: Inquiry,
        field: str,
        cases: Count | None,
        deaths: Count | None,
        footing: float,
    ) -> tuple[Choice[Any], float]:
        chooser = self.by_field[field]
        best = chooser.best(inquiry.options(field, cases, deaths))
        return best._replace(chance=chooser.confidence(best.chance, footing)), best.chance


@cache
def shipped_weights() -> Weights:
    weights: Weights = json.loads(gzip.decompress(WEIGHTS_FILE.read_bytes()))
    return weights
