"""Accuracy of extraction on rows that no model was trained or tuned on.

    python benchmarks/events.py $DATA $SCORERS

Trains the subject's model and the choosers without the held-out rows, then scores those rows with
the shared scorer. Also prints how well the confidences hold, and the thesis's choosers.
"""

import argparse
import json
import runpy
import subprocess
import sys
import tempfile
from bisect import bisect
from collections import defaultdict
from pathlib import Path

SCRIPTS = Path(__file__).parents[1] / "scripts"
sys.path.insert(0, str(SCRIPTS))

from events_thesis import thesis_accuracies  # noqa: E402
from train_events import train  # noqa: E402
from train_events_rows import SETS, is_held_out, labelled_rows, read_set, study_report  # noqa: E402

from epidesk.events import Extractor  # noqa: E402
from epidesk.events.figures import CHOSEN_FIELDS  # noqa: E402
from epidesk.events.subject import SubjectModel, load_model  # noqa: E402

BANDS = (0.6, 0.8, 0.95)


def held_out_subject_model(data: Path, scorers: Path) -> SubjectModel:
    with tempfile.TemporaryDirectory() as folder:
        weights = Path(folder) / "subject.json"
        command = [SCRIPTS / "train_subject.py", data, scorers, "--hold-out", "--to", weights]
        subprocess.run([sys.executable, *command], check=True, stdout=subprocess.DEVNULL)
        return load_model(weights)


def print_calibration(judged: list[tuple[float, bool]]) -> None:
    bands = defaultdict(list)
    for confidence, is_right in judged:
        bands[bisect(BANDS, confidence)].append((confidence, is_right))
    for band, marks in sorted(bands.items()):
        stated, right = (sum(column) / len(marks) for column in zip(*marks, strict=True))
        low = (0, *BANDS)[band]
        print(f"confidence from {low}: {len(marks)} values, mean {stated:.2f}, right {right:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scorers", type=Path)
    args = parser.parse_args()
    scorer = runpy.run_path(str(args.scorers / "events.py"))
    model = held_out_subject_model(args.data, args.scorers)
    rows = labelled_rows(args.data, without_held_out=True, model=model)
    extractor = Extractor({"trained": train(rows)}, subject_model=model)
    judged = []
    for name in SETS:
        reports = [report for report in read_set(args.data, name) if is_held_out(report)]
        events = [extractor.extract(r["text"], r["title"], r["published"]) for r in reports]
        predicted = [{"id": r["id"], "events": e} for r, e in zip(reports, events, strict=True)]
        print(name, len(reports), json.dumps(scorer["score"](reports, predicted)))
        tried = [(study_report(r, model), r["gold"]) for r in reports if "cases" in r["gold"]]
        print("  cases by the thesis's choosers:", thesis_accuracies(rows, tried))
        judged += [
            (found[0]["confidence"][field], scorer["is_right"](field, found[0][field], accepted))
            for report, found in zip(reports, events, strict=True)
            for field, accepted in report["gold"].items()
            if found and field in CHOSEN_FIELDS
        ]
    print_calibration(judged)


if __name__ == "__main__":
    main()
