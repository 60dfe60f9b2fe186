"""A desk's own weights, learnt from its incident rows and its analysts' corrections.

They are added to the shipped weights, and held near nothing by a penalty, so a few examples
change only the reading of reports that are like them.
"""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from epidesk.events.choice.chooser import UNLIKELY, Chooser, Value
from epidesk.events.choice.fitting import Lesson, fit_adjustment
from epidesk.events.diseases import Lexicon, lexicon
from epidesk.events.event import Evidence
from epidesk.events.figures import CHOSEN_FIELDS, Choosers, Weights, shipped_weights
from epidesk.events.study import study
from epidesk.events.teaching import Labelled

# One report in this many is held back.
HELD_BACK_EVERY = 4
_PENALTY = 0.5


@dataclass(frozen=True)
class Example:
    """A report with the values that people know to be right."""

    text: str
    title: str = ""
    published: str | None = None
    # Any of "cases", "deaths", "confirmed" and "date" (ISO); None says that the report states
    # none. "country" (its code) and "disease" tell which of the report's events is meant.
    values: Mapping[str, Value] = field(default_factory=dict)
    evidence: Mapping[str, Evidence] = field(default_factory=dict)


@dataclass(frozen=True)
class Retraining:
    # For `Extractor(weights)`; plain JSON.
    weights: Weights
    # The numbers of known values that were learnt from, and that were held back.
    trained_on: int
    held_back: int
    # The share of the held-back values that each model gets right; None if there are none.
    old_score: float | None
    new_score: float | None

    @property
    def no_worse(self) -> bool:
        """False too where there was nothing to learn from or nothing to judge by."""
        if not self.trained_on or self.old_score is None or self.new_score is None:
            return False
        return self.new_score >= self.old_score


def retrain(
    examples: Iterable[Example],
    current_weights: Weights | None = None,
    disease_names: Sequence[Sequence[str]] = (),
) -> Retraining:
    """Learns afresh from all the examples; `current_weights` are only compared with."""
    names = lexicon(disease_names)
    taught: list[Labelled] = []
    held: list[Labelled] = []
    for example in examples:
        if not example.values.keys().isdisjoint(CHOSEN_FIELDS):
            (held if is_held_back(example) else taught).append(_labelled(example, names))
    shipped = Choosers(shipped_weights()).by_field
    desk = {name: _adjustment(taught, name, shipped) for name in CHOSEN_FIELDS}
    return Retraining(
        weights={"desk": desk},
        trained_on=sum(len(each.known) for each in taught),
        held_back=sum(len(each.known) for each in held),
        old_score=_score(held, (current_weights or {}).get("desk")),
        new_score=_score(held, desk),
    )


def is_held_back(example: Example) -> bool:
    """It depends on the report alone, so no earlier model was trained on a held-back one."""
    words = f"{example.title} {example.text}".encode(errors="replace")
    return zlib.crc32(words) % HELD_BACK_EVERY == 0


def _labelled(example: Example, names: Lexicon) -> Labelled:
    report = study(example.text, example.title, example.published, names)
    focus, values = report.focus, example.values
    if isinstance(country := values.get("country"), str):
        is_further = any(other.country == country for other in report.further_foci)
        focus = focus._replace(country=country, is_key=not is_further)
    spans = {}
    for name, evidence in example.evidence.items():
        shift = report.survey.passage.text_start if evidence["part"] == "text" else 0
        spans[name] = (evidence["start"] + shift, evidence["end"] + shift)
    known = {name: [values[name]] for name in CHOSEN_FIELDS if name in values}
    return Labelled(report, focus, known, spans=spans)


def _adjustment(taught: list[Labelled], name: str, shipped: dict[str, Chooser]) -> dict[str, float]:
    knowing = [each for each in taught if name in each.known]
    offers = [each.options(name, shipped["cases"], with_wording=True) for each in knowing]
    # Rows that all have a value do not show that every report states one.
    knows_blanks = any(None in each.known[name] for each in knowing)
    fixed = (UNLIKELY,) if knows_blanks else (UNLIKELY, "null")
    lessons = [
        _without(each.lesson(name, options), fixed)
        for each, options in zip(knowing, offers, strict=True)
    ]
    return fit_adjustment(lessons, [shipped[name].scores(options) for options in offers], _PENALTY)


def _without(lesson: Lesson, prefixes: tuple[str, ...]) -> Lesson:
    kept = [[name for name in names if not name.startswith(prefixes)] for names in lesson.features]
    return lesson._replace(features=kept)


def _score(held: list[Labelled], desk: Mapping[str, dict[str, float]] | None) -> float | None:
    choosers = Choosers(shipped_weights(), desk)
    marks = []
    for each in held:
        figures = choosers.figures(each.study, each.focus)
        for name, right in each.known.items():
            marks.append(getattr(figures, name).value in right)
    return round(sum(marks) / len(marks), 3) if marks else None
