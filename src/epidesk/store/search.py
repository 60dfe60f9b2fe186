"""Full-text search."""

import re
from dataclasses import dataclass

from epidesk.errors import EpiDeskError
from epidesk.store.database import Connection

LONGEST_QUERY = 2000
_PIECE = re.compile(r'"([^"]*)"|(\S+)')


@dataclass(frozen=True, slots=True)
class Hit:
    key: int
    id: str
    title: str
    published: str | None
    collection: str
    url: str | None
    snippet: str


def match_expression(query: str) -> str:
    """What someone typed, as an FTS5 query in which their text is only ever text."""
    if len(query) > LONGEST_QUERY:
        raise EpiDeskError(f"A search may be at most {LONGEST_QUERY:,} characters long")
    phrases = []
    for quoted, bare in _PIECE.findall(query):
        if words := re.findall(r"[^\W_]+", quoted or bare):
            phrases.append(f'"{" ".join(words)}"' + "*" * bare.endswith("*"))
    if not phrases:
        raise EpiDeskError("Type a word or a number to search for")
    return " ".join(phrases)


def best(db: Connection, query: str, limit: int) -> list[Hit]:
    rows = db.execute(
        """
        SELECT d.key, d.id, d.title, d.published, d.collection, d.url,
            snippet(search_index, 1, '', '', '…', 24)
        FROM search_index JOIN documents d ON d.key = search_index.rowid
        WHERE search_index MATCH ? ORDER BY rank LIMIT ?
        """,
        (match_expression(query), limit),
    )
    return [Hit(*row) for row in rows]
