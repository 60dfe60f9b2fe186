"""Why a term ranks where it does, in words."""

from collections.abc import Mapping
from typing import NamedTuple

_MOST_REASONS = 4
_LEAST_WEIGHT = 0.1

# For each group of features: what it says for a term, and against it.
_WORDING = {
    "use": ("It is used in enough documents", "The number of its documents is untypical"),
    "growth": ("Its use is recent or rising", "Its use is old, or has not lasted"),
    "focus": ("Documents dwell on it", "Documents mention it in passing"),
    "titles": ("It is used in titles as a heading is", "Its use in titles is unlike a heading's"),
    "acronym": ("Authors define or abbreviate it", "Its definitions are untypical of a heading"),
    "called_new": ("It stands near words such as 'novel'", "Words such as 'novel' do not mark it"),
    "dose": ("It is given in doses", "Its use with doses is untypical of a heading"),
    "whole": ("It is used as a phrase of its own", "It is often part of a longer phrase"),
    "context": ("Sentences use it like a heading", "Sentences do not use it like a heading"),
    "form": ("It is spelt and built like a heading", "It is not built like a heading"),
    "parts": ("It means more than its words", "It adds little to its words"),
    "familiar": ("Its words fit a gap in the vocabulary", "Its words fit the vocabulary poorly"),
    "decisions": ("It is like the acknowledged terms", "It is like the rejected terms"),
}


class Reason(NamedTuple):
    # A short name that does not change, such as "growth" or "titles".
    kind: str
    text: str
    # What it adds to the term's log odds, beside an ordinary phrase. Negative if it speaks against.
    weight: float


def reasons_from(weights: Mapping[str, float]) -> tuple[Reason, ...]:
    """The weightiest few, those in favour first."""
    strongest = sorted(weights, key=lambda kind: -abs(weights[kind]))[:_MOST_REASONS]
    return tuple(
        Reason(kind, _WORDING[kind][weights[kind] < 0], round(weights[kind], 2))
        for kind in sorted(strongest, key=lambda kind: -weights[kind])
        if abs(weights[kind]) >= _LEAST_WEIGHT
    )
