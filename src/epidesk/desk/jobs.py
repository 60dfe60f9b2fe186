"""Running long work behind the app, one job at a time."""

import logging
import time
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from threading import Thread

from epidesk.desk.progress import Progress
from epidesk.desk.workspace import Workspace
from epidesk.errors import EpiDeskError
from epidesk.store import jobs
from epidesk.store.jobs import Job

# Gives its result. The text of that is the job's summary, and its `problems`, if any, are kept.
Work = Callable[[Progress], object]

_SECONDS_BETWEEN_UPDATES = 0.5
_PROBLEMS_KEPT = 1000
_log = logging.getLogger(__name__)


class JobRunner:
    def __init__(self, desk: Workspace) -> None:
        self._desk = desk
        self._queue: SimpleQueue[tuple[int, Work]] = SimpleQueue()
        with desk.writing() as db:
            jobs.fail_unfinished(db, "EpiDesk was stopped. Start this again to finish it.")
        # Every job commits as it goes and can be run again, so closing need not wait for it.
        Thread(target=self._work, name="jobs", daemon=True).start()

    def start(self, title: str, work: Work) -> Job:
        with self._desk.writing() as db:
            job = jobs.insert(db, title, self._desk.now())
        self._queue.put((job.key, work))
        return job

    def _work(self) -> None:
        while True:
            try:
                self._run(*self._queue.get())
            except EpiDeskError:
                _log.exception("The end of a job could not be saved")

    def _run(self, key: int, work: Work) -> None:
        last_update = 0.0

        def progress(stage: str, done: int, total: int | None) -> None:
            nonlocal last_update
            if time.monotonic() - last_update >= _SECONDS_BETWEEN_UPDATES:
                last_update = time.monotonic()
                with self._desk.writing() as db:
                    jobs.set_progress(db, key, stage, done, total)

        problems: Sequence[object] = ()
        try:
            progress("Starting", 0, None)
            result = work(progress)
            summary, problems = str(result), getattr(result, "problems", ())
            failed = bool(problems)
        except (EpiDeskError, OSError) as error:
            summary, failed = str(error), True
        except Exception as error:
            _log.exception("Job %s failed", key)
            summary, failed = f"EpiDesk met a fault of its own: {error!r}", True
        with self._desk.writing() as db:
            named = [str(problem) for problem in problems[:_PROBLEMS_KEPT]]
            jobs.set_end(db, key, "failed" if failed else "done", summary, named)


def recent_jobs(desk: Workspace, limit: int = 20) -> list[Job]:
    with desk.reading() as db:
        return jobs.newest(db, limit)


def get_job(desk: Workspace, key: int) -> Job:
    with desk.reading() as db:
        return jobs.get(db, key)
