"""From a report to its events."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from epidesk.events.counts.kind import cases_kind
from epidesk.events.diseases import lexicon
from epidesk.events.event import Event, Mention
from epidesk.events.mentions import mentions_of
from epidesk.events.study import study


class Extractor:
    def __init__(
        self, weights: dict[str, Any] | None = None, disease_names: Sequence[Sequence[str]] = ()
    ) -> None:
        self._names = lexicon(disease_names)

    def extract(
        self, text: str, title: str = "", published: str | date | None = None
    ) -> list[Event]:
        found = study(text, title, published, self._names)
        subject, survey = found.subject, found.survey
        disease, country, place = subject.disease.value, subject.country.value, subject.place.value
        if not subject.outbreak.value:
            return []
        cases, deaths = (
            next((c for c in survey.counts if c.measure == measure), None)
            for measure in ("cases", "deaths")
        )
        point = place or country
        choices = {"disease": subject.disease, "country": subject.country, "place": subject.place}
        evidence = {field: c.evidence for field, c in choices.items() if c.evidence}
        for field, count in (("cases", cases), ("deaths", deaths)):
            if count:
                evidence[field] = survey.passage.evidence(count.start, count.end)
        return [
            Event(
                disease=disease.name if disease else None,
                subtype=subject.subtype.value,
                host=subject.host.value,
                country=country.code if country else None,
                place=place.name if place else None,
                cases=cases.value if cases else None,
                cases_kind=cases_kind(cases, survey) if cases else None,
                confirmed=None,
                deaths=deaths.value if deaths else None,
                date=None,
                icd10=disease.icd10 if disease else None,
                province=place.province if place else None,
                region=country.region if country else None,
                latitude=point.latitude if point else None,
                longitude=point.longitude if point else None,
                ended=subject.ended.value,
                approximate=[],
                evidence=evidence,
                confidence={field: choice.confidence for field, choice in choices.items()},
            )
        ]

    def mentions(
        self, text: str, title: str = "", published: str | date | None = None
    ) -> list[Mention]:
        return list(mentions_of(study(text, title, published, self._names)))
