"""The lists of emerging terms, and the documents that hold each term."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import Any, NamedTuple

from epidesk.store.database import Connection, to_json
from epidesk.store.search import any_spelling

TEAM = ""
SUBJECT = "term:"


@dataclass(frozen=True, slots=True)
class StoredList:
    owner: str
    made: str
    inputs: str
    as_of: int | None
    documents: int
    basis: str


class Listing(NamedTuple):
    key: str
    form: str
    rank: int | None
    newcomer: bool
    supplementary: bool
    first_use: str


class Posting(NamedTuple):
    term: int
    document: int
    in_title: bool


def last_decision(db: Connection) -> int:
    """Rises with every decision on terms, and every undoing of one."""
    query = "SELECT coalesce(max(key), 0) FROM decisions WHERE subject GLOB 'term:*'"
    return int(db.execute(query).fetchone()[0])


def get_list(db: Connection, owner: str) -> StoredList | None:
    row = db.execute("SELECT * FROM term_rankings WHERE owner = ?", (owner,)).fetchone()
    return StoredList(*row) if row else None


def save_list(db: Connection, made: StoredList, terms: Iterable[tuple[Listing, object]]) -> None:
    db.execute("DELETE FROM term_rankings WHERE owner = ?", (made.owner,))
    db.execute("INSERT INTO term_rankings VALUES (?, ?, ?, ?, ?, ?)", astuple(made))
    db.executemany(
        "INSERT INTO ranked_terms VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [(made.owner, *listing, to_json(details)) for listing, details in terms],
    )


def listings(db: Connection, owner: str) -> list[Listing]:
    rows = db.execute(
        "SELECT key, form, rank, newcomer, supplementary, first_use FROM ranked_terms"
        " WHERE owner = ? ORDER BY rank NULLS LAST, rowid",
        (owner,),
    )
    return [
        Listing(key, form, rank, bool(newcomer), bool(supplementary), first_use)
        for key, form, rank, newcomer, supplementary, first_use in rows
    ]


def details(db: Connection, owner: str, keys: Sequence[str]) -> dict[str, Any]:
    rows = db.execute(
        "SELECT key, details FROM ranked_terms"
        " WHERE owner = ? AND key IN (SELECT value FROM json_each(?))",
        (owner, to_json(list(keys))),
    )
    return {key: json.loads(text) for key, text in rows}


def follow(db: Connection, forms: Mapping[str, str]) -> None:
    """Keep postings for these terms, given by key, from now on."""
    db.executemany(
        "INSERT INTO terms (key, form) SELECT ?1, ?2"
        " WHERE NOT EXISTS (SELECT 1 FROM terms WHERE key = ?1)",
        forms.items(),
    )


def forget_unlisted(db: Connection, but: Iterable[str]) -> None:
    db.execute(
        "DELETE FROM terms WHERE key NOT IN"
        " (SELECT key FROM ranked_terms UNION SELECT value FROM json_each(?))",
        (to_json(list(but)),),
    )


def followed(db: Connection) -> dict[str, int]:
    return dict(map(tuple, db.execute("SELECT key, id FROM terms")))


def last_followed(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM terms").fetchone()[0])


def unindexed(db: Connection) -> dict[str, str]:
    return dict(map(tuple, db.execute("SELECT key, form FROM terms WHERE NOT indexed")))


def set_indexed(db: Connection, ids: Iterable[int]) -> None:
    db.executemany("UPDATE terms SET indexed = 1 WHERE id = ?", [(term,) for term in ids])


def add_postings(db: Connection, version: int, postings: Iterable[Posting]) -> None:
    """Those found in a version of a document, unless it or the term has since gone."""
    db.executemany(
        "INSERT OR IGNORE INTO term_postings SELECT t.id, c.document, ?3"
        " FROM terms t, counted_documents c WHERE t.id = ?1 AND c.document = ?2 AND c.version = ?4",
        [(*posting, version) for posting in postings],
    )


def remove_postings(db: Connection, documents: Iterable[int]) -> None:
    db.executemany("DELETE FROM term_postings WHERE document = ?", [(key,) for key in documents])


def spelling_any(db: Connection, spellings: Iterable[str]) -> list[tuple[int, int]]:
    """The counted documents, with their versions, that may hold one of these. Oldest first."""
    rows = db.execute(
        """
        SELECT c.document, c.version FROM search_index
        CROSS JOIN counted_documents c ON c.document = search_index.rowid
        CROSS JOIN documents d ON d.key = c.document
        WHERE search_index MATCH ? ORDER BY d.published NULLS LAST, d.key
        """,
        (any_spelling(list(spellings)),),
    )
    return [(document, version) for document, version in rows]


def save_backtest(db: Connection, as_of: int, made: str, inputs: str, result: object) -> None:
    db.execute(
        "INSERT OR REPLACE INTO term_backtests VALUES (?, ?, ?, ?)",
        (as_of, made, inputs, to_json(result)),
    )


def backtests(db: Connection) -> list[tuple[str, str, Any]]:
    """When each was made, from what, and its result. The last made comes first."""
    rows = db.execute("SELECT made, inputs, result FROM term_backtests ORDER BY made DESC")
    return [(made, inputs, json.loads(result)) for made, inputs, result in rows]
