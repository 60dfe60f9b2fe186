"""Terms that a topic's list may lack."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from epidesk.ranking.ranker import Ranker


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A term to add, how many texts hold it, and why it is offered, in words for the user."""

    term: str
    hits: int
    source: Literal["vectors", "accepted"]
    why: str


def suggest_terms(ranker: Ranker, labels: Mapping[int, bool], limit: int = 20) -> list[Suggestion]:
    """At most `limit` terms: near the listed ones in meaning, or typical of accepted texts."""
    features = ranker.features
    found = {}
    for term in ranker.matches.terms:
        for word in ranker.matches.nearest(term, 4)[0][1:]:
            hits = int(features.space.word_texts[word])
            text = features.words[word]
            found[text] = Suggestion(text, hits, "vectors", f"close in meaning to {term.text}")
    return list(found.values())[:limit]
