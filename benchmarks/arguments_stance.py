"""Measure stances on the model-labelled claims.

python benchmarks/arguments_stance.py $DATA
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from epidesk.arguments import stance
from epidesk.document import Document
from epidesk.readers import read_path

LABELS = Path(__file__).parent / "arguments_labels"


def summary(pairs):
    """`pairs` holds (label, answer). Grouping a claim that judges nothing counts as wrong."""
    grouped = [(label, answer) for label, answer in pairs if answer]
    judging = [answer for label, answer in pairs if label]
    answers, right = Counter(a for _, a in grouped), Counter(a for b, a in grouped if a == b)
    return {
        "count": len(pairs),
        "share_grouped": round(len(grouped) / len(pairs), 3),
        "accuracy_among_grouped": round(right.total() / len(grouped), 3),
        "share_grouped_of_those_with_a_stance": round(sum(map(bool, judging)) / len(judging), 3),
        "right_by_group": {group: f"{right[group]} of {answers[group]}" for group in answers},
        "reversed": sum({*pair} == {"favourable", "unfavourable"} for pair in grouped),
        "labels": Counter(label or "none" for label, _ in pairs),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--development", action="store_true", help="the rows that rules came from")
    options = parser.parse_args()
    paths = sorted(options.data.glob("literature/pubmed-*"))
    labels = LABELS / f"stances_{'development' if options.development else 'held_out'}.jsonl"
    rows = [json.loads(line) for line in labels.read_text().splitlines()]
    items = (item for path in paths for item in read_path(path))
    texts = {item.id: item.text for item in items if isinstance(item, Document)}
    claims, terms = [], []
    for row in rows:
        claim = texts[row["id"]][row["start"] : row["end"]]
        claims.append((row["stance"], stance(claim)))
        terms += [(t["stance"], stance(claim, (t["start"], t["end"]))) for t in row["terms"]]
    print(json.dumps({"claims": summary(claims), "terms": summary(terms)}, indent=2))


if __name__ == "__main__":
    main()
