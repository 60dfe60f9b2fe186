"""The concept-ranking paper's ways to score sentences by a term list, without labels."""

import re
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy import sparse

from epidesk.ranking import Features
from epidesk.ranking.matching import match_terms
from epidesk.ranking.terms import parse_terms
from epidesk.text.tokens import split_words
from epidesk.text.vectors import shipped_vectors, unit_rows


def read_wordnet(folder: Path) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """Each word's synonyms and antonyms, in all its senses, from WordNet's data files."""
    members, opposites = {}, []
    for part, letter in {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}.items():
        for line in (folder / f"data.{part}").read_text("latin-1").splitlines():
            if line.startswith(" "):
                continue
            fields = line.partition("|")[0].split()
            words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
            key = fields[0], letter
            members[key] = [word.partition("(")[0].replace("_", " ").lower() for word in words]
            opposites += [(key, fields[at + 1 : at + 4]) for at, f in enumerate(fields) if f == "!"]
    synonyms, antonyms = {}, {}
    for words in members.values():
        for word in words:
            synonyms.setdefault(word, set()).update(words)
    for key, (offset, letter, places) in opposites:
        other = members[offset, letter.replace("s", "a")][int(places[2:], 16) - 1]
        antonyms.setdefault(members[key][int(places[:2], 16) - 1], set()).add(other)
    return synonyms, antonyms


class TermMethods:
    def __init__(self, texts: list[str], features: Features, terms: list[str]) -> None:
        self.texts, self.features, self.terms = texts, features, terms

    @cached_property
    def hits(self) -> np.ndarray:
        """How often each text holds each term as typed, wildcards included."""
        joined = "\n".join(text.lower() for text in self.texts)
        starts = np.cumsum([len(text.lower()) + 1 for text in self.texts])
        counts = np.zeros((len(self.texts), len(self.terms)))
        for column, term in enumerate(self.terms):
            pattern = re.escape(term.lower()).replace(r"\*", r"\w*")
            places = [match.start() for match in re.finditer(rf"\b{pattern}\b", joined)]
            np.add.at(counts[:, column], np.searchsorted(starts, places, "right"), 1)
        return counts

    def stem_hits(self, terms: list[str]) -> np.ndarray:
        counts = np.zeros((len(self.texts), len(parsed := parse_terms(terms))))
        for column, match in enumerate(match_terms(self.features, parsed)):
            rows = np.searchsorted(self.features.starts, match.places, "right") - 1
            np.add.at(counts[:, column], rows, 1)
        return counts

    def widened(self, *tables: dict[str, set[str]]) -> list[str]:
        found = (table.get(term.lower().rstrip("*"), ()) for table in tables for term in self.terms)
        return sorted({term.lower() for term in self.terms}.union(*found))

    @cached_property
    def likeness(self) -> np.ndarray:
        """The cosine of each word of the texts with each term."""
        vectors = [shipped_vectors(split_words(term)).sum(axis=0) for term in self.terms]
        return unit_rows(self.features.word_vectors) @ unit_rows(np.array(vectors)).T

    def pairs(self, index: int) -> np.ndarray:
        """The cosine of each of a text's words with each term."""
        words = np.unique(self.features.tokens_of(index))
        return self.likeness[words] if len(words) else np.zeros((1, len(self.terms)))

    def closest_words(self) -> np.ndarray:
        return np.array([self.pairs(index).max(axis=0) for index in range(len(self.texts))])

    def kth_closest(self, k: int) -> np.ndarray:
        pairs = (self.pairs(index) for index in range(len(self.texts)))
        return np.array([np.partition(each.ravel(), -k)[-k] for each in pairs])

    def word_movers(self, rows: np.ndarray) -> np.ndarray:
        """Less the word mover's distance from these texts to the whole list."""
        import ot

        distances = (np.sqrt(np.maximum(2 - 2 * self.pairs(row), 0.0)) for row in rows)
        return -np.array([ot.emd2([], [], each.astype(float)) for each in distances])


def by_idf(counts: np.ndarray) -> np.ndarray:
    spread = (counts > 0).sum(axis=0)
    return sparse.csr_array(counts) @ (np.log((len(counts) + 1) / (spread + 1)) + 1)
