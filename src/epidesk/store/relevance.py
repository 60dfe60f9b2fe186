"""What the inbox is ordered by, and the scores that it gives the event table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from epidesk.store.database import Connection, to_json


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


_SIGHTINGS = """
    SELECT document, coalesce(
        published, (SELECT substr(added, 1, 10) FROM documents WHERE key = e.document)
    ) AS day, disease, host, country, cases, cases_kind, ended
    FROM events e WHERE {} ORDER BY day, document, position
"""
_GIVEN = "SELECT value FROM json_each(:keys)"
_THREADS_OF_GIVEN = f"""
    SELECT disease, country FROM events WHERE document IN ({_GIVEN}) AND +state = 'shown'
"""
_IN_THREADS = """
    (SELECT DISTINCT * FROM ({})) thread CROSS JOIN events o
    ON o.state = 'shown' AND o.disease = thread.disease AND o.country = thread.country
"""


def sightings(db: Connection) -> list[Sighting]:
    """Every shown event, oldest first, and a report's key event before its others."""
    return list(map(Sighting._make, db.execute(_SIGHTINGS.format("state = 'shown'"))))


def sightings_around(db: Connection, keys: Sequence[int]) -> list[Sighting]:
    """Those of these reports, and all others of the same disease and country."""
    wanted = f"""e.key IN (
        SELECT key FROM events WHERE document IN ({_GIVEN}) AND +state = 'shown'
        UNION SELECT o.key FROM {_IN_THREADS.format(_THREADS_OF_GIVEN)}
    )"""
    rows = db.execute(_SIGHTINGS.format(wanted), {"keys": to_json(list(keys))})
    return list(map(Sighting._make, rows))


def touched_reports(db: Connection) -> dict[int, bool]:
    """The reports whose urgency may have changed, and whether each is in the inbox."""
    changed = [row[0] for row in db.execute("SELECT DISTINCT document FROM report_changes")]
    threads = f"SELECT disease, country FROM report_changes UNION {_THREADS_OF_GIVEN}"
    query = f"""
        SELECT key, copy_of IS NULL AND NOT withdrawn FROM documents
        WHERE key IN ({_GIVEN} UNION SELECT o.document FROM {_IN_THREADS.format(threads)})
    """
    return {key: bool(shown) for key, shown in db.execute(query, {"keys": to_json(changed)})}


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


def last_change(db: Connection) -> int:
    """Rises whenever a report or its events change."""
    row = db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'report_changes'").fetchone()
    return int(row[0]) if row else 0


def has_changes(db: Connection) -> bool:
    return db.execute("SELECT 1 FROM report_changes LIMIT 1").fetchone() is not None


def scored_for(db: Connection) -> str | None:
    state: str | None = db.execute("SELECT scored FROM inbox_state").fetchone()[0]
    return state


def scores(db: Connection) -> dict[int, float]:
    return dict(map(tuple, db.execute("SELECT document, score FROM relevance")))


def set_scores(db: Connection, new: Mapping[int, float | None], state: str, change: int) -> None:
    """None removes a score. They hold for `state`, and for the reports as of `change`."""
    gone = ((document,) for document, score in new.items() if score is None)
    db.executemany("DELETE FROM relevance WHERE document = ?", gone)
    given = (pair for pair in new.items() if pair[1] is not None)
    db.executemany("INSERT OR REPLACE INTO relevance VALUES (?, ?)", given)
    db.execute("UPDATE inbox_state SET scored = ?", (state,))
    db.execute("DELETE FROM report_changes WHERE key <= ?", (change,))
