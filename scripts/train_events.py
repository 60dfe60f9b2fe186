"""Trains the choosers of cases, deaths, confirmed cases and date.

    python scripts/train_events.py $DATA

Each label says which value is right, not where it stands (distant supervision). Confidences are
calibrated on rows that a chooser has not seen, in folds that keep each year together.
"""

import argparse
import gzip
import json
from collections.abc import Sequence
from pathlib import Path

from train_events_rows import Row, labelled_rows

from epidesk.events.choice.chooser import Chooser
from epidesk.events.choice.fitting import fit_calibration, fit_chooser
from epidesk.events.figures import CHOSEN_FIELDS, WEIGHTS_FILE, Inquiry, Weights

FOLDS = 3


def fit(rows: Sequence[Row], fields: Sequence[str] = CHOSEN_FIELDS) -> Weights:
    weights: Weights = {}
    for field in fields:
        cases = Chooser(weights["cases"]) if weights else None
        outbreaks = [each for row in rows for each in row.outbreaks if field in each.known]
        weights[field] = fit_chooser([o.lesson(field, o.options(field, cases)) for o in outbreaks])
    return weights


def folds(rows: Sequence[Row]) -> list[tuple[list[Row], list[Row]]]:
    """Rows to train on and rows to try. Fictional rows are only trained on."""
    groups = sorted({row.group for row in rows if row.group})
    fold = {group: number % FOLDS for number, group in enumerate(groups)}
    return [
        ([r for r in rows if fold.get(r.group) != k], [r for r in rows if fold.get(r.group) == k])
        for k in range(FOLDS)
    ]


def calibrations(rows: Sequence[Row]) -> dict[str, list[float]]:
    outcomes: dict[str, list[tuple[float, float, bool]]] = {field: [] for field in CHOSEN_FIELDS}
    for seen, unseen in folds(rows):
        choosers = {field: Chooser(weights) for field, weights in fit(seen).items()}
        for outbreak in (each for row in unseen for each in row.outbreaks):
            inquiry = Inquiry(outbreak.study, outbreak.focus)
            cases = choosers["cases"].ranked(inquiry.options("cases", None, None))[0]
            for field, right in outbreak.known.items():
                best = choosers[field].ranked(inquiry.options(field, cases.source, None))[0]
                footing = 1.0 if field == "cases" else cases.chance
                outcomes[field].append((best.chance, footing, best.value in right))
    return {field: fit_calibration(found) for field, found in outcomes.items()}


def train(rows: Sequence[Row]) -> Weights:
    weights = fit(rows)
    for field, curve in calibrations(rows).items():
        weights[field]["calibration"] = curve
    return weights


def save(weights: Weights, path: Path) -> None:
    path.write_bytes(gzip.compress(json.dumps(weights, separators=(",", ":")).encode(), mtime=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    args = parser.parse_args()
    save(train(labelled_rows(args.data, without_held_out=False)), WEIGHTS_FILE)


if __name__ == "__main__":
    main()
