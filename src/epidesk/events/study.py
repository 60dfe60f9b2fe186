"""All that is read from a report before any value is chosen."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from epidesk.errors import EpiDeskError
from epidesk.events.counts.count import Count
from epidesk.events.counts.finding import find_counts
from epidesk.events.counts.options import Focus
from epidesk.events.counts.survey import Survey
from epidesk.events.dates.options import Day, days_of
from epidesk.events.dates.reading import Published, parse_published
from epidesk.events.diseases import UNDIAGNOSED, Disease, Lexicon
from epidesk.events.elsewhere import places_with_say
from epidesk.events.passage import Name, Passage, text_offset
from epidesk.events.subject import Subject, SubjectModel, choose_subject

MOST_CHARACTERS = 2_000_000
_MOST_DAYS = 120


@dataclass(frozen=True, slots=True)
class Study:
    subject: Subject
    survey: Survey
    days: list[Day]

    @property
    def focus(self) -> Focus:
        disease, country = self.subject.disease.value, self.subject.country.value
        hosts = disease.hosts if disease else ("human",)
        return Focus(disease.name if disease else None, country.code if country else None, hosts)

    @property
    def further_foci(self) -> list[Focus]:
        """The same disease in each other country that has a count of its own."""
        key = self.focus
        others = (code for code in self.survey.countries if code != key.country)
        return [key._replace(country=code, is_key=False) for code in others]

    def days_near(self, count: Count | None) -> list[Day]:
        """All the dates, or in a very long report those around the count."""
        at = bisect_left(self.days, count.start, key=lambda day: day.start) if count else 0
        first = max(0, at - _MOST_DAYS // 2)
        return self.days[first : first + _MOST_DAYS]


def study(
    text: str,
    title: str,
    published: str | date | None,
    names: Lexicon,
    model: SubjectModel | None = None,
) -> Study:
    if (length := len(title) + len(text)) > MOST_CHARACTERS:
        raise EpiDeskError(
            f"The report has {length:,} characters; events are read from at most "
            f"{MOST_CHARACTERS:,}. Split it into parts."
        )
    return study_of(
        choose_subject(title, text, names=names, model=model),
        text,
        title,
        parse_published(published),
    )


def study_of(subject: Subject, text: str, title: str, published: Published | None) -> Study:
    passage = Passage(title, text, published, _names(subject, title, text), subject.language)
    return Study(subject, Survey(passage, find_counts(passage)), list(days_of(passage)))


def _names(subject: Subject, title: str, text: str) -> Iterator[Name]:
    home = subject.country.value.code if subject.country.value else None
    for part in subject.diseases:
        shift = text_offset(title) if part == "text" else 0
        for disease in subject.diseases[part]:
            yield Name(
                disease.start + shift,
                disease.end + shift,
                "disease",
                "" if disease.negated else _key(disease.disease, subject.disease.value),
            )
        places = subject.places[part]
        for place in places_with_say(text, places, home) if part == "text" else places:
            cue = "country" if place.place.kind == "country" else "place"
            yield Name(place.start + shift, place.end + shift, cue, place.country)


def _key(named: Disease, key: Disease | None) -> str:
    return "" if key and named != key and may_be_same(named, key) else named.name


def may_be_same(one: Disease, other: Disease) -> bool:
    """Whether a report may call one outbreak by both names, as "pneumonia" and "legionellosis"."""
    is_vague = any(each.syndrome or each.name == UNDIAGNOSED for each in (one, other))
    return is_vague or one.name in (other.name, other.broader) or other.name == one.broader
