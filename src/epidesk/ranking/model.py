"""A fitted model: its scores, and the reasons for each."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from epidesk.ranking.arrays import Floats
from epidesk.text.tokens import word_spans

if TYPE_CHECKING:
    from epidesk.ranking.ranker import Ranker

Kind = Literal["term", "near", "exclusion", "word", "tag", "prior", "context"]


@dataclass(frozen=True, slots=True)
class Reason:
    """One part of a score: for the text if `weight` is above 0, against it if below.

    | kind      | label                          | spans                      |
    | term      | the term, as typed             | where it matched           |
    | near      | the term, as typed             | the words close in meaning |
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
    spans: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, eq=False)
class Model:
    """What `Ranker.fit` returns. `scores` has a number from 0 to 1 for each text.

    A score orders texts; it is not a probability.
    """

    scores: Floats
    _ranker: "Ranker"
    _wording: Floats
    _tags: Floats

    def reasons(self, index: int, text: str, words: int = 8) -> list[Reason]:
        """Why text number `index`, which is `text`, has its score; the weightiest reason first.

        Every match of a term is given, and at most `words` words for and as many against.
        """
        features, matches = self._ranker.features, self._ranker.matches
        spans, first = word_spans(text), features.starts[index]
        found = []
        for term, places in zip(matches.terms, matches.places, strict=True):
            here = [p - first for p in places if first <= p < first + len(spans)]
            where = tuple((spans[p][0], spans[p + len(term.words) - 1][1]) for p in here)
            if where:
                kind: Kind = "exclusion" if term.excludes else "term"
                found.append(Reason(kind, term.text, -1.0 if term.excludes else 1.0, where))
        row = features.space.wording[[index]]
        parts = dict(
            zip(features.grams[row.indices], row.data * self._wording[row.indices], strict=True)
        )
        stems = features.word_stems[features.tokens_of(index)]
        for stem in sorted(set(stems), key=lambda stem: -abs(parts[stem]))[:words]:
            where = tuple(span for span, other in zip(spans, stems, strict=True) if other == stem)
            if parts[stem]:
                found.append(Reason("word", text[slice(*where[0])], float(parts[stem]), where))
        for column in self._ranker.tags[[index]].indices:
            if self._tags[column]:
                found.append(
                    Reason("tag", self._ranker.tag_names[column], float(self._tags[column]))
                )
        return sorted(found, key=lambda reason: -abs(reason.weight))
