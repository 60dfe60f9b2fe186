"""Statements: sentences, cut where one half qualifies the other ("…, but not in children")."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from epidesk.arguments.headings import Sentence

_CUT = re.compile(
    r"[,;]? (?=but (?!also\b))|, (?=(?:al)?though |yet )| (?=although )|; (?=[a-z])"
    # Not "The rate, however, was lower".
    r"|, (?=however\b(?!,? (?:was|were|is|are|did|ha[sd]|[a-z]+ed)\b))"
)
_CONCESSION = re.compile(r"(?:Although|Though|Even though) ")
_COMMA_BEFORE_SUBJECT = re.compile(
    r", (?=(?:the|this|these|there|it|its|they|we|no|our|a|an|only|patients|further)\b)"
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_VERB = re.compile(r"\b(?:was|were|is|are|had|has|have|did|do|does|may|can|should|[a-z]{3,}ed)\b")
_CONTRAST = re.compile(r"(?:but|although|though|however|yet|nevertheless|nonetheless)\b", re.I)
_LEAST_WORDS = 4


@dataclass(frozen=True, slots=True)
class Statement:
    start: int
    end: int
    # Its sentence's place in the text.
    sentence: int
    # It opens with "but", "although" or the like.
    contrasts: bool


def read_statements(text: str, sentences: Sequence[Sentence]) -> list[Statement]:
    statements = []
    for index, sentence in enumerate(sentences):
        cuts = [sentence.start + cut for cut in _cuts(text[sentence.start : sentence.end])]
        for start, end in pairwise([sentence.start, *cuts, sentence.end]):
            end = start + len(text[start:end].rstrip())
            statements.append(Statement(start, end, index, bool(_CONTRAST.match(text, start))))
    return statements


def _cuts(sentence: str) -> Iterator[int]:
    plain = without_brackets(re.sub(r"\s", " ", sentence))
    matches = list(_CUT.finditer(plain))
    if _CONCESSION.match(plain) and (comma := _COMMA_BEFORE_SUBJECT.search(plain)):
        matches = [comma, *(match for match in matches if match.start() >= comma.end())]
    for before, match, after in zip([None, *matches], matches, [*matches[1:], None], strict=False):
        left = plain[before.end() if before else 0 : match.start()]
        right = plain[match.end() : after.start() if after else None]
        if _is_clause(left) and _can_stand_alone(right):
            yield match.end()


def without_brackets(text: str) -> str:
    for _ in range(2):
        text = _BRACKETS.sub(lambda found: "_" * len(found[0]), text)
    return text


def _is_clause(text: str) -> bool:
    # In "a small but significant fall", "but" joins two adjectives.
    words = text.split()
    return len(words) >= _LEAST_WORDS and not {"a", "an", "equally"} & set(words[-2:])


def _can_stand_alone(text: str) -> bool:
    has_verb = bool(_VERB.search(text))
    return len(text.split()) >= _LEAST_WORDS and (has_verb or bool(_CONTRAST.match(text)))
