"""Writing to the decision log, and undoing."""

from typing import Any

from epidesk.desk.events.deriving import derive_document
from epidesk.desk.outbreaks.rethreading import keeping_threads
from epidesk.desk.workspace import Workspace
from epidesk.errors import ConflictError, NotFoundError
from epidesk.store import decisions
from epidesk.store.database import Connection
from epidesk.store.decisions import Decision


def record(
    desk: Workspace,
    db: Connection,
    kind: str,
    subject: str,
    summary: str,
    *,
    details: dict[str, Any] | None = None,
    document: int | None = None,
    quote: str | None = None,
    undoes: int | None = None,
) -> Decision:
    """Log a decision of the desk's actor, in the caller's transaction."""
    return decisions.append(
        db,
        made=desk.now(),
        actor=desk.actor,
        kind=kind,
        subject=subject,
        details={"summary": summary} | (details or {}),
        document=document,
        quote=quote,
        undoes=undoes,
    )


def undo(desk: Workspace, key: int) -> Decision:
    """Take a decision back. The log keeps both it and its undoing."""
    with desk.writing() as db, keeping_threads(db):
        decision = decisions.get(db, key)
        if not decision.is_visible_to(desk.actor):
            raise NotFoundError(f"There is no decision {key}")
        if decision.undoes is not None:
            raise ConflictError("An undo cannot be undone; make the decision again")
        if decision.undone:
            raise ConflictError("That decision has already been undone")
        undoing = record(
            desk,
            db,
            "undo",
            decision.subject,
            f"Undid: {decision.details['summary']}",
            details={"private": True} if decision.is_private else None,
            document=decision.document,
            undoes=key,
        )
        if decision.document is not None:
            derive_document(db, decision.document)
        return undoing
