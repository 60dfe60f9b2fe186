"""The protocol of Nawroth and colleagues, with EpiDesk's model beside their pipelines.

pip install imbalanced-learn
python benchmarks/emerging/protocol.py $DATA [--all]
"""

import argparse
import random
import warnings
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from measuring import abstracts
from paper_features import Search
from paper_pipelines import predictions
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import f1_score, precision_recall_curve
from sklearn.model_selection import StratifiedKFold

from epidesk.desk.emerging_files import vocabulary_of_files
from epidesk.document import Document
from epidesk.terms import Corpus, Vocabulary, term_key
from epidesk.terms.evidence import Evidence
from epidesk.terms.known import natural_order
from epidesk.terms.scoring import gather, score_candidates

# Which candidates a task draws on. The paper takes its phrases from the pivot year's documents.
TASKS = {
    "documents": ("documents", 2),
    "pivot-documents": ("in_last_year", 1),
    "queries": ("in_title", 1),
}
RATIOS = (1, 2, 5, 10, 50, 100)
LOOK_AHEAD_RATIOS = (1, 50)
POSITIVES = 500
# Relative features are learnt at a pivot this much earlier, on the headings taken in since.
YEARS_BACK = 7
UNLISTED = -100.0


@dataclass
class Sample:
    """Phrases in random order, the emerging ones with the year of their heading."""

    emerging: dict[str, int]
    others: list[str]

    def used(self, search: Search, pivot: int) -> "Sample":
        found = [item for item in self.emerging.items() if search.features(item[0], pivot, False)]
        others = [phrase for phrase in self.others if search.features(phrase, pivot, False)]
        return Sample(dict(found[:POSITIVES]), others)

    def at(self, ratio: int) -> tuple[list[str], np.ndarray]:
        """The phrases, and for each the year of its heading or 0."""
        others = self.others[: ratio * len(self.emerging)]
        return [*self.emerging, *others], np.array([*self.emerging.values(), *[0] * len(others)])


def draw(task: str, evidence: Evidence, pivot: int, truth: Vocabulary) -> Sample:
    summary = dict(evidence.earlier).get(pivot, evidence.summary)
    counter, least = TASKS[task]
    wanted = summary[counter] >= least
    phrases = [evidence.lexicon.terms[row] for row in np.flatnonzero(summary.eligible & wanted)]
    chance = random.Random(pivot)
    chance.shuffle(phrases)
    headings = {phrase: truth.heading(phrase) for phrase in phrases}
    if task == "queries":
        named = {entry: natural_order(entry.name) for entry in truth.headings}
    else:
        named = {entry: phrase for phrase, entry in headings.items() if entry}
    later = [(name, e.introduced) for e, name in named.items() if (e.introduced or 0) > pivot]
    chance.shuffle(later)
    others = [phrase for phrase, entry in headings.items() if entry is None]
    return Sample(dict(later), others[: int(1.1 * POSITIVES * max(RATIOS))])


def table(search: Search, phrases: list[str], pivot: int, relative: bool) -> np.ndarray:
    return np.array([search.features(phrase, pivot, relative) for phrase in phrases])


def above_best_threshold(scores: np.ndarray, labels: np.ndarray, test: np.ndarray) -> np.ndarray:
    precision, recall, thresholds = precision_recall_curve(labels, scores)
    f1 = precision * recall / np.maximum(precision + recall, 1e-9)
    return test >= thresholds[np.argmax(f1[:-1])]


def evaluate(
    now: Sample, past: Sample, ratio: int, search: Search, year: int, odds: dict[str, float]
) -> tuple[np.ndarray, dict[str, dict[str, np.ndarray]]]:
    """The years of the headings, and each pipeline's answers from the folds that held them out."""
    phrases, years = now.at(ratio)
    old_phrases, old_years = past.at(ratio)
    absolute, relative = (table(search, phrases, year, kind) for kind in (False, True))
    old = table(search, old_phrases, year - YEARS_BACK, True)
    scores = np.array([odds.get(term_key(phrase), UNLISTED) for phrase in phrases])
    answers: dict = defaultdict(lambda: defaultdict(lambda: np.zeros(len(years), bool)))
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    splits = zip(folds.split(years, years > 0), folds.split(old, old_years > 0), strict=True)
    for (train, test), (old_train, _) in splits:
        for name, said in predictions(absolute[train], years[train] > 0, absolute[test]):
            answers["absolute"][name][test] = said
        for name, said in predictions(old[old_train], old_years[old_train] > 0, relative[test]):
            answers["relative"][name][test] = said
        said = above_best_threshold(scores[train], years[train] > 0, scores[test])
        answers["EpiDesk"]["model"][test] = said
    return years, answers


def report(title: str, ratio: int, years: np.ndarray, answers: dict, year: int, full: bool) -> None:
    print(f"{title} 1:{ratio} ({(years > 0).sum()} and {(years == 0).sum()})")
    for kind, pipelines in answers.items():
        f1 = {name: f1_score(years > 0, said) for name, said in pipelines.items()}
        best = max(f1, key=f1.get)
        print(f"  {kind}: F1 {f1[best]:.2f} ({best}), mean {np.mean(list(f1.values())):.2f}")
        if full:
            print("    " + ", ".join(f"{name} {value:.2f}" for name, value in f1.items()))
        if ratio in LOOK_AHEAD_RATIOS:
            # Each year's terms stand against the other phrases at the same ratio.
            wrong = pipelines[best][years == 0].mean() * ratio
            found = {y - year: pipelines[best][years == y].mean() for y in sorted(set(years) - {0})}
            by_year = (f"{ahead}: {2 * r / (1 + r + wrong):.2f}" for ahead, r in found.items())
            print("    by years ahead: " + ", ".join(by_year), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--as-of", type=int, default=2012)
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=list(TASKS))
    parser.add_argument("--ratios", type=int, nargs="+", default=RATIOS)
    parser.add_argument("--all", action="store_true", help="show every pipeline's F1")
    given = parser.parse_args()
    literature = given.data / "literature"
    warnings.simplefilter("ignore", ConvergenceWarning)
    year, past = given.as_of, given.as_of - YEARS_BACK
    rows, mesh = abstracts(literature, year), vocabulary_of_files([literature / "mesh.tsv.gz"])
    documents = (Document(row["id"], row["title"], row["text"], row["published"]) for row in rows)
    with Corpus.from_documents(documents) as corpus:
        evidence = gather(corpus, mesh.as_of(year), year)
    scores = score_candidates(evidence, year, {}, favour_new=True)
    odds = {key: scores.log_odds[row] for key, row in evidence.lexicon.row_of.items()}

    samples = {
        task: (draw(task, evidence, year, mesh), draw(task, evidence, past, mesh.as_of(year)))
        for task in given.tasks
    }
    drawn = [sample for pair in samples.values() for sample in pair]
    search = Search(rows, {phrase for s in drawn for phrase in (*s.emerging, *s.others)})
    for task, (now, then) in samples.items():
        now, then = now.used(search, year), then.used(search, past)
        for ratio in given.ratios:
            report(task, ratio, *evaluate(now, then, ratio, search, year, odds), year, given.all)


if __name__ == "__main__":
    main()
