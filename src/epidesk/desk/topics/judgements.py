"""What people have said of a topic's texts, and what the ranker learns from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from epidesk.desk.topics.definitions import Topic
from epidesk.store import incidents, relevance, topics
from epidesk.store.database import Connection
from epidesk.store.topics import INBOX, TopicDecision, Unit

Verdict = Literal["relevant", "irrelevant", "unsure"]

TEAM_WEIGHT = 0.3
UNLISTED_WEIGHT = 0.2
_MOST_UNLISTED = 5000


@dataclass(frozen=True)
class Judgements:
    """All by item: a document's key, or the key that a sentence shares with its repeats."""

    # The last standing verdict on each, in the order that they were first judged.
    verdicts: dict[str, TopicDecision]
    notes: dict[str, TopicDecision]
    # Reports that the incident sheet links to and that nobody has judged.
    listed: frozenset[str]

    def verdict(self, item: str) -> Verdict | None:
        if decision := self.verdicts.get(item):
            verdict: Verdict = decision.details["verdict"]
            return verdict
        return "relevant" if item in self.listed else None

    def note(self, item: str) -> str | None:
        return self.notes[item].details["note"] if item in self.notes else None

    def labels(self) -> dict[str, bool]:
        """People's own yes and no, in the order that they were given."""
        verdicts = ((item, self.verdict(item)) for item in self.verdicts)
        return {item: verdict == "relevant" for item, verdict in verdicts if verdict != "unsure"}


@dataclass(frozen=True)
class Lessons:
    labels: dict[str, bool]
    # Only for the labels that count less than a decision on this topic.
    weights: dict[str, float]


def read_judgements(db: Connection, key: int, unit: Unit) -> Judgements:
    verdicts: dict[str, TopicDecision] = {}
    notes: dict[str, TopicDecision] = {}
    for decision in topics.standing(db, key, ("judge", "note")):
        # A copy is read once: what was said of it holds for the report that it is folded into.
        item = str(decision.original) if unit == "documents" else decision.details["item"]
        (verdicts if decision.kind == "judge" else notes)[item] = decision
    linked = relevance.originals(db, incidents.linked_documents(db)) if key == INBOX else []
    return Judgements(verdicts, notes, frozenset(map(str, linked)).difference(verdicts))


def read_lessons(db: Connection, topic: Topic, own: Judgements) -> Lessons:
    lessons = _lessons_of(db, topic.key, own)
    if topic.parent is None:
        return lessons
    team = _lessons_of(db, topic.parent, read_judgements(db, topic.parent, topic.unit))
    taken = {item: label for item, label in team.labels.items() if item not in own.verdicts}
    weights = {item: TEAM_WEIGHT * team.weights.get(item, 1) for item in taken}
    return Lessons(taken | lessons.labels, weights)


def _lessons_of(db: Connection, key: int, said: Judgements) -> Lessons:
    beside = relevance.reports_beside(db, incidents.linked_documents(db)) if key == INBOX else []
    unlisted = _sample([item for item in map(str, beside) if said.verdict(item) is None])
    from_sheet = dict.fromkeys(unlisted, False) | dict.fromkeys(sorted(said.listed), True)
    return Lessons(from_sheet | said.labels(), dict.fromkeys(unlisted, UNLISTED_WEIGHT))


def _sample(items: Sequence[str]) -> Sequence[str]:
    return items[:: 1 + len(items) // _MOST_UNLISTED]
