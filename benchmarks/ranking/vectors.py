"""From how much text on it pays to train word vectors beside the shipped ones.

Each corpus of sentences is cut into runs. On each run, AP is measured with no labels, and on its
second half after learning from the first. A concept needs three relevant sentences in each half.
"""

import argparse
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np
from common import concepts
from sklearn.metrics import average_precision_score

from epidesk.ranking import Features, Ranker

SIZES = (700, 2000, 6000, 17_000)
MOST_RUNS = 3


@cache
def prepared(texts: tuple[str, ...]) -> tuple[Features, Features]:
    """With the shipped vectors alone, and with both kinds."""
    with patch("epidesk.ranking.features.FEWEST_TO_TRAIN", 1):
        both = Features.prepare(texts)
    return replace(both, stem_vectors=np.zeros_like(both.stem_vectors)), both


def measure(ranker: Ranker, truth: np.ndarray) -> tuple[float, float]:
    half = len(truth) // 2
    learnt = ranker.scores(dict(enumerate(truth[:half])))
    return (
        average_precision_score(truth, ranker.scores({})),
        average_precision_score(truth[half:], learnt[half:]),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    tasks = list(concepts(parser.parse_args().data))
    print("| Sentences | Words | Runs | No labels: shipped | both | Labels: shipped | both |")
    for size in SIZES:
        results, words = [], []
        for task in tasks:
            for start in range(0, len(task.texts) - size, max(size, len(task.texts) // MOST_RUNS)):
                truth = task.truth[start : start + size]
                if min(half.sum() for half in np.split(truth, 2)) >= 3:
                    kinds = prepared(tuple(task.texts[start : start + size]))
                    results.append([measure(Ranker(kind, task.terms), truth) for kind in kinds])
                    words.append(len(kinds[0].tokens))
        cells = " | ".join(f"{ap:.3f}" for ap in np.mean(results, axis=0).T.ravel())
        print(f"| {size:,} | {round(np.mean(words), -3):,.0f} | {len(results)} | {cells} |")


if __name__ == "__main__":
    main()
