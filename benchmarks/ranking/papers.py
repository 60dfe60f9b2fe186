"""Repeat the two papers' comparisons on these sets, as rows of a Markdown table.

Needs `pip install imbalanced-learn pot`, and WordNet 3.0's data files (Debian: wordnet-base).
Every method is scored on the first of the scorer's five folds; those that learn are trained on
the other four, with at most 1,000 irrelevant texts for the slow ones. Figures are means over the
concepts, and over the news sets.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from common import Task, ap_and_auc, concepts, document_sets, sampled
from imblearn.over_sampling import ADASYN
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC
from term_methods import TermMethods, by_idf, read_wordnet

from epidesk.ranking import Features, Ranker
from epidesk.text.vectors import unit_rows

Scored = Iterator[tuple[str, np.ndarray]]

CLASSIFIERS = {
    "Multinomial naive Bayes": MultinomialNB,
    "Complement naive Bayes": ComplementNB,
    "Logistic regression": LogisticRegression,
    "5 nearest neighbours": KNeighborsClassifier,
    "SVM (RBF)": SVC,
    "MLP": lambda: MLPClassifier(max_iter=15, learning_rate_init=0.005, random_state=0),
}
SLOW = ("5 nearest neighbours", "SVM (RBF)", "MLP")
# The MLP's time grows with the number of columns.
MOST_WORDS = 3000


def by_terms(task: Task, features: Features, wordnet, train, test) -> Scored:
    methods = TermMethods(task.texts, features, task.terms)
    synonyms, antonyms = wordnet
    yield "Term hits", methods.hits.sum(axis=1)[test]
    yield "Term hits by TF-IDF", by_idf(methods.hits)[test]
    for name, terms in {
        "Stems by TF-IDF": task.terms,
        "Stems and WordNet synonyms": methods.widened(synonyms),
        "Stems and WordNet antonyms": methods.widened(antonyms),
        "Stems, synonyms and antonyms": methods.widened(synonyms, antonyms),
    }.items():
        yield name, by_idf(methods.stem_hits(terms))[test]
    yield "Word mover's distance", methods.word_movers(test)
    for k in (1, 3, 5):
        yield f"k-th closest word, k = {k}", methods.kth_closest(k)[test]
    closest = methods.closest_words()
    forest = RandomForestClassifier(random_state=0).fit(closest[train], task.truth[train])
    yield "Forest on each term's closest word", forest.predict_proba(closest[test])[:, 1]


def by_classifiers(task: Task, features: Features, train, test) -> Scored:
    vectors = unit_rows(features.space.uses @ features.word_vectors)
    tf_idf = TfidfVectorizer(max_features=MOST_WORDS, dtype=np.float32).fit_transform(task.texts)
    for form, matrix in {"TF-IDF": tf_idf, "mean vectors": vectors}.items():
        plain = {
            slow: (matrix[rows], task.truth[rows])
            for slow, rows in {False: train, True: sampled(train, task.truth)}.items()
        }
        resampled = {slow: balanced(*known) for slow, known in plain.items()}
        for name, make in CLASSIFIERS.items():
            # Naive Bayes takes no negative numbers.
            shift = matrix is vectors and "Bayes" in name
            for suffix, known in {"": plain, ", ADASYN": resampled}.items():
                model = make_pipeline(MinMaxScaler(clip=True), make()) if shift else make()
                model.fit(*known[name in SLOW])
                yield f"{name}, {form}{suffix}", predict(model, matrix[test])


def balanced(inputs, truth: np.ndarray):
    # ADASYN refuses a set so nearly balanced that it would add nothing.
    if truth.mean() > 0.35:
        return inputs, truth
    return ADASYN(random_state=0).fit_resample(inputs, truth)


def predict(model, inputs) -> np.ndarray:
    if hasattr(model, "decision_function"):
        return model.decision_function(inputs)
    return model.predict_proba(inputs)[:, 1]


def every_method(task: Task, wordnet, train, test) -> Scored:
    features = Features.prepare(task.texts)
    if task.terms:
        yield from by_terms(task, features, wordnet, train, test)
    yield from by_classifiers(task, features, train, test)
    yield from by_epidesk(task, features, train, test)


def by_epidesk(task: Task, features: Features, train, test) -> Scored:
    ranker = Ranker(features, task.terms)
    if task.terms:
        yield "EpiDesk, no labels", ranker.scores({})[test]
    for name, rows in {"EpiDesk": train, "EpiDesk, sample": sampled(train, task.truth)}.items():
        yield name, ranker.scores({int(row): bool(task.truth[row]) for row in rows})[test]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("wordnet", type=Path)
    args = parser.parse_args()
    wordnet = read_wordnet(args.wordnet)
    results = defaultdict(lambda: ([], []))
    for column, tasks in enumerate([concepts(args.data), document_sets(args.data, "news")]):
        for task in tasks:
            print(task.name, file=sys.stderr)
            train, test = task.folds()[0]
            for name, scores in every_method(task, wordnet, train, test):
                results[name][column].append(ap_and_auc(task.truth[test], scores))
    for name, columns in results.items():
        cells = ["{:.2f} | {:.3f}".format(*np.mean(c, axis=0)) if c else " | " for c in columns]
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
