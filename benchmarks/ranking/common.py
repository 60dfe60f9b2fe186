"""What the ranking benchmarks share: the sets, a simulated review, and ASReview as a ranker."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.model_selection import StratifiedGroupKFold


@dataclass
class Task:
    name: str
    texts: list[str]
    truth: np.ndarray
    groups: list[str]
    terms: list[str]

    def folds(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """The scorer's own five folds."""
        splitter = StratifiedGroupKFold(5, shuffle=True, random_state=0)
        return list(splitter.split(self.truth, self.truth, self.groups))


def read_rows(path: Path) -> list[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def concepts(data: Path) -> Iterator[Task]:
    for path in sorted(data.glob("ranking/terms/*.txt")):
        corpus, concept = path.stem.split("--")
        rows = read_rows(data / "ranking" / "sentences" / f"{corpus}.jsonl.gz")
        yield Task(
            path.stem,
            [row["text"] for row in rows],
            np.array([concept in row["labels"] for row in rows]),
            [row["doc"] for row in rows],
            [line for line in path.read_text("utf-8").splitlines() if line.strip()],
        )


def document_sets(data: Path, kind: str) -> Iterator[Task]:
    for path in sorted(data.glob(f"ranking/{kind}/*.jsonl.gz")):
        rows = read_rows(path)
        texts = [f"{row['title']}\n\n{row['text']}" for row in rows]
        truth = np.array([bool(row["label"]) for row in rows])
        yield Task(path.name.split(".")[0], texts, truth, [text[:60] for text in texts], [])


def sampled(rows: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """The relevant rows and at most 1,000 of the others, for a slow method to learn from."""
    others = np.random.default_rng(0).permutation(rows[~truth[rows]])
    return np.concatenate([rows[truth[rows]], others[:1000]])


def ap_and_auc(truth: np.ndarray, scores: np.ndarray) -> tuple[float, float]:
    return average_precision_score(truth, scores), roc_auc_score(truth, scores)


def read_next(ranker, truth: np.ndarray, labels: dict[int, bool], count: int) -> None:
    """Judge the `count` best unread texts."""
    scores = np.array(ranker.scores(labels), dtype=float)
    scores[list(labels)] = -np.inf
    for index in np.argsort(-scores, kind="stable")[: min(count, len(truth) - len(labels))]:
        labels[int(index)] = bool(truth[index])


class ASReviewRanker:
    """ASReview's default model behind the interface of `epidesk.Ranker`. It takes no terms."""

    def __init__(self, texts: list[str]) -> None:
        import pandas as pd
        from asreview import ActiveLearningCycle
        from asreview.models.models import get_ai_config

        self.cycle = ActiveLearningCycle.from_meta(get_ai_config()["value"])
        self.matrix = self.cycle.transform(pd.DataFrame({"title": "", "abstract": texts}))

    def scores(self, labels: dict[int, bool]) -> np.ndarray:
        self.cycle.fit(self.matrix[list(labels)], np.array(list(labels.values()), int))
        scores = np.empty(self.matrix.shape[0])
        scores[self.cycle.rank(self.matrix)] = -np.arange(len(scores))
        return scores
