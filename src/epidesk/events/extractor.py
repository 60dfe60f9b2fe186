"""From a report to its events."""

from collections.abc import Sequence
from datetime import date

from epidesk.events.assembly import event_of
from epidesk.events.diseases import lexicon
from epidesk.events.event import Event, Mention
from epidesk.events.figures import Choosers, Weights, shipped_weights
from epidesk.events.mentions import mentions_of
from epidesk.events.study import Study, study


class Extractor:
    def __init__(
        self, weights: Weights | None = None, disease_names: Sequence[Sequence[str]] = ()
    ) -> None:
        """`weights` are a desk's own, from `retraining.retrain`.

        Each row of `disease_names` is a disease's name and then its other names.
        """
        weights = weights or {}
        self._names = lexicon(disease_names)
        self._choosers = Choosers(weights.get("trained") or shipped_weights(), weights.get("desk"))

    def extract(
        self, text: str, title: str = "", published: str | date | None = None
    ) -> list[Event]:
        """The events of a report, the key event first; none if it tells of no outbreak."""
        return self.events_of(study(text, title, published, self._names))

    def mentions(
        self, text: str, title: str = "", published: str | date | None = None
    ) -> list[Mention]:
        """Every disease, place, count and date that the report names."""
        return mentions_of(study(text, title, published, self._names))

    def events_of(self, report: Study) -> list[Event]:
        if not report.subject.outbreak.value:
            return []
        return [
            event_of(report, focus, figures)
            for focus in [report.focus, *report.further_foci]
            if (figures := self._choosers.figures(report, focus))
        ]
