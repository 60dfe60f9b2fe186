"""One ranker for the inbox and for concept search."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from epidesk.errors import EpiDeskError
from epidesk.ranking.arrays import Flags, Floats, Integers, Sparse, count_pairs, sigmoid
from epidesk.ranking.concept import Concept
from epidesk.ranking.context import around
from epidesk.ranking.features import Features
from epidesk.ranking.learning import choose_examples, fit_logistic
from epidesk.ranking.matching import TermHits, match_terms
from epidesk.ranking.model import Model, Weights
from epidesk.ranking.terms import parse_terms

# Before any decision, the weights of the cues: the opening score, the prior, the opening scores
# of near and of far sentences, and the place in the passage.
_FIRST_CUE_WEIGHTS = (1.5, 1.0, 0.2, 0.0, 0.0)
# How freely each kind of feature is learnt, beside the wording at 1.
_CUE_SCALE = 0.2
_TERM_SCALE = 0.3
# Two verdicts each way on a disease outweigh the prior of the gravest against the mildest.
_TAG_SCALE = 1.2
_MEANING_SCALE = 0.4
_BIAS_SCALE = 2.0
# In log-odds: a text with nothing for it, one amid relevant sentences, a prior from 0 to 1.
_FIRST_BIAS = -2.0
_NEIGHBOUR_WEIGHT = 2.0
_PRIOR_RANGE = 6.0


class Ranker:
    """Orders texts by a term list at first, and better with each decision.

    Build one for a topic and keep it until the texts, terms, tags or prior change. It keeps
    nothing from one `fit` to the next, and threads may share it.

    texts: strings, or `Features` prepared from them.
    terms: words and phrases. `*` stands for any letters; a leading `-` or `NOT ` makes an
        exclusion, which sends the texts that hold it to the end.
    tags: for each text, facts to learn from beside its words, such as "disease:cholera".
    prior: for each text, a score from 0 to 1 that orders them before any decision. Decisions
        then raise or lower its weight.
    """

    def __init__(
        self,
        texts: Iterable[str] | Features,
        terms: Iterable[str] | None = None,
        *,
        tags: Sequence[Iterable[str]] | None = None,
        prior: Sequence[float] | None = None,
    ) -> None:
        parsed = parse_terms(() if terms is None else terms)
        self.features = texts if isinstance(texts, Features) else Features.prepare(texts)
        self.tag_names, self.tags = _tag_columns(tags, len(self))
        self.matches = match_terms(self.features, parsed)
        self.concept = Concept(self.features, self.matches)
        self.excluded = np.zeros(len(self), bool)
        for match in self.matches:
            self.excluded[match.texts] |= match.term.excludes
        opening = self.concept.opening
        self.cues = np.zeros((len(self), len(_FIRST_CUE_WEIGHTS)), np.float32)
        self.cues[:, 0] = opening
        self.cues[:, 1] = _prior_cue(prior, len(self))
        if self.features.space.is_running_text:
            self.cues[:, 2] = around(opening, reach=4, fading=0.6)
            self.cues[:, 3] = around(opening, reach=10, fading=0.9)
            self.cues[:, 4] = self.features.space.places

    def __len__(self) -> int:
        return len(self.features)

    def scores(self, labels: Mapping[int, bool]) -> Floats:
        """A number from 0 to 1 for each text, higher first, given {index: is it relevant}."""
        return self.fit(labels).scores

    def fit(self, labels: Mapping[int, bool], weights: Mapping[int, float] | None = None) -> Model:
        """Learn from {index: is it relevant}; none, or one class only, will do.

        A label counts 1 unless `weights` gives it less: about 0.2 suits a weak negative, and 0.3
        a team's decision in a personal topic.
        """
        rows, relevant, trust = self._checked(labels, weights or {})
        space = self.features.space
        learnt = self._learn(rows, relevant, trust) if len(rows) else self._first_weights()
        total = (self.cues @ learnt.cues).astype(np.float64) + learnt.bias
        if len(rows):
            total += space.wording @ learnt.wording
            total += self.concept.closeness @ learnt.terms + self.tags @ learnt.tags
            for meaning, direction in zip(space.meanings, learnt.meanings, strict=True):
                total += meaning.along(direction)
        neighbours = np.zeros(len(self))
        if space.is_running_text and len(rows):
            chances = sigmoid(total)
            chances[rows] += np.minimum(trust, 1) * (relevant - chances[rows])
            neighbours += _NEIGHBOUR_WEIGHT * around(chances, reach=6, fading=0.75)
        return Model(self, learnt, total + neighbours, neighbours)

    def term_hits(self) -> list[TermHits]:
        """For each term, in the list's order, how many texts hold it."""
        return [match.hits() for match in self.matches]

    def _checked(
        self, labels: Mapping[int, bool], weights: Mapping[int, float]
    ) -> tuple[Integers, Flags, Floats]:
        """The labelled rows in order, their labels and their weights."""
        rows = np.sort(self.features.checked(labels))
        given = [labels[row] for row in rows.tolist()]
        for row, label in zip(rows, given, strict=True):
            if label not in (True, False):
                raise EpiDeskError(f"The label of text {row} is {label!r}, not true or false.")
        trust = np.array([weights.get(row, 1) for row in rows.tolist()], float)
        if not ((trust >= 0) & (trust <= 1)).all():
            raise EpiDeskError("The weight of a label is a number from 0 to 1.")
        counted = trust > 0
        return rows[counted], np.array(given, bool)[counted], trust[counted]

    def _first_weights(self) -> Weights:
        space = self.features.space
        return Weights(
            bias=_FIRST_BIAS,
            cues=np.array(_FIRST_CUE_WEIGHTS, np.float32),
            wording=np.zeros(len(space.grams), np.float32),
            terms=np.zeros(len(self.concept.matches), np.float32),
            tags=np.zeros(len(self.tag_names), np.float32),
            meanings=[np.zeros_like(direction) for direction in self.concept.directions],
        )

    def _learn(self, rows: Integers, relevant: Flags, trust: Floats) -> Weights:
        space, first = self.features.space, self._first_weights()
        opening = self.cues @ first.cues + first.bias
        examples = choose_examples(rows, relevant, trust, opening)
        rows = examples.rows
        # Only the words that the examples hold can get a weight, and they are far fewer.
        wording = space.wording[rows]
        held = np.flatnonzero(np.bincount(wording.indices, minlength=len(space.grams)))
        scaled = [
            (1.0, wording[:, held]),
            (_BIAS_SCALE, np.ones((len(rows), 1), np.float32)),
            (_CUE_SCALE, self.cues[rows]),
            (_TERM_SCALE, self.concept.closeness[rows]),
            (_TAG_SCALE, self.tags[rows]),
            *((_MEANING_SCALE, meaning.rows(rows)) for meaning in space.meanings),
        ]
        found = fit_logistic([scale * block for scale, block in scaled], opening[rows], examples)
        words, bias, cues, terms, tags, *meanings = (
            scale * weights for (scale, _), weights in zip(scaled, found, strict=True)
        )
        first.wording[held] = words
        return Weights(
            first.bias + float(bias[0]), first.cues + cues, first.wording, terms, tags, meanings
        )


def _tag_columns(tags: Sequence[Iterable[str]] | None, size: int) -> tuple[list[str], Sparse]:
    if tags is not None and len(tags) != size:
        raise EpiDeskError(f"There are {len(tags)} lists of tags for {size} texts.")
    names: dict[str, int] = {}
    pairs = [
        (row, names.setdefault(tag, len(names)))
        for row, own in enumerate(tags or ())
        for tag in dict.fromkeys([own] if isinstance(own, str) else own)
    ]
    rows, columns = np.array(pairs, np.int32).reshape(-1, 2).T
    return list(names), count_pairs(rows, columns, (size, len(names)))


def _prior_cue(prior: Sequence[float] | None, size: int) -> Floats:
    if prior is None:
        return np.zeros(size)
    values = np.asarray(prior, float)
    if values.shape != (size,) or not ((values >= 0) & (values <= 1)).all():
        raise EpiDeskError(f"A prior is a number from 0 to 1 for each of the {size} texts.")
    return np.asarray(_PRIOR_RANGE * (values - 1 / 3))
