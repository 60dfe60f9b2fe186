"""Filing the counts of acronyms under the terms that they stand for."""

from collections import Counter, defaultdict

import numpy as np

from epidesk.terms.keys import hashes
from epidesk.terms.phrases import ACRONYM
from epidesk.terms.rows import Counts
from epidesk.terms.tokens import Mask

# One meaning must have this share of an acronym's definitions to be given its undefined uses.
_DOMINANT = 0.7


def are_acronyms(counts: Counts) -> Mask:
    found = [
        "\t" in label or (" " not in label and ACRONYM.fullmatch(label) is not None)
        for label in counts.labels.tolist()
    ]
    return np.array(found, bool)


def resolve(counts: Counts) -> Counts:
    """Takes all the rows of some acronyms, and gives them the keys of their long forms.

    A document that defines an acronym already counts for the long form: its row stays only to
    name the acronym, with a tab after it. Other uses go to the dominant meaning from the year of
    its first definition on, and are dropped if there is none. An acronym that is never defined is
    a term of its own.
    """
    meanings: defaultdict[int, Counter[str]] = defaultdict(Counter)
    since: dict[tuple[int, str], int] = {}
    keys, years = counts.keys.tolist(), counts.years.tolist()
    expansions = [label.partition("\t")[2] for label in counts.labels.tolist()]
    for key, year, meaning, documents in zip(
        keys, years, expansions, counts.documents.tolist(), strict=True
    ):
        if meaning:
            meanings[key][meaning] += documents
            since[key, meaning] = min(year, since.get((key, meaning), year))
    dominant = {
        key: meaning
        for key, tally in meanings.items()
        for meaning, documents in tally.items()
        if documents >= _DOMINANT * tally.total()
    }

    defined = np.array([bool(meaning) for meaning in expansions], bool)
    for row in np.flatnonzero(~defined).tolist():
        meaning = dominant.get(keys[row], "")
        if meaning and years[row] >= since[keys[row], meaning]:
            expansions[row] = meaning
    moved = np.array([bool(meaning) for meaning in expansions], bool)
    labels = counts.labels.copy()
    labels[moved] = [label.partition("\t")[0] + "\t" for label in labels[moved]]
    resolved = Counts(
        np.where(moved, hashes(expansions), counts.keys),
        counts.periods,
        labels,
        np.where(defined[:, None], 0, counts.values),
    )
    return resolved[moved | np.array([key not in meanings for key in keys], bool)]
