"""The six features of Nawroth and colleagues, from a ranked search for each phrase."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np
from ahocorasick_rs import AhoCorasick

from epidesk.terms.keys import word_keys

# BM25's constants as Solr, the paper's search engine, has them.
K1, B = 1.2, 0.75


def _padded(text: str) -> str:
    return f" {' '.join(word_keys(text))} "


class Search:
    def __init__(self, abstracts: list[dict], phrases: Iterable[str]) -> None:
        self._years = np.array([int(row["published"]) for row in abstracts])
        patterns = sorted(set(map(_padded, phrases)))
        matcher = AhoCorasick(patterns)
        self._hits: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        lengths = []
        for number, row in enumerate(abstracts):
            text = _padded(f"{row['title']} {row['text']}")
            lengths.append(text.count(" "))
            found = Counter(m[0] for m in matcher.find_matches_as_indexes(text, overlapping=True))
            for pattern, times in found.items():
                self._hits[patterns[pattern]].append((number, times))
        self._damping = K1 * (1 - B + B * np.array(lengths) / np.mean(lengths))

    def features(self, phrase: str, pivot: int, relative: bool) -> list[float] | None:
        """Latest, earliest, mean and median year, count, and the best hit's year, if any."""
        documents, times = np.array(self._hits[_padded(phrase)], int).reshape(-1, 2).T
        by_then = self._years[documents] <= pivot
        documents, times = documents[by_then], times[by_then]
        if not len(documents):
            return None
        years = pivot - self._years[documents] if relative else self._years[documents]
        best = np.argmax(times / (times + self._damping[documents]))
        return [years.max(), years.min(), years.mean(), np.median(years), len(years), years[best]]
