"""What the inbox is ordered by, and the scores that it gives the event table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from epidesk.store.database import Connection, to_json

# Scores are shown to two places. Rounding saves rewriting those that have hardly moved.
_PLACES = 4


class Sighting(NamedTuple):
    document: int
    # The date of publication, as exact as it is known, or else the day of adding.
    day: str
    disease: str | None
    host: str | None
    country: str | None
    cases: int | None
    cases_kind: str | None
    ended: bool


def sightings(db: Connection) -> list[Sighting]:
    """Every shown event, oldest first, and a report's key event before its others."""
    query = """
        SELECT document, coalesce(d.published, substr(d.added, 1, 10)) AS day,
            disease, host, country, cases, cases_kind, json_extract(event, '$.ended')
        FROM events e JOIN documents d ON d.key = e.document
        WHERE state = 'shown' ORDER BY day, document, position
    """
    return [Sighting(*row) for row in db.execute(query)]


def originals(db: Connection, keys: Sequence[int]) -> list[int]:
    """These documents, with each folded copy replaced by the report that it is folded into."""
    query = """
        SELECT DISTINCT coalesce(copy_of, key) FROM documents
        WHERE key IN (SELECT value FROM json_each(?)) ORDER BY 1
    """
    return [row[0] for row in db.execute(query, (to_json(list(keys)),))]


def reports_beside(db: Connection, keys: Sequence[int]) -> list[int]:
    """The reports from the sources of these documents, and from the period that they span."""
    query = """
        WITH listed AS (
            SELECT source, published FROM documents WHERE key IN (SELECT value FROM json_each(?))
        )
        SELECT key FROM documents
        WHERE read_with IS NOT NULL AND copy_of IS NULL AND NOT withdrawn
            AND source IN (SELECT source FROM listed)
            AND published BETWEEN (SELECT min(published) FROM listed)
                AND (SELECT max(published) FROM listed)
        ORDER BY key
    """
    return [row[0] for row in db.execute(query, (to_json(list(keys)),))]


def changes(db: Connection) -> int:
    """Rises whenever a report or its events change."""
    return int(db.execute("SELECT changes FROM inbox_state").fetchone()[0])


def scored_for(db: Connection) -> str | None:
    state: str | None = db.execute("SELECT scored FROM inbox_state").fetchone()[0]
    return state


def set_scores(db: Connection, scores: Mapping[int, float], state: str) -> None:
    old = dict(map(tuple, db.execute("SELECT document, score FROM relevance")))
    new = {document: round(score, _PLACES) for document, score in scores.items()}
    db.executemany("DELETE FROM relevance WHERE document = ?", zip(old.keys() - new.keys()))
    changed = (pair for pair in new.items() if old.get(pair[0]) != pair[1])
    db.executemany("INSERT OR REPLACE INTO relevance VALUES (?, ?)", changed)
    db.execute("UPDATE inbox_state SET scored = ?", (state,))
