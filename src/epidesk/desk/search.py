"""Searching every collection of a desk."""

from epidesk.desk.workspace import Workspace
from epidesk.store import search as index
from epidesk.store.search import Hit


def search(desk: Workspace, query: str, limit: int = 20) -> list[Hit]:
    with desk.reading() as db:
        return index.best(db, query, limit)
