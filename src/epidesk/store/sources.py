"""The sources that `fetch` asks, and how far each has got."""

import json
import sqlite3
from dataclasses import dataclass
from typing import Any

from epidesk.errors import ConflictError, NotFoundError
from epidesk.store.database import Connection, to_json


@dataclass(frozen=True, slots=True)
class Source:
    key: int
    name: str
    kind: str
    collection: str
    settings: dict[str, str]
    state: dict[str, Any]
    last_success: str | None
    last_error: str | None


def _source(row: sqlite3.Row) -> Source:
    return Source(**dict(row) | {name: json.loads(row[name]) for name in ("settings", "state")})


def every(db: Connection) -> list[Source]:
    return [_source(row) for row in db.execute("SELECT * FROM sources ORDER BY key")]


def get(db: Connection, key: int) -> Source:
    if row := db.execute("SELECT * FROM sources WHERE key = ?", (key,)).fetchone():
        return _source(row)
    raise NotFoundError(f"There is no source {key}")


def insert(db: Connection, name: str, kind: str, collection: str, settings: dict[str, str]) -> int:
    row = db.execute(
        "INSERT OR IGNORE INTO sources (name, kind, collection, settings) VALUES (?, ?, ?, ?)"
        " RETURNING key",
        (name, kind, collection, to_json(settings)),
    ).fetchone()
    if row is None:
        raise ConflictError(f"There is already a source called “{name}”")
    return int(row[0])


def delete(db: Connection, key: int) -> None:
    db.execute("DELETE FROM sources WHERE key = ?", (key,))


def set_state(db: Connection, key: int, state: dict[str, Any]) -> None:
    db.execute("UPDATE sources SET state = ? WHERE key = ?", (to_json(state), key))


def set_outcome(db: Connection, key: int, now: str, error: str | None) -> None:
    db.execute(
        "UPDATE sources SET last_error = :error,"
        " last_success = iif(:error IS NULL, :now, last_success) WHERE key = :key",
        {"error": error, "now": now, "key": key},
    )
