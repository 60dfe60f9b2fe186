"""Keeping the inbox's scores in the event table."""

import hashlib
from collections import defaultdict
from pathlib import Path
from threading import Lock, Semaphore

from epidesk.desk.progress import Progress, silent
from epidesk.desk.workspace import Workspace
from epidesk.store import incidents, relevance, topics
from epidesk.store.database import Connection
from epidesk.store.topics import INBOX

_refreshing: defaultdict[Path, Lock] = defaultdict(Lock)
_askers: defaultdict[Path, Semaphore] = defaultdict(lambda: Semaphore(2))


def refresh_relevance(desk: Workspace, progress: Progress = silent) -> None:
    """Score the reports again if a report, an event, a judgement or the sheet has changed."""
    with _refreshing[desk.folder.resolve()]:
        with desk.reading() as db:
            state = _state(db)
            if state == relevance.scored_for(db):
                return
        from epidesk.desk.topics.ranking import rank_topic

        ranking = rank_topic(desk, INBOX, progress)
        scores = dict(zip(ranking.pool.documents, ranking.scores.tolist(), strict=True))
        with desk.writing() as db:
            relevance.set_scores(db, scores, state)


def refresh_unless_waiting(desk: Workspace) -> None:
    """For a burst of decisions: one refresh runs, one waits to see them all, the rest return."""
    askers = _askers[desk.folder.resolve()]
    if askers.acquire(blocking=False):
        try:
            refresh_relevance(desk)
        finally:
            askers.release()


def _state(db: Connection) -> str:
    facts = relevance.changes(db), topics.last_decision(db, INBOX), incidents.linked_documents(db)
    return hashlib.blake2b(repr(facts).encode(), digest_size=12).hexdigest()
