"""What a team has done at a desk, and what its next changes cost."""

import json
import random
from dataclasses import dataclass
from itertools import islice

from topics_desk import timed

from epidesk import Desk
from epidesk.desk import decisions
from epidesk.desk.alerts.rules import add_rule
from epidesk.desk.briefings.drafts import create_draft
from epidesk.desk.briefings.periods import period_of
from epidesk.desk.events.corrections import confirm, correct
from epidesk.desk.events.table import country_name
from epidesk.desk.incidents.sheets import import_sheet
from epidesk.desk.outbreaks.assessing import assess
from epidesk.desk.outbreaks.regrouping import merge
from epidesk.desk.schedule import run_chores
from epidesk.desk.terms import acknowledge, refresh_terms
from epidesk.desk.topics.definitions import add_topic
from epidesk.desk.topics.relevance import refresh_relevance
from epidesk.desk.topics.reviewing import judge, read_queue
from epidesk.store.topics import INBOX

TOPIC = INBOX + 1
DOCUMENTS_PER_DECISION = 200
VERDICTS = 100
ROUNDS = 3


@dataclass(frozen=True)
class Worst:
    """The largest outbreak of the disease and country that have the most events."""

    outbreak: int
    neighbour: int
    event: int
    document: int
    disease: str
    country: str


def worst_case(desk):
    with desk.reading() as db:
        group = db.execute(
            "SELECT disease, country FROM outbreaks GROUP BY 1, 2 ORDER BY sum(reports) DESC"
        ).fetchone()
        query = "SELECT key FROM outbreaks WHERE disease = ? AND country = ? ORDER BY reports DESC"
        largest, second = (row[0] for row in db.execute(query, group).fetchmany(2))
        query = "SELECT key, document FROM events WHERE outbreak = ? AND state = 'shown'"
        return Worst(largest, second, *db.execute(query, (largest,)).fetchone(), *group)


def work_at(data, folder):
    desk, chance = Desk(folder), random.Random(0)
    number = int(folder.name) // DOCUMENTS_PER_DECISION
    with desk.reading() as db:
        events = [row[0] for row in db.execute("SELECT key FROM events WHERE state = 'shown'")]
        outbreaks = [row[0] for row in db.execute("SELECT key FROM outbreaks WHERE reports = 2")]
    with timed(f"Work at {folder.name}: {number} confirmations, {number // 5} assessments"):
        for key in chance.sample(events, number):
            confirm(desk, key)
        for key in chance.sample(outbreaks, number // 5):
            assess(desk, key, {"state": "monitoring", "owner": "Ana"})
        sheet = data / "formats/incidents/rki_incidents.csv"
        import_sheet(desk, sheet.name, sheet.read_bytes())
    add_topic(desk, "Heart", collections=["literature"], terms=["heart failure", "cardiac"])
    for topic, word in ((INBOX, "virus"), (TOPIC, "patients")):
        with timed(f"  preparing topic {topic}, and {VERDICTS} verdicts"):
            for card in read_queue(desk, topic, VERDICTS).cards:
                verdict = "relevant" if word in card.text else "irrelevant"
                judge(desk, topic, card.entry.item, verdict)
            refresh_relevance(desk)
    with timed("  ranking the terms"):
        acknowledge(desk, "heart failure")
        refresh_terms(desk)
    with timed("  alerts on everything, and a briefing"):
        run_chores(desk)
        add_rule(desk, "search", {"query": "cholera"})
        create_draft(desk, period_of(desk.now()[:10], None, None, days=7))


def changes(folder, meter):
    desk = Desk(folder)
    worst = worst_case(desk)
    with (folder.parent / "further.jsonl").open() as lines:
        further = [json.loads(line) for line in islice(lines, 100 * ROUNDS)]
    land = country_name(worst.country)
    for number in range(ROUNDS):
        report = {
            "id": f"new-{number}",
            "title": f"{worst.disease} in {land}",
            "text": f"The ministry has reported a total of {900 + number} cases.",
            "published": desk.now()[:10],
        }
        with meter("Adding a report to the largest group"):
            desk.add_documents([report])
        with meter("The chores after it"):
            run_chores(desk)
        with meter("The chores when nothing has changed"):
            run_chores(desk)
        with meter("Correcting an event of that group"):
            correct(desk, worst.event, {"deaths": 7 + number})
        with meter("The inbox's scores after it"):
            refresh_relevance(desk)
        with meter("Assessing its outbreak"):
            assess(desk, worst.outbreak, {"owner": f"Analyst {number}"})
        with meter("Merging it with another"):
            merged = merge(desk, worst.outbreak, worst.neighbour)
        with meter("Undoing that"):
            decisions.undo(desk, merged.key)
        with meter("The inbox's scores when nothing has changed"):
            refresh_relevance(desk)
        item = read_queue(desk, INBOX).cards[0].entry.item
        with meter("A verdict in the inbox"):
            judge(desk, INBOX, item, "relevant")
        with meter("The inbox's queue after it"):
            read_queue(desk, INBOX)
        with meter("The inbox's scores after that"):
            refresh_relevance(desk)
        with meter("Adding 100 reports"):
            desk.add_documents(further[number::ROUNDS])
        with meter("The chores after them"):
            run_chores(desk)
