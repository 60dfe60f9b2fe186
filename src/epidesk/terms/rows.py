"""Counts of phrases: as plain rows for a store, and as columns for arithmetic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from epidesk.terms.keys import Hashes, hashes, term_key

# Rises when the same documents would give other rows. A store then has to count anew.
COUNTS_VERSION = 2

# The first three count documents; the others count mentions.
COUNTERS = (
    "documents",
    "repeated",  # three or more mentions in the document
    "defined",  # given an acronym
    "mentions",
    "in_title",
    "in_opening",  # the first sentence of the text
    "whole",  # a noun phrase by itself
    "starts_phrase",
    "ends_phrase",
    "capitalised",  # inside a sentence
    "plural",
    "called_new",
    "after_article",
    "after_preposition",
    "after_with",
    "after_using",
    "in_list",
    "before_bracket",
    "before_verb",
    "near_dose",
)
COLUMN = {name: index for index, name in enumerate(COUNTERS)}


class Row(NamedTuple):
    """One line of counts. Its first four fields identify it; `counts` add and subtract.

    The rows of any two sets of documents, added field by field, are the rows of both together. A
    row whose counts are all zero can be deleted. A document counts once for a term, under the
    spelling that it uses first.
    """

    # `term_key(form)`. The rows with the key "" count all documents of their period.
    key: str
    # "2018-06", or "2018" for documents that are dated by year alone.
    period: str
    # The spelling in the text.
    form: str
    # If the documents define `form` as an acronym, the key of what it stands for; else "".
    expansion: str
    # One number for each of COUNTERS.
    counts: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Counts:
    """Rows as columns."""

    keys: Hashes
    # Year * 100 + month, with 0 for an unknown month.
    periods: NDArray[np.int32]
    # The form, then a tab and the expansion if there is one.
    labels: NDArray[np.object_]
    values: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, rows: NDArray[Any] | slice) -> "Counts":
        return Counts(self.keys[rows], self.periods[rows], self.labels[rows], self.values[rows])

    @property
    def years(self) -> NDArray[np.int32]:
        return self.periods // 100

    @property
    def documents(self) -> NDArray[np.int32]:
        return self.values[:, COLUMN["documents"]]

    @classmethod
    def join(cls, parts: Sequence["Counts"]) -> Self:
        parts = parts or [Counts.from_rows([])]
        return cls(
            np.concatenate([part.keys for part in parts]),
            np.concatenate([part.periods for part in parts]),
            np.concatenate([part.labels for part in parts]),
            np.concatenate([part.values for part in parts]),
        )

    @classmethod
    def from_rows(cls, rows: Sequence[Row]) -> Self:
        labels = [f"{row.form}\t{row.expansion}" if row.expansion else row.form for row in rows]
        return cls(
            hashes([row.key for row in rows]),
            np.array([period_number(row.period) for row in rows], np.int32),
            np.array(labels, object),
            np.array([row.counts for row in rows], np.int32).reshape(-1, len(COUNTERS)),
        )

    def rows(self) -> Iterator[Row]:
        columns = self.periods.tolist(), self.labels.tolist(), self.values.tolist()
        for period, label, values in zip(*columns, strict=True):
            form, _, expansion = label.partition("\t")
            yield Row(term_key(form), period_name(period), form, expansion, tuple(values))


def period_number(date: str) -> int:
    return int(date[:4]) * 100 + int(date[5:7] or 0)


def period_name(number: int) -> str:
    year, month = divmod(number, 100)
    return f"{year:04}-{month:02}" if month else f"{year:04}"
