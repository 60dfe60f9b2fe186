"""Asking the full-text index. Long lists of keys come as one string, which is far quicker."""

import numpy as np
from numpy.typing import NDArray

from epidesk.store.database import Connection

Keys = NDArray[np.int64]

_TITLE_WEIGHT = 4
_SCORE_UNITS = 1e12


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
