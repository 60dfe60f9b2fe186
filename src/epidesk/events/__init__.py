"""Events in outbreak reports: disease, place, counts and date, each with its evidence."""

from datetime import date
from functools import cache
from typing import TYPE_CHECKING, Any

from epidesk.events.event import Event

if TYPE_CHECKING:
    from epidesk.events.extractor import Extractor

__all__ = ["Extractor", "extract"]


def extract(text: str, title: str = "", published: str | date | None = None) -> list[Event]:
    """The events of a report, the key event first; none if it tells of no outbreak."""
    return _shipped_extractor().extract(text, title=title, published=published)


@cache
def _shipped_extractor() -> "Extractor":
    from epidesk.events.extractor import Extractor

    return Extractor()


def __getattr__(name: str) -> Any:
    # Imported on first use, so that those who need only a table of names do not load NumPy.
    if name != "Extractor":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from epidesk.events.extractor import Extractor

    return Extractor
