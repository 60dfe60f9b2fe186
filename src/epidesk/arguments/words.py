"""Words as the argument models see them."""

import re
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+|\d+(?:[.,·]\d+)*|[%<>=±(;]")


def words_of(text: str) -> list[str]:
    """In lower case, with every whole number as "0" and every other number as "0.0"."""
    return [
        word if not word[0].isdigit() else "0" if word.isdigit() else "0.0"
        for word in _WORD.findall(text.lower())
    ]


def wording(words: list[str]) -> list[str]:
    """Features for the words, their pairs and how they open."""
    pairs = [f"{first} {second}" for first, second in pairwise(["^", *words])]
    return [*words, *pairs, "^ " + " ".join(words[:2])]
