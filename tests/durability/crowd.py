"""Twenty analysts, each with an account, who decide over HTTP while other work runs."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

from durability import workload
from epidesk.desk.people import sessions
from epidesk.store import accounts
from support.serving import client_for

ANALYSTS = 20


@dataclass(frozen=True)
class Answer:
    analyst: str
    decision: dict
    seconds: float


def prepare(desk):
    """A report for each analyst to work on. Gives their tokens by name; the first is an admin."""
    desk.add_documents(map(workload.news, range(ANALYSTS)))
    with desk.writing() as db:
        # They use tokens, so they need no password, which is slow to hash on purpose.
        team = [
            accounts.insert(db, f"analyst{n}", f"analyst{n}", "analyst" if n else "admin", "")
            for n in range(ANALYSTS)
        ]
    return {one.name: sessions.issue_token(desk, one.key, "crowd").secret for one in team}


def decide_during(work, site, tokens, pause):
    """All that was confirmed until `work` ended. Any error is raised."""
    done = Event()

    def analyst(number, name):
        chance, answers = random.Random(number), []
        with client_for(site, tokens[name]) as client:
            while not done.wait(chance.uniform(0, 2 * pause)):
                request, body = _request(number + 1, answers)
                start = time.monotonic()
                decision = client.ok(f"POST /api/{request}", body)
                answers.append(Answer(name, decision, time.monotonic() - start))
        return answers

    with ThreadPoolExecutor(len(tokens)) as pool:
        running = [pool.submit(analyst, *each) for each in enumerate(tokens)]
        try:
            work()
        finally:
            done.set()
        return [answer for each in running for answer in each.result()]


def _request(key, answers):
    turn = len(answers)
    if turn % 4 == 0:
        return f"events/{key}/corrections", {"values": {"cases": 5000 + turn}}
    if turn % 4 == 1:
        return f"outbreaks/{key}/notes", {"note": f"Note {turn}"}
    if turn % 4 == 2:
        return f"events/{key}/confirmations", {"fields": ["deaths"]}
    return f"decisions/{answers[-1].decision['key']}/undo", None


def lost(desk, answers):
    with desk.reading() as db:
        log = set(map(tuple, db.execute("SELECT key, actor, kind, subject FROM decisions")))
    return [
        a
        for a in answers
        if (a.decision["key"], a.analyst, a.decision["kind"], a.decision["subject"]) not in log
    ]
