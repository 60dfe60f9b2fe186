"""The syntax of a term: a word or phrase, with wildcards, or an exclusion."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from epidesk.errors import EpiDeskError
from epidesk.text.tokens import fold, word_spans

MOST_TERMS = 2000
MOST_WORDS = 30
_EXCLUSION = re.compile(r"[-–−!]\s*|NOT\s+")


@dataclass(frozen=True, slots=True)
class Term:
    """`words` are folded and may hold `*`. There are none if the term has no letter or digit."""

    text: str
    words: tuple[str, ...]
    excludes: bool


def parse_terms(lines: Iterable[str]) -> list[Term]:
    """The terms, without blank lines. One that is typed twice is kept once."""
    if isinstance(lines, str):
        raise EpiDeskError("Give the terms as a list, not as one string.")
    texts = list(dict.fromkeys(line.strip() for line in lines if line.strip()))
    if len(texts) > MOST_TERMS:
        raise EpiDeskError(f"The list has {len(texts):,} terms; the limit is {MOST_TERMS:,}.")
    return [_parse(text) for text in texts]


def _parse(text: str) -> Term:
    sign = _EXCLUSION.match(text)
    body = text[sign.end() :] if sign else text
    # With a letter in its place, a wildcard stays a part of its word.
    words = [fold(body[start:end]) for start, end in word_spans(body.replace("*", "x"))]
    while words and not words[-1].strip("*"):
        words.pop()
    while words and not words[0].strip("*"):
        words.pop(0)
    if len(words) > MOST_WORDS:
        raise EpiDeskError(
            f"The term “{text[:40]}…” has more than {MOST_WORDS} words. Put each term on a line."
        )
    return Term(text, tuple(words), excludes=sign is not None)
