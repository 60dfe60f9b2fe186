"""Kinds of feature that every field uses. A feature is a name that an option has or lacks."""

from bisect import bisect_right
from collections.abc import Iterable

from epidesk.events.passage import Sentence

_WORDS_AROUND = 6


class Steps:
    """Turns a number into the features "name>=step" for each step that it reaches."""

    def __init__(self, name: str, *steps: float) -> None:
        self._steps = steps
        self._names = [f"{name}>={step}" for step in steps]

    def __call__(self, number: float) -> list[str]:
        return self._names[: bisect_right(self._steps, number)]


def flags(**conditions: object) -> list[str]:
    return [name for name, holds in conditions.items() if holds]


def bag(name: str, cues: Iterable[str]) -> list[str]:
    return [name + cue for cue in dict.fromkeys(cues)]


def neighbours(sentence: Sentence, start: int, stop: int) -> list[str]:
    """The cues right before and after a run of tokens."""
    third, second, first = (sentence.cue(start - step) for step in (3, 2, 1))
    after, later = sentence.cue(stop), sentence.cue(stop + 1)
    return [
        f"-1={first}",
        f"-2={second}",
        f"-21={second} {first}",
        f"-321={third} {second} {first}",
        f"+1={after}",
        f"+2={later}",
        f"+12={after} {later}",
    ]


def wording(sentence: Sentence, position: int) -> list[str]:
    """The very words around a token, by which a desk learns phrases that have no cue."""
    before = [token.word for token in sentence.tokens[max(0, position - _WORDS_AROUND) : position]]
    after = [token.word for token in sentence.tokens[position + 1 : position + _WORDS_AROUND]]
    near = [*bag("word-1=", before[-1:]), *bag("word+1=", after[:1])]
    far = bag("word<", filter(str.isalpha, before)) + bag("word>", filter(str.isalpha, after))
    return [feature for feature in near if feature[7:].isalpha()] + far
