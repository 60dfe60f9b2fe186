"""Running long work behind the app.

Jobs run one at a time, but for fetches, which lock their own sources. A job's lock is held from
its start to its end, so an unfinished job whose lock is free has lost its process.
"""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from filelock import BaseFileLock

from epidesk.desk.collecting import orders
from epidesk.desk.locks import is_held, lock
from epidesk.desk.progress import Progress
from epidesk.desk.workspace import Workspace
from epidesk.errors import EpiDeskError
from epidesk.store import jobs
from epidesk.store.database import Connection
from epidesk.store.jobs import Job, Unfinished

# Gives its result. The text of that is the job's summary, and its `problems`, if any, are kept.
Work = Callable[[Progress], object]

_SECONDS_BETWEEN_UPDATES = 0.5
_PROBLEMS_KEPT = 1000
# A file that crashes the process must not do so at every start.
_MOST_RESTARTS = 3
_STOPPED = "EpiDesk was stopped before this had finished. Start it again."
# Why the end of a job could not be saved, by desk and key. It must not seem to run for ever.
_unsaved_ends: dict[tuple[Path, int], str] = {}
_log = logging.getLogger(__name__)


class JobRunner:
    def __init__(self, desk: Workspace) -> None:
        self._desk = desk
        self._queue: SimpleQueue[Callable[[], None]] = SimpleQueue()
        with desk.writing() as db:
            for job in jobs.unfinished(db):
                if not is_held(desk, f"job-{job.key}"):
                    self._take_over(db, job)
        # Every job commits as it goes and can be run again, so closing need not wait for it.
        Thread(target=self._work, name="jobs", daemon=True).start()

    def start(self, title: str, work: Work) -> Job:
        """If the process stops first, the job says that it must be started again."""
        return self._start(title, work, None)

    def order(self, title: str, order: orders.Order) -> Job:
        """If the process stops first, the next one goes on with it."""
        return self._start(title, partial(orders.carry_out, self._desk, order), order)

    def _start(self, title: str, work: Work, order: orders.Order | None) -> Job:
        with self._desk.writing() as db:
            job = jobs.insert(db, title, self._desk.now(), order)
            claim = self._claim(job.key)
        self._dispatch(job.key, claim, work, order)
        return job

    def _take_over(self, db: Connection, job: Unfinished) -> None:
        if job.order and job.restarts < _MOST_RESTARTS:
            jobs.restart(db, job.key)
            work = partial(orders.carry_out, self._desk, job.order)
            self._dispatch(job.key, self._claim(job.key), work, job.order)
            return
        jobs.set_end(db, job.key, "failed", _STOPPED, [])
        if job.order:
            orders.discard(self._desk, job.order)

    def _claim(self, key: int) -> BaseFileLock:
        claim = lock(self._desk, f"job-{key}")
        claim.acquire()
        return claim

    def _dispatch(
        self, key: int, claim: BaseFileLock, work: Work, order: orders.Order | None
    ) -> None:
        def run() -> None:
            try:
                self._run(key, work)
            except EpiDeskError as error:
                _unsaved_ends[self._desk.folder, key] = str(error)
            finally:
                claim.release()
                Path(claim.lock_file).unlink(missing_ok=True)

        if order and orders.is_fetch(order):
            Thread(target=run, daemon=True).start()
        else:
            self._queue.put(run)

    def _work(self) -> None:
        while True:
            run = self._queue.get()
            with lock(self._desk, "jobs"):
                run()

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
        return [_with_end(desk, job) for job in jobs.newest(db, limit)]


def get_job(desk: Workspace, key: int) -> Job:
    with desk.reading() as db:
        return _with_end(desk, jobs.get(db, key))


def _with_end(desk: Workspace, job: Job) -> Job:
    cause = _unsaved_ends.get((desk.folder, job.key))
    return replace(job, status="failed", summary=cause) if cause and not job.summary else job
