"""Puts a report's subject and the chosen figures together as an event."""

from typing import Any

from epidesk.events.choice.chooser import Choice as Figure
from epidesk.events.counts.kind import cases_kind
from epidesk.events.counts.options import Focus
from epidesk.events.event import Event
from epidesk.events.figures import Figures
from epidesk.events.places import Country, Place, country
from epidesk.events.study import Study
from epidesk.events.subject import Choice


def event_of(report: Study, focus: Focus, figures: Figures) -> Event:
    subject, passage = report.subject, report.survey.passage
    land, place = (
        (subject.country, subject.place) if focus.is_key else _whereabouts(report, figures)
    )
    disease, point = subject.disease.value, place.value or land.value
    counts = {"cases": figures.cases, "deaths": figures.deaths, "confirmed": figures.confirmed}
    cases, deaths, confirmed = (choice.source for choice in counts.values())
    day = figures.date.source
    named: dict[str, Choice[Any]] = {
        "disease": subject.disease,
        "subtype": subject.subtype,
        # People's cases are what an event counts, also where animals are ill too.
        "host": Choice("human", figures.cases.chance)
        if cases and subject.host.value != "human"
        else subject.host,
        "country": land,
        "place": place,
    }
    chosen: dict[str, Figure[Any]] = {**counts, "date": figures.date}
    evidence = {field: choice.evidence for field, choice in named.items() if choice.evidence}
    confidence = {field: choice.confidence for field, choice in named.items()}
    for field, figure in chosen.items():
        confidence[field] = figure.chance
        if figure.source:
            evidence[field] = passage.evidence(figure.source.start, figure.source.end)
    return Event(
        disease=disease.name if disease else None,
        subtype=subject.subtype.value,
        host=named["host"].value,
        country=land.value.code if land.value else None,
        place=place.value.name if place.value else None,
        cases=cases.value if cases else None,
        cases_kind=cases_kind(cases, report.survey) if cases else None,
        confirmed=confirmed.value if confirmed else None,
        deaths=deaths.value if deaths else None,
        date=day.day.isoformat() if day else None,
        icd10=disease.icd10 if disease else None,
        province=place.value.province if place.value else None,
        region=land.value.region if land.value else None,
        latitude=point.latitude if point else None,
        longitude=point.longitude if point else None,
        ended=focus.is_key and subject.ended.value,
        approximate=[field for field, c in counts.items() if c.source and c.source.approximate],
        evidence=evidence,
        confidence={field: round(chance, 3) for field, chance in confidence.items()},
    )


def _whereabouts(
    report: Study, figures: Figures
) -> tuple[Choice[Country | None], Choice[Place | None]]:
    """A further country is the one that its count is tied to."""
    name, chance = figures.cases.source and figures.cases.source.place, figures.cases.chance
    if not name:
        return Choice(None, chance), Choice(None, chance)
    evidence = report.survey.passage.evidence(name.start, name.end)
    return Choice(country(name.key), chance, evidence), Choice(None, chance)
