"""One ranker for the inbox and for concept search."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from epidesk.ranking.arrays import Floats, count_pairs, sigmoid
from epidesk.ranking.features import Features
from epidesk.ranking.matching import Matches, TermHits
from epidesk.ranking.model import Model
from epidesk.ranking.terms import parse_terms


class Ranker:
    """Orders texts by a term list at first, and better with each decision.

    Build one for a topic and keep it until the texts, terms, tags or prior change. It keeps
    nothing from one `fit` to the next, and threads may share it.

    texts: strings, or `Features` prepared from them.
    terms: words and phrases. `*` stands for any letters; a leading `-` or `NOT ` makes an
        exclusion, which sends the texts that hold it to the end.
    tags: for each text, facts to learn from beside its words, such as "disease:cholera".
    prior: for each text, a score from 0 to 1 that orders them before any decision and fades
        as decisions come.
    """

    def __init__(
        self,
        texts: Iterable[str] | Features,
        terms: Iterable[str] | None = None,
        *,
        tags: Sequence[Iterable[str]] | None = None,
        prior: Sequence[float] | None = None,
    ) -> None:
        self.features = texts if isinstance(texts, Features) else Features.prepare(texts)
        self.matches = Matches(self.features, parse_terms(terms or ()))
        names: dict[str, int] = {}
        pairs = [
            (i, names.setdefault(t, len(names))) for i, ts in enumerate(tags or ()) for t in ts
        ]
        rows, columns = np.array(pairs, np.int32).reshape(-1, 2).T
        self.tags = count_pairs(rows, columns, (len(self), len(names)))
        self.tag_names = list(names)
        self.prior = np.zeros(len(self)) if prior is None else 4 * np.asarray(prior) - 2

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
        rows = self.features.checked(labels)
        signs = np.array([(1 if labels[i] else -1) * (weights or {}).get(i, 1.0) for i in labels])
        for side in (signs > 0, signs < 0):
            signs[side] /= max(1, abs(signs[side].sum()))
        wording = self.features.space.wording[rows].T @ signs * 8
        tags = self.tags[rows].T @ signs
        terms = np.array([-20.0 if term.excludes else 1.0 for term in self.matches.terms])
        total = self.features.space.wording @ wording + self.tags @ tags
        total += self.matches.columns @ terms + self.prior / (1 + len(rows) / 20)
        return Model(sigmoid(total), self, wording, tags)

    def term_hits(self) -> list[TermHits]:
        """For each term, in the list's order, how many texts hold it."""
        return self.matches.hits()
