"""Cuts a bulletin into the stretches that each tell of one disease in one country."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeVar

from epidesk.events.counts.count import Count
from epidesk.events.diseases import DiseaseMention
from epidesk.events.passage import Sentence
from epidesk.events.places import PlaceMention
from epidesk.events.study import Study, may_be_same

Named = TypeVar("Named", DiseaseMention, PlaceMention)


class Land(NamedTuple):
    start: int
    end: int
    country: str


@dataclass(slots=True)
class Section:
    # Offsets into the report's text, as are those of the names.
    start: int
    end: int
    disease: DiseaseMention
    land: Land | None


def named_between(names: list[Named], start: int, end: int) -> list[Named]:
    first, stop = (bisect_left(names, at, key=lambda name: name.start) for at in (start, end))
    return names[first:stop]


def land_between(report: Study, start: int, end: int) -> Land | None:
    """The first country that is named, else that of the first place."""
    places = named_between(report.subject.places["text"], start, end)
    first = min(places, key=lambda named: named.place.kind != "country", default=None)
    return Land(first.start, first.end, first.country) if first else None


def prose_sections(report: Study) -> list[Section]:
    """None unless several diseases have counts of their own and the title singles out none."""
    titled = [each.disease for each in report.subject.diseases["title"] if not each.negated]
    if titled and all(may_be_same(titled[0], other) for other in titled):
        return []
    survey = report.survey
    counted: dict[int, list[Count]] = defaultdict(list)
    for count in sorted([*survey.counts, *survey.others], key=lambda count: count.start):
        is_news = count.value and not survey.is_past(count) and not survey.is_worldwide(count)
        if is_news and count.measure in ("cases", "deaths", "animals") and count.form != "told":
            counted[count.sentence.number].append(count)
    sections = list(_cut(report, counted))
    diseases = {section.disease.disease for section in sections}
    is_mixed = any(not may_be_same(one, other) for one in diseases for other in diseases)
    return sections if is_mixed else []


def _cut(report: Study, counted: dict[int, list[Count]]) -> Iterator[Section]:
    """A heading, or a sentence with a count, that names another disease or country opens one."""
    passage, subject = report.survey.passage, report.subject
    current: Section | None = None
    headed: Land | None = None
    has_count = False
    for sentence, start, end in _clauses(report, counted):
        diseases = [d for d in named_between(subject.diseases["text"], start, end) if not d.negated]
        place = land_between(report, start, end)
        is_heading = passage.is_heading(sentence)
        opens = is_heading or sentence.number in counted or _opens_item(report, sentence, place)
        if is_heading and place:
            headed = None if diseases else place
        disease = next(iter(diseases), current.disease if current and is_heading else None)
        if opens and disease:
            section = Section(
                start, end, disease, place or headed or (current.land if current else None)
            )
            if not current or _differs(section, current):
                if current and has_count:
                    yield current
                current, has_count = section, False
        if current:
            current.end, has_count = end, has_count or sentence.number in counted
    if current and has_count:
        yield current


def _clauses(report: Study, counted: dict[int, list[Count]]) -> Iterator[tuple[Sentence, int, int]]:
    """Sentences, with "90 cases of cholera and 12 cases of measles" cut in two."""
    passage = report.survey.passage
    for sentence in passage.sentences[1:]:
        named = [c for c in counted.get(sentence.number, ()) if "of_disease" in c.qualities]
        cuts = [
            second.start for first, second in pairwise(named) if first.disease != second.disease
        ]
        for start, end in pairwise([sentence.start, *cuts, sentence.end]):
            yield sentence, start - passage.text_start, end - passage.text_start


def _opens_item(report: Study, sentence: Sentence, place: Land | None) -> bool:
    return place is not None and report.survey.passage.content[sentence.start - 1] == "\n"


def _differs(section: Section, current: Section) -> bool:
    is_elsewhere = len({land.country for land in (section.land, current.land) if land}) > 1
    return is_elsewhere or not may_be_same(section.disease.disease, current.disease.disease)
