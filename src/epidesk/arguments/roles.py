"""Which statements are claims and which are premises."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from epidesk.arguments.argument import ComponentType
from epidesk.arguments.clauses import Statement, read_statements
from epidesk.arguments.cue_words import KINDS_OF_WORD
from epidesk.arguments.heading_words import SECTIONS
from epidesk.arguments.headings import read_sentences
from epidesk.arguments.linear import Linear, Scores
from epidesk.arguments.sections import SectionModel
from epidesk.arguments.words import wording, words_of

ROLES: tuple[ComponentType | None, ...] = (None, "premise", "claim")
_CHANCE_STEPS = (0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A statement, with what the models know of it."""

    statement: Statement
    words: list[str]
    kinds: frozenset[str]
    # The probability of each of SECTIONS.
    sections: Scores


def read_candidates(text: str, model: SectionModel) -> list[Candidate]:
    sentences = read_sentences(text)
    if not sentences:
        return []
    sections = model.probabilities(text, sentences)
    candidates = []
    for statement in read_statements(text, sentences):
        words = words_of(text[statement.start : statement.end])
        kinds = frozenset(kind for word in words for kind in KINDS_OF_WORD.get(word, ()))
        candidates.append(Candidate(statement, words, kinds, sections[statement.sentence]))
    return candidates


def find_roles(candidates: Sequence[Candidate], model: Linear) -> list[ComponentType | None]:
    return [ROLES[best] for best in model.scores(role_features(candidates)).argmax(axis=1)]


def role_features(candidates: Sequence[Candidate]) -> list[list[str]]:
    # A protocol has a discussion, but no findings to argue from.
    is_plan = sum("will" in candidate.words for candidate in candidates) >= 2
    rows, previous = [], ""
    for candidate in candidates:
        section = SECTIONS[int(np.argmax(candidate.sections))]
        traits = [
            *candidate.kinds,
            f"plan {is_plan}",
            f"after {previous}",
            f"contrasts {candidate.statement.contrasts}",
            f"figures {'0.0' in candidate.words or '%' in candidate.words}",
        ]
        row = ["#always", *_chances(candidate.sections), *wording(candidate.words)]
        row += [f"#{scope} {trait}" for scope in ("any", section) for trait in traits]
        rows.append(row)
        previous = section
    return rows


def _chances(sections: Scores) -> list[str]:
    return [
        f"#{section} over {step}"
        for section, chance in zip(SECTIONS, sections.tolist(), strict=True)
        for step in _CHANCE_STEPS
        if chance > step
    ]
