"""Asking the full-text index. Long lists of keys come as one string, which is far quicker."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from epidesk.store.database import Connection, to_json

Keys = NDArray[np.int64]
Span = tuple[int, int]

_TITLE_WEIGHT = 4
_SCORE_UNITS = 1e12
# Unicode keeps these two out of all text, for uses such as this.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_MARKER = re.compile(f"[{_OPEN}{_CLOSE}]")


@dataclass(frozen=True, slots=True)
class Matched:
    text: str
    spans: list[Span]


@dataclass(frozen=True, slots=True)
class Found:
    key: int
    id: str
    published: str | None
    collection: str
    source: str | None
    url: str | None
    copies: int
    title: Matched
    text: Matched


def to_keys(joined: str | None) -> Keys:
    return np.fromstring(joined or "", np.int64, sep=",")


def matches(db: Connection, expression: str) -> Keys:
    query = "SELECT group_concat(rowid) FROM search_index WHERE search_index MATCH ?"
    return to_keys(db.execute(query, (expression,)).fetchone()[0])


def scores(db: Connection, expression: str, size: int) -> NDArray[np.float64]:
    """BM25 by key, as a share of the best; 0 for what does not match."""
    keys, units = db.execute(
        f"""
        SELECT group_concat(key), group_concat(CAST(score * {-_SCORE_UNITS} AS INTEGER)) FROM (
            SELECT rowid AS key, bm25(search_index, {_TITLE_WEIGHT}, 1) AS score
            FROM search_index WHERE search_index MATCH ? LIMIT -1 OFFSET 0
        )
        """,
        (expression,),
    ).fetchone()
    by_key = np.zeros(size)
    by_key[to_keys(keys)] = to_keys(units)
    return by_key / float(by_key.max(initial=1))


def found(db: Connection, expression: str, keys: Sequence[int]) -> list[Found]:
    """These matching documents, in this order, with where they match."""
    rows = db.execute(
        """
        SELECT d.key, d.id, d.published, d.collection, d.source, d.url,
            (SELECT count(*) FROM documents WHERE copy_of = d.key AND NOT withdrawn),
            highlight(search_index, 0, ?1, ?2), highlight(search_index, 1, ?1, ?2)
        FROM search_index CROSS JOIN documents d ON d.key = search_index.rowid
        WHERE search_index MATCH ?3 AND +search_index.rowid IN (SELECT value FROM json_each(?4))
        """,
        (_OPEN, _CLOSE, expression, to_json(list(keys))),
    )
    by_key = {
        key: Found(key, given_id, day, collection, source, url, copies, *map(_matched, parts))
        for key, given_id, day, collection, source, url, copies, *parts in rows
    }
    return [by_key[key] for key in keys]


def _matched(marked: str | None) -> Matched:
    pieces = _MARKER.split(marked or "")
    ends = list(accumulate(map(len, pieces)))
    return Matched("".join(pieces), list(zip(ends[::2], ends[1::2], strict=False)))
