"""Bringing what is derived up to date with the documents. Each step resumes where it stopped."""

from epidesk.desk.events.analysis import reanalyse
from epidesk.desk.locks import lock
from epidesk.desk.outbreaks.rethreading import thread_all
from epidesk.desk.progress import Progress, silent
from epidesk.desk.terms.counting import count_changes
from epidesk.desk.topics.relevance import refresh_relevance
from epidesk.desk.workspace import Workspace


def catch_up(desk: Workspace, progress: Progress = silent) -> None:
    with lock(desk, "upkeep"):
        reanalyse(desk, progress)
        thread_all(desk, progress)
        refresh_relevance(desk, progress)
        count_changes(desk, progress)
