"""A fitted model: its scores, and the reasons for each."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from epidesk.errors import EpiDeskError
from epidesk.ranking.arrays import Floats, sigmoid
from epidesk.ranking.matching import Match
from epidesk.text.tokens import split_words, word_spans

if TYPE_CHECKING:
    from epidesk.ranking.ranker import Ranker

Kind = Literal["term", "near", "exclusion", "word", "tag", "prior", "context"]
Span = tuple[int, int]

_LEAST_EXCLUSION = 10.0
# A word less like a term than this is no near term to a reader; it is shown as a plain word.
_LEAST_SHOWN_LIKENESS = 0.5
_LEAST_SHOWN_WEIGHT = 1e-4


@dataclass(frozen=True, slots=True)
class Reason:
    """One part of a score: for the text if `weight` is above 0, against it if below.

    | kind      | label                          | spans                      |
    | term      | the term, as typed             | where it matched           |
    | near      | the term, as typed             | the word closest to it     |
    | exclusion | the exclusion, as typed        | where it matched           |
    | word      | a word of the text             | each use of it             |
    | tag       | the tag                        | none                       |
    | prior     | "order before any decision"    | none                       |
    | context   | "the sentences around it"      | none                       |

    Spans are (start, end) character offsets. Those of different reasons may overlap.
    """

    kind: Kind
    label: str
    weight: float
    spans: tuple[Span, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    """A weight for each column of the ranker's and the space's matrices of the same names."""

    bias: float
    cues: Floats
    wording: Floats
    terms: Floats
    tags: Floats
    meanings: list[Floats]


class Model:
    """What `Ranker.fit` returns. `scores` has a number from 0 to 1 for each text.

    A score orders texts; it is not a probability. Its log-odds are `weights.bias` plus the
    weights of all the text's reasons.
    """

    def __init__(
        self, ranker: "Ranker", weights: Weights, log_odds: Floats, neighbours: Floats
    ) -> None:
        self.weights = weights
        self._ranker = ranker
        self._neighbours = neighbours
        self._exclusion = -_LEAST_EXCLUSION - (float(np.ptp(log_odds)) if len(log_odds) else 0)
        self.scores = sigmoid(log_odds + self._exclusion * ranker.excluded)

    def reasons(self, index: int, text: str, words: int = 8) -> list[Reason]:
        """Why text number `index`, which is `text`, has its score; the weightiest reason first.

        Every match of a term is given, and at most `words` words for and as many against.
        """
        features = self._ranker.features
        tokens = features.tokens_of(int(features.checked([index])[0]))
        if split_words(text) != [features.words[token] for token in tokens]:
            raise EpiDeskError(f"Text {index} has changed since it was prepared.")
        spans = word_spans(text)
        stems: list[int] = features.word_stems[tokens].tolist()
        stem_spans = defaultdict(list)
        for stem, span in zip(stems, spans, strict=True):
            stem_spans[stem].append(span)
        by_stem = self._stem_weights(index)
        found = [*self._exclusions(index, spans), *self._unplaced(index)]
        for reason, faint in self._terms(index, spans):
            if faint is None:
                found.append(reason)
            else:
                by_stem[faint] += reason.weight
        plain = [
            Reason("word", text[slice(*where[0])], by_stem[stem], tuple(where))
            for stem, where in stem_spans.items()
        ]
        plain.sort(key=lambda reason: -abs(reason.weight))
        for sign in (1, -1):
            found += [word for word in plain if sign * word.weight > _LEAST_SHOWN_WEIGHT][:words]
        return sorted(found, key=lambda reason: -abs(reason.weight))

    def _opening_weight(self, index: int) -> float:
        return float(self.weights.cues[0] * self._ranker.concept.damping[index])

    def _stem_weights(self, index: int) -> dict[int, float]:
        """What each stem adds by wording and meaning. The two stems of a pair share its weight."""
        features, concept = self._ranker.features, self._ranker.concept
        space = features.space
        totals: dict[int, float] = defaultdict(float)
        row = space.wording[[index]]
        parts = row.data * self.weights.wording[row.indices]
        for code, part in zip(space.grams[row.indices].tolist(), parts.tolist(), strict=True):
            stems = space.stems_of(code)
            for stem in stems:
                totals[stem] += part / len(stems)
        own = features.word_stems[space.uses[[index]].indices].tolist()
        for meaning, learnt, listed in zip(
            space.meanings, self.weights.meanings, concept.directions, strict=True
        ):
            parts = meaning.parts(index, learnt + self._opening_weight(index) * listed)
            for stem, part in zip(own, parts.tolist(), strict=True):
                totals[stem] += part
        return totals

    def _terms(self, index: int, spans: list[Span]) -> Iterator[tuple[Reason, int | None]]:
        """Each term's part, with the stem of its closest word if that is too faint to show."""
        features, concept = self._ranker.features, self._ranker.concept
        tokens = features.tokens_of(index)
        row = concept.closeness[[index]]
        listed = self._opening_weight(index) * concept.term_parts(index)
        for column, closeness in zip(row.indices, row.data, strict=True):
            match, near = concept.matches[column], concept.near[column].words
            weight = float(listed[column] + closeness * self.weights.terms[column])
            if where := self._matched(match, index, spans):
                yield Reason("term", match.term.text, weight, where), None
                continue
            word = near[np.isin(near, tokens)][0]
            where = tuple(spans[place] for place in np.flatnonzero(tokens == word))
            faint = int(features.word_stems[word]) if closeness < _LEAST_SHOWN_LIKENESS else None
            yield Reason("near", match.term.text, weight, where), faint

    def _exclusions(self, index: int, spans: list[Span]) -> list[Reason]:
        held = {
            match.term.text: where
            for match in self._ranker.matches
            if match.term.excludes and (where := self._matched(match, index, spans))
        }
        return [
            Reason("exclusion", term, self._exclusion / len(held), where)
            for term, where in held.items()
        ]

    def _unplaced(self, index: int) -> list[Reason]:
        """The reasons that lie in no word of the text."""
        ranker = self._ranker
        _, prior, *context = (ranker.cues[index] * self.weights.cues).tolist()
        found = [
            Reason("prior", "order before any decision", prior),
            Reason(
                "context", "the sentences around it", sum(context) + float(self._neighbours[index])
            ),
            *(
                Reason("tag", ranker.tag_names[column], float(self.weights.tags[column]))
                for column in ranker.tags[[index]].indices
            ),
        ]
        return [reason for reason in found if abs(reason.weight) > _LEAST_SHOWN_WEIGHT]

    def _matched(self, match: Match, index: int, spans: list[Span]) -> tuple[Span, ...]:
        starts = self._ranker.features.starts
        first, last = np.searchsorted(match.places, starts[index : index + 2])
        places = match.places[first:last] - starts[index]
        return tuple((spans[at][0], spans[at + len(match.forms) - 1][1]) for at in places)
