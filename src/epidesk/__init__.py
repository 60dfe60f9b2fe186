"""EpiDesk: an early-warning desk for outbreak news and medical literature."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from epidesk.desk.facade import Desk
    from epidesk.document import Document
    from epidesk.errors import EpiDeskError
    from epidesk.events import extract
    from epidesk.ranking import Ranker

__all__ = ["Desk", "Document", "EpiDeskError", "Ranker", "extract"]

# Imported on first use, so that a program pays only for the part that it calls.
_HOMES = {
    "Desk": "desk.facade",
    "Document": "document",
    "EpiDeskError": "errors",
    "Ranker": "ranking",
    "extract": "events",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'epidesk' has no attribute {name!r}")
    return getattr(import_module(f"epidesk.{_HOMES[name]}"), name)
