"""A disease where a text names it."""

from dataclasses import dataclass

from epidesk.events.diseases.catalogue import Disease


@dataclass(slots=True)
class DiseaseMention:
    # Character offsets.
    start: int
    end: int
    # The same span in words: the first, and the one after the last.
    first: int
    stop: int
    disease: Disease
    subtype: str | None = None
    # Denied, ruled out, or named only as a likeness ("Ebola-like").
    negated: bool = False
