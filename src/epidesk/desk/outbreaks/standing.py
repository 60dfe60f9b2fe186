"""Where an outbreak stands with the team, worked out from the decisions on it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from epidesk.store import decisions, outbreaks
from epidesk.store.database import Connection
from epidesk.store.decisions import Decision
from epidesk.store.outbreaks import State

ASSESS, NOTE = "assess-outbreak", "note-outbreak"

Answer = Literal["yes", "no"]
# The decision instrument in Annex 2 of the International Health Regulations (2005).
IHR_QUESTIONS = {
    "serious": "Is the public health impact serious?",
    "unexpected": "Is it unusual or unexpected?",
    "spread": "Is there a significant risk of international spread?",
    "restrictions": "Is there a significant risk of travel or trade restrictions?",
}
_YESES_TO_NOTIFY = 2


@dataclass(frozen=True)
class Note:
    decision: int
    made: str
    actor: str
    text: str


@dataclass(frozen=True)
class Standing:
    state: State
    # It was closed or discarded, and is new again because a report has come since.
    reopened: bool
    # When its state was last set.
    since: str | None
    owner: str | None
    answers: dict[str, Answer | None]
    # Annex 2 asks a state to notify WHO if any two answers are yes.
    meets_ihr_criteria: bool
    notes: list[Note]


def decisions_on(db: Connection, key: int) -> list[Decision]:
    """Also those on the outbreaks that it has absorbed. Oldest first."""
    subjects = (f"outbreak:{each}" for each in outbreaks.with_absorbed(db, key))
    made = (decision for subject in subjects for decision in decisions.on_subject(db, subject))
    return sorted(made, key=lambda decision: decision.key)


def standing_from(made: list[Decision], events: Iterable[int]) -> Standing:
    values: dict[str, Any] = {"state": "new"}
    last_state: Decision | None = None
    notes = []
    for decision in decisions.standing(made):
        if decision.kind == NOTE:
            notes.append(
                Note(decision.key, decision.made, decision.actor, decision.details["note"])
            )
        elif decision.kind == ASSESS:
            values |= decision.details["values"]
            last_state = decision if "state" in decision.details["values"] else last_state
    reopened = (
        last_state is not None
        and values["state"] in ("closed", "discarded")
        and not set(events) <= set(last_state.details["events"])
    )
    answers = {question: values.get(question) for question in IHR_QUESTIONS}
    return Standing(
        "new" if reopened else values["state"],
        reopened,
        last_state.made if last_state else None,
        values.get("owner"),
        answers,
        list(answers.values()).count("yes") >= _YESES_TO_NOTIFY,
        notes,
    )


def store_standing(db: Connection, key: int, events: Iterable[int]) -> None:
    now = standing_from(decisions_on(db, key), events)
    outbreaks.set_standing(db, key, now.state, now.owner, reopened=now.reopened)
