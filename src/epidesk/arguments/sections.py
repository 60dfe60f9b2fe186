"""How likely each sentence is to be background, method, result or conclusion."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from epidesk.arguments.heading_words import SECTIONS
from epidesk.arguments.headings import Sentence
from epidesk.arguments.linear import Linear, Scores, normalised, stored
from epidesk.arguments.words import wording, words_of

# The odds left to a section that the heading does not name.
AGAINST_HEADING = 1e-5


@dataclass(frozen=True)
class SectionModel:
    words: Linear
    # By `kinds_of_gap`: how much likelier than usual each section is after each other one.
    transitions: dict[str, Scores]

    def probabilities(self, text: str, sentences: Sequence[Sentence]) -> Scores:
        """A row for each sentence and a column for each of SECTIONS."""
        alone = self.words.probabilities(section_features(text, sentences))
        steps = [self.transitions[kind] for kind in kinds_of_gap(text, sentences)]
        return _in_sequence(alone * _allowed_by_headings(sentences), steps)


@cache
def shipped_sections() -> SectionModel:
    transitions = {kind: np.array(odds) for kind, odds in stored("transitions").items()}
    return SectionModel(Linear(stored("sections")), transitions)


def section_features(text: str, sentences: Sequence[Sentence]) -> list[list[str]]:
    rows, count = [], len(sentences)
    for index, sentence in enumerate(sentences):
        words = words_of(text[sentence.start : sentence.end])
        numbers = words.count("0") + words.count("0.0")
        rows.append(
            [
                *wording(words),
                "#always",
                f"#first {min(index, 5)}",
                f"#last {min(count - 1 - index, 6)}",
                f"#tenth {10 * index // count}",
                f"#numbers {min(numbers.bit_length(), 4)}",
                f"#length {min(len(words) // 8, 6)}",
            ]
        )
    return rows


def kinds_of_gap(text: str, sentences: Sequence[Sentence]) -> list[str]:
    """Abstracts that have lost their headings often keep a line for each section."""
    breaks = sum(sentence.starts_line for sentence in sentences[1:])
    is_wrapped = any("\n" in text[sentence.start : sentence.end] for sentence in sentences)
    lines_tell = 2 <= breaks < 0.8 * (len(sentences) - 1) and not is_wrapped
    within = "within" if lines_tell else "unknown"
    return [
        "between" if sentence.follows_heading or (lines_tell and sentence.starts_line) else within
        for sentence in sentences[1:]
    ]


def _allowed_by_headings(sentences: Sequence[Sentence]) -> Scores:
    allowed = np.ones((len(sentences), len(SECTIONS)))
    # With no heading for results, those stand under some other heading.
    has_results = any("results" in sentence.sections for sentence in sentences)
    for row, sentence in zip(allowed, sentences, strict=True):
        is_late = not sentence.sections.isdisjoint(("conclusions", "other"))
        if sentence.sections and (has_results or is_late or sentence.follows_heading):
            row[[section not in sentence.sections for section in SECTIONS]] = AGAINST_HEADING
    return allowed


def _in_sequence(alone: Scores, steps: Sequence[Scores]) -> Scores:
    """The forward-backward algorithm."""
    forward, backward = alone.copy(), np.ones_like(alone)
    for index, step in enumerate(steps):
        forward[index + 1] = normalised(forward[index] @ step * alone[index + 1])
    for index in reversed(range(len(steps))):
        backward[index] = normalised(steps[index] @ (backward[index + 1] * alone[index + 1]))
    return normalised(forward * backward)
