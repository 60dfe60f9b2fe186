"""A batch of documents as arrays with one place for each word."""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import IntFlag, auto
from functools import lru_cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from epidesk.document import Document
from epidesk.terms import word_lists
from epidesk.terms.keys import HASH_BASE, HYPHENS, WORD, hashes, word_key

Mask = NDArray[np.bool_]
Places = NDArray[np.int64]

# A stop word on a line of its own, so that no text can affect how its neighbour is read.
_DIVIDER = "\nnil\n"
_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n")
# Longer strings are sequences, addresses or encoded data.
_LONGEST_WORD = 40


class Word(IntFlag):
    STOP = auto()
    NUMBER = auto()
    MEASURE = auto()
    PARTICIPLE = auto()
    CAPITALISED = auto()
    PLURAL = auto()
    ARTICLE = auto()
    PREPOSITION = auto()
    OF = auto()
    WITH = auto()
    INSTRUMENTAL = auto()
    CONJUNCTION = auto()
    COPULA = auto()
    NOVELTY = auto()
    UNIT = auto()
    LETTER_A = auto()


class Gap(IntFlag):
    SPACE = auto()
    HYPHEN = auto()
    COMMA = auto()
    BRACKET = auto()
    FULL_STOP = auto()
    # The name goes on past a mark, as in "A(2A)".
    UNFINISHED = auto()


_CUES = (
    (Word.STOP, word_lists.STOP_WORDS),
    (Word.ARTICLE, word_lists.ARTICLES),
    (Word.PREPOSITION, word_lists.PREPOSITIONS),
    (Word.OF, {"of"}),
    (Word.WITH, {"with"}),
    (Word.INSTRUMENTAL, word_lists.INSTRUMENTAL),
    (Word.CONJUNCTION, word_lists.CONJUNCTIONS),
    (Word.COPULA, word_lists.COPULAS),
    (Word.NOVELTY, word_lists.NOVELTY),
    (Word.UNIT, word_lists.UNITS),
)


@lru_cache(maxsize=1 << 18)
def _word_kind(word: str) -> int:
    lower = word.lower()
    is_acronym = 1 < len(word) < 4 and word.isupper() and lower not in ("ci", "iu", "or", "and")
    kind = 0
    if lower in word_lists.STOP_WORDS and not is_acronym:
        kind = sum(flag for flag, words in _CUES if lower in words)
    elif lower.endswith(word_lists.ADVERB_ENDINGS) and lower not in word_lists.NOT_ADVERBS:
        kind = Word.STOP.value
    if word[0].isdigit() and not any(map(str.isalpha, word)):
        kind |= Word.NUMBER.value if word.isdigit() else Word.MEASURE.value
    if len(word) > _LONGEST_WORD:
        kind |= Word.MEASURE.value
    if len(word) > 4 and lower.endswith("ed") and not lower.endswith("eed"):
        kind |= Word.PARTICIPLE.value
    if word[0].isupper():
        kind |= Word.CAPITALISED.value | (Word.LETTER_A.value if word == "A" else 0)
    if word.endswith("s") and not lower.endswith(("ss", "us", "is", "'s")):
        kind |= Word.PLURAL.value
    return kind


def _gap_kind(gap: str) -> int:
    if gap == " ":
        return Gap.SPACE
    if gap in HYPHENS or gap in ("'", "’", "."):
        return Gap.HYPHEN
    if gap == "(":
        return Gap.UNFINISHED
    if "\n" in gap or (" " in gap and any(mark in gap for mark in ".?!:")):
        return Gap.FULL_STOP
    return Gap.COMMA if gap == ", " else Gap.BRACKET if gap == " (" else 0


def _tidy(text: str) -> str:
    """One line for each paragraph, with single spaces."""
    paragraphs = _PARAGRAPH_BREAK.split(text.lower() if text.isupper() else text)
    return "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def _numbered(strings: list[str]) -> tuple[list[str], Places]:
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    places = np.fromiter(map(numbers.__getitem__, strings), np.int64, len(strings))
    return list(numbers), places


def _lengths(strings: Sequence[str]) -> Places:
    return np.fromiter(map(len, strings), np.int64, len(strings))


class Tokens:
    """Each document's text comes before its title, whose capitals are a poor guide to spelling."""

    def __init__(self, documents: Sequence[Document]) -> None:
        parts = [_DIVIDER + _tidy(part) for d in documents for part in (d.text, d.title)]
        self.text = "".join(parts) + _DIVIDER
        pieces = WORD.split(self.text)
        words, word_at = _numbered(pieces[1::2])
        gaps, gap_at = _numbered(pieces[2::2])

        lengths = _lengths(words)[word_at]
        strides = lengths + _lengths(gaps)[gap_at]
        self.starts = np.cumsum(strides) - strides + len(pieces[0])
        self.ends = self.starts + lengths
        part_at = np.searchsorted(np.cumsum(_lengths(parts))[:-1], self.starts, "right")
        self.document = part_at // 2
        self.in_title = part_at % 2 == 1

        self._kinds = np.array(list(map(_word_kind, words)), np.int32)[word_at]
        self._gaps = np.array(list(map(_gap_kind, gaps)), np.int8)[gap_at]
        self.sentence = np.cumsum(self.follows(Gap.FULL_STOP))
        divider = np.searchsorted(part_at, np.arange(len(parts)))
        self.in_opening = ~self.in_title & (self.sentence == self.sentence[divider][part_at] + 1)

        keys = list(map(word_key, words))
        self.key_hashes = hashes(keys)[word_at]
        self.key_shifts = (HASH_BASE ** _lengths(keys).astype(np.uint64))[word_at]
        self.word_hashes = hashes(words)[word_at]
        self.gap_hashes = hashes(gaps)[gap_at]
        self.lengths = lengths

    def __len__(self) -> int:
        return len(self.starts)

    def are(self, kind: Word) -> Mask:
        return np.asarray(self._kinds & kind.value != 0)

    def precede(self, gap: Gap) -> Mask:
        return np.asarray(self._gaps & gap.value != 0)

    def follows(self, gap: Gap) -> Mask:
        return np.roll(self.precede(gap), 1)

    def after(self, kind: Word) -> Mask:
        return np.roll(self.are(kind) & self.precede(Gap.SPACE), 1)

    def before(self, kind: Word) -> Mask:
        return np.roll(self.are(kind), -1) & self.precede(Gap.SPACE)

    def near(self, kind: Word, offsets: range) -> Mask:
        """Whether a word of this kind stands at one of these offsets, in the same sentence."""
        cues = np.flatnonzero(self.are(kind))
        found = np.zeros(len(self), bool)
        for offset in offsets:
            places = np.clip(cues - offset, 0, len(self) - 1)
            found[places[self.sentence[places] == self.sentence[cues]]] = True
        return found
