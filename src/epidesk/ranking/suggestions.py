"""Terms that a topic's list may lack."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Literal

import numpy as np

from epidesk.ranking.arrays import Integers, largest
from epidesk.ranking.features import Features
from epidesk.ranking.matching import match_terms
from epidesk.ranking.ranker import Ranker
from epidesk.ranking.terms import Term

_LEAST_LIKENESS = 0.45
# How many times more often than the others the accepted texts must hold a word or pair.
_LEAST_LIFT = 2
_MOST_CANDIDATES = 1000


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A term to add, how many texts hold it, and why it is offered, in words for the user."""

    term: str
    hits: int
    source: Literal["vectors", "accepted"]
    why: str


Candidate = tuple[tuple[int, ...], Literal["vectors", "accepted"], str]  # stems, source, why


def suggest_terms(ranker: Ranker, labels: Mapping[int, bool], limit: int = 20) -> list[Suggestion]:
    """At most `limit` terms: near the listed ones in meaning, or typical of accepted texts."""
    features = ranker.features
    accepted = features.checked(index for index, label in labels.items() if label)
    # For each word of each term, the stems that it matches. A suggestion joins the list.
    listed = [
        [set(features.word_stems[forms].tolist()) for forms in match.forms]
        for match in ranker.matches
    ]

    def unlisted(candidates: Iterator[Candidate]) -> Iterator[tuple[Term, Candidate]]:
        for candidate in candidates:
            stems = candidate[0]
            if any(_covers(term, stems) for term in listed):
                continue
            words = tuple(_usual_form(features, stem) for stem in stems)
            if all(map(_is_telling, words)):
                listed.append([{stem} for stem in stems])
                yield Term(" ".join(words), words, excludes=False), candidate

    by_turns = zip_longest(unlisted(_typical(features, accepted)), unlisted(_near(ranker)))
    chosen = list(islice(filter(None, chain.from_iterable(by_turns)), max(limit, 0)))
    matches = match_terms(features, [term for term, _ in chosen])
    return [
        Suggestion(term.text, len(match.texts), source, why)
        for (term, (_, source, why)), match in zip(chosen, matches, strict=True)
    ]


def _typical(features: Features, accepted: Integers) -> Iterator[Candidate]:
    """Words and pairs by how much more often the accepted texts hold them than the others."""
    space = features.space
    inside = np.bincount(space.wording[accepted].indices, minlength=len(space.grams))
    held = np.flatnonzero(inside > 1)
    outside = np.bincount(space.wording.indices, minlength=len(space.grams))[held] - inside[held]
    lift = (
        inside[held] / max(len(accepted), 1) * (len(features) - len(accepted) + 1) / (outside + 1)
    )
    held, lift = held[lift >= _LEAST_LIFT], lift[lift >= _LEAST_LIFT]
    for column in held[largest(np.asarray(inside[held] * np.log(lift), float), _MOST_CANDIDATES)]:
        why = f"in {inside[column]} of the {len(accepted)} accepted"
        yield space.stems_of(int(space.grams[column])), "accepted", why


def _near(ranker: Ranker) -> Iterator[Candidate]:
    """Words by their likeness to the terms, most where several terms agree."""
    features, concept = ranker.features, ranker.concept
    support: dict[int, float] = defaultdict(float)
    closest: dict[int, tuple[float, str]] = {}
    for match, near in zip(concept.matches, concept.near, strict=True):
        own = set(features.word_stems[np.concatenate(match.forms)].tolist())
        stems = features.word_stems[near.words].tolist()
        for word, stem, likeness in zip(near.words, stems, near.likeness, strict=True):
            if likeness >= _LEAST_LIKENESS and stem not in own:
                own.add(stem)
                support[stem] += likeness**3 * np.log1p(min(features.space.word_texts[word], 20))
                closest[stem] = max(closest.get(stem, (0, "")), (likeness, match.term.text))
    for stem in sorted(support, key=lambda stem: -support[stem]):
        yield (stem,), "vectors", f"close in meaning to {closest[stem][1]}"


def _covers(term: list[set[int]], stems: tuple[int, ...]) -> bool:
    """Whether the stems are a part of the term, or the term is one of them."""
    if len(term) == 1:
        return not term[0].isdisjoint(stems)
    return any(
        all(stem in forms for stem, forms in zip(stems, term[at:], strict=False))
        for at in range(len(term) - len(stems) + 1)
    )


def _usual_form(features: Features, stem: int) -> str:
    forms = np.flatnonzero(features.word_stems == stem)
    return features.words[int(forms[np.argmax(features.space.word_texts[forms])])]


def _is_telling(word: str) -> bool:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    is_letter = len(word) == 1 and word.isascii()
    return not (is_letter or word.isdigit() or word in ENGLISH_STOP_WORDS)
