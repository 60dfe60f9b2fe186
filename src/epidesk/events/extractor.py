"""From a report to its events."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from epidesk.events.assembly import event_of
from epidesk.events.bulletins.events import bulletin_events
from epidesk.events.diseases import lexicon
from epidesk.events.event import Event, Mention
from epidesk.events.figures import Choosers, Weights, shipped_weights
from epidesk.events.mentions import mentions_of
from epidesk.events.study import Study, study, study_of
from epidesk.events.subject import Subject, SubjectModel, choose_subject


class Extractor:
    def __init__(
        self,
        weights: Weights | None = None,
        disease_names: Sequence[Sequence[str]] = (),
        subject_model: SubjectModel | None = None,
    ) -> None:
        """`weights` are a desk's own, from `retraining.retrain`.

        Each row of `disease_names` is a disease's name and then its other names. The benchmark
        gives models that have not seen its rows, as `weights["trained"]` and `subject_model`.
        """
        weights = weights or {}
        self._names = lexicon(disease_names)
        self._choosers = Choosers(weights.get("trained") or shipped_weights(), weights.get("desk"))
        self._subject_model = subject_model

    def extract(
        self, text: str, title: str = "", published: str | date | None = None
    ) -> list[Event]:
        """The events of a report, the key event first; none if it tells of no outbreak."""
        report = study(text, title, published, self._names, self._subject_model)
        if events := bulletin_events(report, text, partial(self._section_event, report)):
            key = report.focus
            return sorted(events, key=lambda e: (e["disease"], e["country"]) != key[:2])
        if not report.subject.outbreak.value:
            return []
        own = self._choosers.figures(report, report.focus)
        return [event_of(report, report.focus, own)] + [
            event_of(report, focus, figures)
            for focus in report.further_foci
            if (figures := self._choosers.figures(report, focus)).cases.value
            and figures.cases.source is not own.cases.source
        ]

    def mentions(
        self, text: str, title: str = "", published: str | date | None = None
    ) -> list[Mention]:
        """Every disease, place, count and date that the report names."""
        return mentions_of(study(text, title, published, self._names, self._subject_model))

    def _section_event(
        self, bulletin: Study, text: str, settle: Callable[[Subject], Subject]
    ) -> Event:
        language, model = bulletin.subject.language, self._subject_model
        subject = choose_subject("", text, names=self._names, language=language, model=model)
        section = study_of(settle(subject), text, "", bulletin.survey.passage.published)
        return event_of(section, section.focus, self._choosers.figures(section, section.focus))
