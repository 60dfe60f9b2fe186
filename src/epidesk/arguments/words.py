"""Words as the argument models see them."""

import re
from dataclasses import dataclass
from itertools import pairwise

from epidesk.arguments.cue_words import COMMON_WORDS, KINDS_OF_WORD

_WORD = re.compile(r"[^\W\d_]+|\d+(?:[.,·]\d+)*|[%<>=±(;]")
_STEM_LETTERS = 5


@dataclass(frozen=True, slots=True)
class Wording:
    # In lower case, with every whole number as "0" and every other number as "0.0".
    words: list[str]
    # The first two words.
    opening: str
    # The words, their pairs and the opening.
    features: list[str]
    kinds: set[str]
    stems: set[str]


def read_wording(text: str) -> Wording:
    words = [
        word if not word[0].isdigit() else "0" if word.isdigit() else "0.0"
        for word in _WORD.findall(text.lower())
    ]
    distinct = set(words)
    opening = " ".join(["^", *words[:2]])
    return Wording(
        words,
        opening,
        [*distinct, *map(" ".join, pairwise(["^", *words])), opening],
        {kind for word in distinct & KINDS_OF_WORD.keys() for kind in KINDS_OF_WORD[word]},
        {word[:_STEM_LETTERS] for word in distinct - COMMON_WORDS if len(word) > 2},
    )
