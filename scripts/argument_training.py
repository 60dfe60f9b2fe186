"""What the scripts that train the argument models share."""

import gzip
import json
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

ROOT = Path(__file__).parent.parent
WEIGHTS = ROOT / "src/epidesk/arguments/weights"
LABELS = ROOT / "benchmarks/arguments_labels"
LEAST_WEIGHT = 0.02


def read_lines(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def abstracts(data, without_labelled=False):
    """PubMed's abstracts by id. AbstRCT's are left out: its licence is non-commercial."""
    barred = {row["id"] for row in read_lines(data / "literature/arguments.jsonl.gz")}
    if without_labelled:
        barred |= {row["id"] for path in LABELS.glob("*.jsonl") for row in read_lines(path)}
    rows = (row for path in sorted(data.glob("literature/pubmed-*")) for row in read_lines(path))
    return {row["id"]: row["text"] for row in rows if row["id"] not in barred}


def fit_classes(features, labels, strength, least_uses):
    """Logistic regression, as a weight for each feature and class."""
    counter = CountVectorizer(analyzer=list, binary=True, min_df=least_uses, dtype=float)
    model = LogisticRegression(C=strength, fit_intercept=False, max_iter=200)
    model.fit(counter.fit_transform(features), labels)
    return {
        name: weights.round(2).tolist()
        for name, weights in zip(counter.get_feature_names_out(), model.coef_.T, strict=True)
        if abs(weights).max() >= LEAST_WEIGHT
    }


def save(name, value):
    packed = json.dumps(value, separators=(",", ":")).encode()
    (WEIGHTS / f"{name}.json.gz").write_bytes(gzip.compress(packed, mtime=0))
