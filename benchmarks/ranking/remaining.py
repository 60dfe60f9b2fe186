"""How far the estimate of what is left is from the truth, in simulated reviews.

A reviewer reads best-first. The estimate is checked when half, 80% and 95% of the relevant texts
have been found, and when twice as many have been read as it took to find 80%.
"""

import argparse
from collections import defaultdict
from itertools import chain, islice
from pathlib import Path

import numpy as np
from common import Task, concepts, document_sets, read_next

from epidesk.ranking import Ranker, estimate_remaining


def checkpoints(labels: dict[int, bool], total: int) -> dict[str, int]:
    """How many texts had been read at each checkpoint."""
    finds = np.cumsum(list(labels.values()))
    read = {f"{p}% found": int(np.searchsorted(finds, p / 100 * total)) + 1 for p in (50, 80, 95)}
    return read | {"twice the reading for 80%": 2 * read["80% found"]}


def review(task: Task, ranker: Ranker) -> dict[int, bool]:
    labels: dict[int, bool] = {}
    if not task.terms:
        random = np.random.default_rng(0)
        labels = {int(random.choice(np.flatnonzero(task.truth == k))): k for k in (True, False)}
    while len(labels) < min(max(checkpoints(labels, task.truth.sum()).values()), len(ranker)):
        read_next(ranker, task.truth, labels, max(5, len(labels) // 10))
    return labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    results = defaultdict(list)
    for task in chain(
        concepts(data), *(document_sets(data, kind) for kind in ("screening", "news"))
    ):
        ranker, total = Ranker(task.texts, task.terms), task.truth.sum()
        labels = review(task, ranker)
        for name, read in checkpoints(labels, total).items():
            guess = estimate_remaining(ranker, dict(islice(labels.items(), read)))
            if guess.estimate is not None:
                results[name].append(
                    (guess.found, total - guess.found, guess.estimate, guess.low, guess.high)
                )
    print(
        "| Checkpoint | Estimates | Median left | Median factor off "
        "| Recall error, points | In range | Above range |"
    )
    for name, rows in results.items():
        found, left, estimate, low, high = np.array(rows).T
        factor = np.exp(np.median(abs(np.log((estimate + 1) / (left + 1)))))
        recall_error = 100 * abs(found / (found + estimate) - found / (found + left)).mean()
        print(
            f"| {name} | {len(rows)} | {np.median(left):.0f} | {factor:.1f} | {recall_error:.1f} "
            f"| {((low <= left) & (left <= high)).sum()} | {(left > high).sum()} |"
        )


if __name__ == "__main__":
    main()
