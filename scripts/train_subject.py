"""Train the weights that choose a report's disease, subtype, host, place and so on.

    python scripts/train_subject.py $DATA $SCORERS

writes the shipped src/epidesk/events/subject/weights.json, trained on every labelled row.

    python scripts/train_subject.py $DATA $SCORERS --hold-out --to weights.json

leaves out the WHO reports of 1998, 2002, 2005, 2010, 2015 and 2023 and the news whose id has
crc32(id) % 3 == 0. A benchmark reads those rows with these weights by

    choose_subject(title, text, model=load_model(Path("weights.json")))

Both print each field's accuracy in cross-validation, with a year's reports in one fold. The same
out-of-fold choices calibrate the confidences.
"""

import argparse
import json
import runpy
import zlib
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from subject_rows import Row, labelled_rows

from epidesk.events.choice.chooser import Option
from epidesk.events.choice.fitting import Lesson, fit_adjustment, fit_calibration
from epidesk.events.diseases import lexicon
from epidesk.events.places import place_named
from epidesk.events.subject.ending import ending_options
from epidesk.events.subject.model import WEIGHTS_FILE, FieldModel, SubjectModel
from epidesk.events.subject.report import Report
from epidesk.events.subject.what import disease_options, subtype_options
from epidesk.events.subject.where import country_options, place_options
from epidesk.events.subject.whether import outbreak_options
from epidesk.events.subject.whom import host_options

# Later fields rest on the picks for the first two.
FIELDS = ("disease", "country", "outbreak", "subtype", "host", "place", "ended")
FOLDS = 5
BANDS = (0.6, 0.8, 0.95)
PENALTIES = defaultdict(lambda: 1.0, outbreak=4.0, ended=0.3)
UNCALIBRATED = [1.0, 0.0, 0.0]
# Each report is also learnt without its title, as pasted text often comes.
UNTITLED_WEIGHT = 0.3
WHO_OUTBREAK_WEIGHT = 0.25
# Each fictional report stands for a kind that the real ones have few of.
FICTIONAL_WEIGHT = 2.0

IsRight = Callable[[str, object, list], bool]


@dataclass
class Case:
    row: Row
    report: Report
    is_whole: bool
    # By field, what a model that had not seen it picked, and with what chance.
    picked: dict[str, tuple]


@dataclass
class Question:
    case: Case
    options: list[Option]
    right: list[bool]
    footing: float

    def accepts(self, value: object) -> bool:
        return self.right[[option.value for option in self.options].index(value)]


def cases_of(rows: list[Row]) -> Iterator[Case]:
    for row in rows:
        yield Case(row, Report(row.title, row.text, lexicon()), True, {})
        if row.title and row.text:
            untitled = replace(row, weight=row.weight * UNTITLED_WEIGHT)
            yield Case(untitled, Report("", row.text, lexicon()), False, {})


def options_for(field: str, case: Case) -> tuple[list[Option], float] | None:
    """The options, and the chance of the pick that they rest on."""
    report = case.report
    if field in ("disease", "country"):
        return (disease_options if field == "disease" else country_options)(report), 1.0
    (name, chance), (code, country_chance) = case.picked["disease"], case.picked["country"]
    disease = report.disease_called(name)
    if field == "place":
        return (place_options(report, code), country_chance) if code else None
    if field == "outbreak":
        return outbreak_options(report, disease), chance
    if not disease:
        return None
    if field == "ended":
        return ending_options(report, disease, code), 1.0
    return (host_options if field == "host" else subtype_options)(report, disease), chance


def is_accepted(field: str, value: object, accepted: list, code: str, scorer: IsRight) -> bool:
    if value is None or value in accepted:
        return value in accepted
    if field == "place":
        places = [place_named(name, code) for name in accepted if name]
        return any(value == (place.province or place.name) for place in places if place)
    return field in ("disease", "subtype") and scorer(field, value, [*filter(None, accepted)])


def questions_on(field: str, cases: list[Case], scorer: IsRight) -> Iterator[Question]:
    for case in cases:
        accepted = case.row.answers.get(field)
        if (accepted or field in ("disease", "country")) and (asked := options_for(field, case)):
            code = case.picked.get("country", [None])[0]
            right = [is_accepted(field, o.value, accepted or [], code, scorer) for o in asked[0]]
            yield Question(case, asked[0], right, asked[1])


def weight_of(field: str, row: Row) -> float:
    if field == "outbreak":
        return row.weight * (WHO_OUTBREAK_WEIGHT if is_foregone(field, row) else 1)
    return row.weight * (FICTIONAL_WEIGHT if row.source == "fictional" else 1)


def is_foregone(field: str, row: Row) -> bool:
    """WHO's reports are nearly all of outbreaks, and would make every "yes" look certain."""
    return field == "outbreak" and row.source == "who_georgetown"


def fit(field: str, questions: list[Question]) -> FieldModel:
    lessons = [
        Lesson([option.features for option in q.options], q.right, weight_of(field, q.case.row))
        for q in questions
    ]
    start = [np.zeros(len(lesson.right)) for lesson in lessons]
    return FieldModel(fit_adjustment(lessons, start, PENALTIES[field]), UNCALIBRATED)


def fold_of(question: Question) -> int:
    return zlib.crc32(question.case.row.group.encode()) % FOLDS


def train_field(field: str, questions: list[Question], show_errors: bool) -> FieldModel:
    models = [fit(field, [q for q in questions if fold_of(q) != fold]) for fold in range(FOLDS)]
    outcomes, marks = [], defaultdict(list)
    for question in questions:
        row, pick = question.case.row, models[fold_of(question)].pick(question.options)
        question.case.picked[field] = pick.value, pick.chance
        if field in row.answers and question.case.is_whole:
            was_right = question.accepts(pick.value)
            marks[row.source].append(was_right)
            if not is_foregone(field, row):
                outcomes.append((pick.chance, question.footing, was_right))
            if show_errors and not was_right:
                print(f"  {row.id} {row.title[:70]}: {pick.value} at {pick.chance:.2f}, ", end="")
                print(f"not {row.answers[field][:3]}")
    print_marks(field, marks)
    return replace(fit(field, questions), calibration=fit_calibration(outcomes))


def train(rows: list[Row], scorer: IsRight, errors: list[str]) -> SubjectModel:
    cases = list(cases_of(rows))
    return {
        field: train_field(field, list(questions_on(field, cases, scorer)), field in errors)
        for field in FIELDS
    }


def score_unseen(rows: list[Row], model: SubjectModel, scorer: IsRight) -> None:
    """Print accuracy by source, and how often picks of each confidence were right."""
    cases = [case for case in cases_of(rows) if case.is_whole]
    bands = defaultdict(list)
    for field in FIELDS:
        marks = defaultdict(list)
        for question in list(questions_on(field, cases, scorer)):
            pick = model[field].pick(question.options, question.footing)
            question.case.picked[field] = pick.value, pick.chance
            if field in question.case.row.answers:
                marks[question.case.row.source].append(was_right := question.accepts(pick.value))
                bands[bisect(BANDS, pick.confidence)].append((pick.confidence, was_right))
        print_marks(f"held out, {field}", marks)
    for _, outcomes in sorted(bands.items()):
        confidence, accuracy = np.mean(outcomes, axis=0)
        print(f"held out, {len(outcomes)} picks: confidence {confidence:.3f}, right {accuracy:.3f}")


def print_marks(label: str, marks: dict[str, list[bool]]) -> None:
    print(label, *(f"{name} {np.mean(m):.3f} of {len(m)}" for name, m in marks.items()), sep="; ")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("scorers", type=Path, help="its events.py says which names are one disease")
    parser.add_argument("--hold-out", action="store_true")
    parser.add_argument("--score", action="store_true", help="score the rows that were left out")
    parser.add_argument("--to", type=Path, default=WEIGHTS_FILE)
    parser.add_argument("--errors", nargs="*", default=[], metavar="FIELD")
    arguments = parser.parse_args()
    labelled = list(labelled_rows(arguments.data))
    rows = [row for row in labelled if not (arguments.hold_out and row.held_out)]
    scorer = runpy.run_path(str(arguments.scorers / "events.py"))["is_right"]
    model = train(rows, scorer, arguments.errors)
    terms = {field: asdict(field_model) for field, field_model in model.items()}
    arguments.to.write_text(json.dumps(terms, indent=1) + "\n", encoding="utf-8")
    if arguments.hold_out and arguments.score:
        score_unseen([row for row in labelled if row.held_out], model, scorer)


if __name__ == "__main__":
    main()
