"""The list of emerging terms."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from epidesk.errors import EpiDeskError
from epidesk.terms.corpus import Corpus
from epidesk.terms.keys import term_key
from epidesk.terms.known import Vocabulary
from epidesk.terms.model import Basis
from epidesk.terms.reasons import Reason, reasons_from
from epidesk.terms.scoring import gather, score_candidates
from epidesk.terms.usage import Usage, usages_in
from epidesk.vocabulary import Entry


@dataclass(frozen=True, slots=True)
class EmergingTerm:
    key: str
    # From 0 to 1. It orders the list, and is no probability.
    score: float
    usage: Usage
    # The supplementary concept that it names, if any.
    supplementary: Entry | None
    nearest: tuple[Entry, ...]
    reasons: tuple[Reason, ...]

    @property
    def term(self) -> str:
        return self.usage.term

    def as_json(self) -> dict[str, Any]:
        usage = self.usage
        return {
            "term": self.term,
            "score": self.score,
            "key": self.key,
            "variants": usage.variants,
            "acronyms": usage.acronyms,
            "documents": usage.documents,
            "first_use": usage.first_use,
            "by_year": [use._asdict() for use in usage.by_year],
            "by_month": [use._asdict() for use in usage.by_month],
            "supplementary": self.supplementary.id if self.supplementary else None,
            "nearest": [{"id": entry.id, "name": entry.name} for entry in self.nearest],
            "reasons": [reason._asdict() for reason in self.reasons],
        }


@dataclass(frozen=True, slots=True)
class Ranking:
    as_of: int
    # How many dated documents there were by then.
    documents: int
    # What the model learnt from. Its value is a phrase to show.
    basis: Basis
    terms: tuple[EmergingTerm, ...]


def emerging(
    corpus: Corpus,
    vocabulary: Vocabulary,
    as_of: int | None = None,
    limit: int = 100,
    *,
    decisions: Mapping[str, bool] | None = None,
    favour_new: bool = True,
    supplementary: bool = True,
) -> Ranking:
    """The best terms that are no heading, from what was known at the end of the year `as_of`.

    Without `as_of`, everything counts. `decisions` has True for the key of each acknowledged term
    and False for each rejected one; pass only those made by `as_of`. They train the model, and
    their terms are not listed. Without `favour_new`, old words that the vocabulary lacks rank as
    high as new ones. Without `supplementary`, supplementary concepts are left out.
    """
    sizes = corpus.sizes_until(9999 if as_of is None else as_of)
    if not sizes:
        until = "" if as_of is None else f" in or before {as_of}"
        raise EpiDeskError(f"No document has a date{until}, so no term can be followed over time.")
    if as_of is not None:
        vocabulary = vocabulary.as_of(as_of)
    year = max(sizes) // 100 if as_of is None else as_of
    evidence = gather(corpus, vocabulary, max(sizes) // 100)
    if evidence is None:
        return Ranking(year, sum(sizes.values()), Basis.RULES, ())
    scores = score_candidates(evidence, as_of, decisions or {}, favour_new)
    candidates = evidence.lexicon.terms
    wanted = (
        row
        for row in scores.best_first.tolist()
        if supplementary or not vocabulary.supplementary(candidates[row])
    )
    rows = list(islice(wanted, limit))
    names = [candidates[row] for row in rows]
    keys = list(map(term_key, names))
    usages, nearest = usages_in(corpus, keys, year), vocabulary.nearest(names)
    terms = tuple(
        EmergingTerm(
            key=key,
            score=scores.score(row),
            usage=usages[key],
            supplementary=vocabulary.supplementary(usages[key].term),
            nearest=tuple(near),
            reasons=reasons_from(weights),
        )
        for row, key, near, weights in zip(rows, keys, nearest, scores.weights(rows), strict=True)
    )
    return Ranking(year, sum(sizes.values()), scores.model.basis, terms)
