"""Choose what a report is about."""

from collections import Counter

from epidesk.events.diseases import Lexicon, lexicon
from epidesk.events.places import country
from epidesk.events.subject.report import read_report
from epidesk.events.subject.result import Choice, Subject


def choose_subject(
    title: str, text: str, *, names: Lexicon | None = None, language: str | None = None
) -> Subject:
    """Either part may be empty. A bulletin's section can be given as a report of its own."""
    report = read_report(title, text, names or lexicon(), language)
    diseases = [(part, m) for part, m in report.each_disease() if not m.negated]
    places = list(report.each_place())
    votes: Counter[str] = Counter()
    for part, mention in diseases:
        votes[mention.disease.name] += 10 if part == "title" else 1
    for part, place in places:
        votes[place.country] += 10 if part == "title" else 1
    what = max(diseases, key=lambda pair: votes[pair[1].disease.name], default=None)
    where = max(places, key=lambda pair: votes[pair[1].country], default=None)
    subtypes = (m.subtype for _, m in diseases if what and m.disease == what[1].disease)
    return Subject(
        outbreak=Choice(bool(what), 0.5),
        disease=Choice(what[1].disease, 0.5, report.evidence(what[0], what[1].start, what[1].end))
        if what
        else Choice(None, 0.5),
        subtype=Choice(next(filter(None, subtypes), None), 0.5),
        host=Choice(what[1].disease.hosts[0] if what else None, 0.5),
        country=Choice(
            country(where[1].country), 0.5, report.evidence(where[0], where[1].start, where[1].end)
        )
        if where
        else Choice(None, 0.5),
        place=Choice(None, 0.5),
        ended=Choice(False, 0.5),
        language=report.language,
        diseases=report.diseases,
        places=report.places,
    )
