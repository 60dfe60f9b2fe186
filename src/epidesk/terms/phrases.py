"""Candidate noun phrases: runs of words between stop words and punctuation, and their parts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from epidesk.terms.tokens import Gap, Mask, Places, Tokens, Word

_LONGEST_PART = 4
_LONGEST_WHOLE = 6
_LONGEST_DEFINED = 9
_BRACKETED = re.compile(r" \(([^\W_][\w-]{0,10}[^\W_])[);,]")
ACRONYM = re.compile(r"(?=[^A-Z\s]*[A-Z][^A-Z\s]*[A-Z])[\w-]{2,12}(?:\t.*)?")


class Definition(NamedTuple):
    """The places of the first and last words of "long form (LF)"."""

    long_first: int
    long_last: int
    short_first: int
    short_last: int


class Phrases:
    """Where phrases may begin and end."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        glued_on, glued_back = tokens.precede(Gap.HYPHEN), tokens.follows(Gap.HYPHEN)
        glued, number = glued_on | glued_back, tokens.are(Word.NUMBER)
        # "Vitamin A" and "point-of-care" hold no stop word; "type 2" is a name, "in 2009" is not.
        letter = tokens.are(Word.LETTER_A) & tokens.follows(Gap.SPACE)
        stop = tokens.are(Word.STOP) & ~glued & ~letter
        quantity = number & ~glued & ((tokens.lengths > 2) | ~tokens.follows(Gap.SPACE))
        self._content = ~(stop | quantity | (tokens.are(Word.MEASURE) & ~glued_back))
        joined = tokens.precede(Gap.SPACE | Gap.HYPHEN)
        self._linked = joined & self._content & np.roll(self._content, -1)

        verb = tokens.are(Word.PARTICIPLE) & ~glued
        cut_off = tokens.are(Word.STOP) & ~letter
        counts_something = number & ~(glued_on & ~np.roll(number, -1))
        self._may_start = self._content & ~counts_something & ~(cut_off & glued_back)
        self._may_end = self._content & ~(cut_off & glued_on) & ~(number & glued_on)
        self._word_alone = ~(number | cut_off) & (tokens.lengths > 1)
        self.starts: Mask = ~np.roll(self._linked & ~(counts_something & ~glued), 1)
        amount = number & (tokens.lengths > 1)
        self.ends: Mask = ~self._linked | (np.roll(verb | amount, -1) & ~glued_on)
        self.ends &= ~tokens.precede(Gap.UNFINISHED)

    def spans(self) -> tuple[Places, Places]:
        """The first and last word of every candidate."""
        tokens = self._tokens
        of = tokens.are(Word.OF) & tokens.follows(Gap.SPACE) & tokens.precede(Gap.SPACE)
        first = np.flatnonzero(self._may_start)
        bridges = np.zeros(len(first), np.int64)
        firsts, lasts = [], []
        for length in range(1, _LONGEST_WHOLE + 1):
            last = first + length - 1
            whole = self.starts[first] & self.ends[last]
            short = length <= _LONGEST_PART
            fits = np.where(bridges == 0, whole | short, whole & short & (bridges == 1))
            fits &= self._may_end[last] & (self._word_alone[last] | (length > 1))
            firsts.append(first[fits])
            lasts.append(last[fits])
            goes_on = self._linked[last] | of[last + 1] | (of[last] & self._content[last + 1])
            first, bridges = first[goes_on], (bridges + of[last + 1])[goes_on]
        return np.concatenate(firsts), np.concatenate(lasts)

    def definitions(self) -> Iterator[Definition]:
        tokens = self._tokens
        matches = [m for m in _BRACKETED.finditer(tokens.text) if ACRONYM.fullmatch(m[1])]
        firsts = np.searchsorted(tokens.starts, [match.start(1) for match in matches]).tolist()
        lasts = np.searchsorted(tokens.ends, [match.end(1) for match in matches]).tolist()
        joined = tokens.precede(Gap.SPACE | Gap.HYPHEN)
        for match, short_first, short_last in zip(matches, firsts, lasts, strict=True):
            last = first = short_first - 1
            if tokens.ends[last] != match.start() or not self._content[last]:
                continue
            longest = min(_LONGEST_DEFINED, len(match[1]) + 3)
            while joined[first - 1] and last - first + 1 < longest:
                first -= 1
            window = tokens.text[tokens.starts[first] : match.start()]
            offset = _long_form_start(match[1], window)
            if offset is None or len(window) - offset < len(match[1]) + 3:
                continue
            first += int(
                tokens.starts[first:short_first].searchsorted(tokens.starts[first] + offset)
            )
            if first <= last and self._content[first]:
                yield Definition(first, last, short_first, short_last)


def _long_form_start(acronym: str, window: str) -> int | None:
    """Schwartz and Hearst's rule: match letters from the right, the first at a word's start."""
    letters = [letter for letter in acronym.removesuffix("s").lower() if letter.isalnum()]
    window = window.lower()
    place = len(window)
    for letter in reversed(letters[1:]):
        place = window.rfind(letter, 0, place)
        if place < 0:
            return None
    place = window.rfind(letters[0], 0, place)
    while place > 0 and window[place - 1].isalnum():
        place = window.rfind(letters[0], 0, place)
    return place if place >= 0 else None
