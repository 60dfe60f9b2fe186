"""Background work, with its progress and its failures."""

import json
import sqlite3
from dataclasses import dataclass
from typing import Literal

from epidesk.errors import NotFoundError
from epidesk.store.database import Connection, to_json

Status = Literal["waiting", "running", "done", "failed"]


@dataclass(frozen=True, slots=True)
class Job:
    key: int
    title: str
    started: str
    status: Status
    stage: str | None
    done: int
    total: int | None
    summary: str | None
    problems: list[str]


def _job(row: sqlite3.Row) -> Job:
    return Job(**dict(row) | {"problems": json.loads(row["problems"])})


def insert(db: Connection, title: str, now: str) -> Job:
    query = "INSERT INTO jobs (title, started, status) VALUES (?, ?, 'waiting') RETURNING *"
    return _job(db.execute(query, (title, now)).fetchone())


def get(db: Connection, key: int) -> Job:
    if row := db.execute("SELECT * FROM jobs WHERE key = ?", (key,)).fetchone():
        return _job(row)
    raise NotFoundError(f"There is no job {key}")


def newest(db: Connection, limit: int) -> list[Job]:
    rows = db.execute("SELECT * FROM jobs ORDER BY key DESC LIMIT ?", (limit,))
    return [_job(row) for row in rows]


def set_progress(db: Connection, key: int, stage: str, done: int, total: int | None) -> None:
    db.execute(
        "UPDATE jobs SET status = 'running', stage = ?, done = ?, total = ? WHERE key = ?",
        (stage, done, total, key),
    )


def set_end(db: Connection, key: int, status: Status, summary: str, problems: list[str]) -> None:
    db.execute(
        "UPDATE jobs SET status = ?, summary = ?, problems = ? WHERE key = ?",
        (status, summary, to_json(problems), key),
    )


def fail_unfinished(db: Connection, summary: str) -> None:
    db.execute(
        "UPDATE jobs SET status = 'failed', summary = ? WHERE status IN ('waiting', 'running')",
        (summary,),
    )
