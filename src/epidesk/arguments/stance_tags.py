"""A claim as clauses of tagged words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import translate
from functools import cache, lru_cache

from epidesk.arguments.clauses import without_brackets
from epidesk.arguments.stance_words import TAGGED_WORDS

_WORD = re.compile(r"[^\W_]+|[,;]")
_LONGEST_PHRASE = 3
_LONGEST_WORD = 40
_HYPHENS = ("-", "‐", "‑")
_CONCESSIONS = ("although", "though", "while", "whereas", "despite")


@dataclass(frozen=True, slots=True)
class Token:
    """A word, or a phrase of the word lists."""

    text: str
    start: int
    end: int
    tags: frozenset[str]
    # A hyphen joins it to the next word.
    is_hyphenated: bool


Clause = list[Token]


def read_clauses(text: str) -> list[Clause]:
    """Cut before each "but" or the like, and after an opening "Although …,"."""
    tokens = list(_tokens(text))
    clauses: list[Clause] = [[]]
    for index, token in enumerate(tokens):
        following = tokens[index + 1].text if index + 1 < len(tokens) else ""
        # "A, but not B, lowered it" is one clause.
        is_aside = token.text == "but" and following == "not" and _ends_soon(tokens, index)
        if "turn" in token.tags and not is_aside and token.text != "however":
            clauses.append([])
        clauses[-1].append(token)
        if token.text == "," and clauses[-1][0].text in _CONCESSIONS:
            clauses.append([])
    return [clause for clause in clauses if clause]


def _ends_soon(tokens: list[Token], index: int) -> bool:
    return any(token.text == "," for token in tokens[index + 3 : index + 7])


def _tokens(text: str) -> Iterator[Token]:
    found = list(_WORD.finditer(without_brackets(text)))
    words = [match[0].lower() for match in found]
    index = 0
    while index < len(words):
        length, tags = _longest_entry(words[index : index + _LONGEST_PHRASE])
        phrase = " ".join(words[index : index + length])
        start, end = found[index].start(), found[index + length - 1].end()
        yield Token(phrase, start, end, tags, text.startswith(_HYPHENS, end))
        index += length


def _longest_entry(words: list[str]) -> tuple[int, frozenset[str]]:
    listed = _listed()
    for length in range(len(words), 1, -1):
        phrase = "_".join(words[:length])
        if tags := listed.get(phrase) or listed.get(phrase.removesuffix("s")):
            return length, tags
    return 1, _tags_of_word(words[0][:_LONGEST_WORD])


@lru_cache(maxsize=50_000)
def _tags_of_word(word: str) -> frozenset[str]:
    matched = {tag for tag, pattern in _patterns().items() if pattern.match(word)}
    return _listed().get(word, frozenset()) | matched


@cache
def _listed() -> dict[str, frozenset[str]]:
    tags: dict[str, frozenset[str]] = defaultdict(frozenset)
    for tag, words in TAGGED_WORDS.items():
        for word in words.split():
            tags[word] |= {tag}
    return dict(tags)


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {
        tag: re.compile("|".join(translate(word) for word in words.split() if "*" in word))
        for tag, words in TAGGED_WORDS.items()
        if "*" in words
    }


def has(tokens: Iterable[Token], tag_or_word: str) -> bool:
    return any(tag_or_word in token.tags or token.text == tag_or_word for token in tokens)
