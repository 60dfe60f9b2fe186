"""All that is read from a report before any value is chosen."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from epidesk.errors import EpiDeskError
from epidesk.events.counts.finding import find_counts
from epidesk.events.counts.options import Focus
from epidesk.events.counts.survey import Survey
from epidesk.events.dates.options import Day, days_of
from epidesk.events.dates.reading import parse_published
from epidesk.events.diseases import Lexicon
from epidesk.events.passage import Name, Passage, text_offset
from epidesk.events.subject import Subject, choose_subject

MOST_CHARACTERS = 2_000_000


@dataclass(frozen=True, slots=True)
class Study:
    subject: Subject
    survey: Survey
    days: list[Day]

    @property
    def focus(self) -> Focus:
        disease, country = self.subject.disease.value, self.subject.country.value
        return Focus(disease.name if disease else None, country.code if country else None)


def study(text: str, title: str, published: str | date | None, names: Lexicon) -> Study:
    if (length := len(title) + len(text)) > MOST_CHARACTERS:
        raise EpiDeskError(
            f"The report has {length:,} characters; events are read from at most "
            f"{MOST_CHARACTERS:,}. Split it into parts."
        )
    subject = choose_subject(title, text, names=names)
    passage = Passage(title, text, parse_published(published), _names(subject, title))
    return Study(subject, Survey(passage, find_counts(passage)), list(days_of(passage)))


def _names(subject: Subject, title: str) -> Iterator[Name]:
    for part, shift in (("title", 0), ("text", text_offset(title))):
        for disease in subject.diseases[part]:
            yield Name(disease.start + shift, disease.end + shift, "disease", disease.disease.name)
        for place in subject.places[part]:
            cue = "country" if place.place.kind == "country" else "place"
            yield Name(place.start + shift, place.end + shift, cue, place.country)
