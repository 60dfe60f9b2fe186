"""A forked process that works while an analyst decides, and is killed when its moment comes.

It tells its parent what it does on standard error, which its workers inherit. So that pipe closes
only when the last of them has gone.
"""

import json
import os
import select
import signal
import time
import traceback
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Thread, current_thread

from durability import workload
from epidesk import Desk
from epidesk.store.database import Database

# Only keeps a broken check from hanging.
_SILENT_SECONDS = 120


@dataclass(frozen=True)
class Moment:
    """After so much CPU time, or as the work's nth transaction commits."""

    cpu_seconds: float | None = None
    commit: int | None = None


@dataclass
class Record:
    """What the parent heard."""

    confirmed: list = field(default_factory=list)
    commits: int = 0
    open_transactions: int = 0
    # Known only if the work ended.
    cpu_seconds: float | None = None
    faults: list = field(default_factory=list)


def run(work, folder, moment, cpu_seconds):
    """The decisions are spread over `cpu_seconds`."""
    heard, said = os.pipe()
    if not (child := os.fork()):
        try:
            os.setpgrp()
            os.dup2(said, 2)
            _live(work, folder, moment, cpu_seconds)
        except BaseException:
            _tell("fault", traceback.format_exc())
        os._exit(0)
    os.close(said)
    record, rest = Record(), b""
    while select.select([heard], [], [], _SILENT_SECONDS)[0]:
        if not (chunk := os.read(heard, 1 << 16)):
            break
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            if line.startswith(b'["') and _note(record, moment, *json.loads(line)):
                os.kill(child, signal.SIGKILL)
    else:
        record.faults.append("a process hangs, or has outlived its parent")
        os.killpg(child, signal.SIGKILL)
    os.close(heard)
    os.waitpid(child, 0)
    return record


def _note(record, moment, what, value):
    """Whether it is time to kill."""
    record.open_transactions += {"began": 1, "ended": -1}.get(what, 0)
    if what == "confirmed":
        record.confirmed.append(value)
    elif what == "fault":
        record.faults.append(value)
    elif what == "finished":
        record.cpu_seconds = value
    elif what == "committing":
        record.commits += 1
        return record.commits == moment.commit
    return what == "time"


def _tell(what, value=None):
    os.write(2, b"\n" + json.dumps([what, value]).encode() + b"\n")


def _live(work, folder, moment, cpu_seconds):
    finished = False

    def wait_until(seconds):
        while time.process_time() < seconds and not finished:
            time.sleep(0.003)
        return not finished

    def analyst():
        try:
            for number in range(workload.DECISIONS):
                if wait_until(cpu_seconds * (number + 0.5) / workload.DECISIONS):
                    decision = workload.decide(Desk(folder, actor="ana"), number)
                    _tell("confirmed", [decision.key, decision.details["summary"]])
        except Exception:
            _tell("fault", traceback.format_exc())

    def alarm():
        if wait_until(moment.cpu_seconds):
            _tell("time")

    deciding = Thread(target=analyst)
    _tell_of_transactions(but_for=deciding)
    deciding.start()
    if moment.cpu_seconds is not None:
        Thread(target=alarm, daemon=True).start()
    work(folder)
    finished = True
    _tell("finished", time.process_time())
    deciding.join()


def _tell_of_transactions(but_for):
    writing = Database.writing

    @contextmanager
    def told(database):
        with writing(database) as db:
            _tell("began")
            yield db
            if current_thread() is not but_for:
                _tell("committing")
        _tell("ended")

    Database.writing = told
