"""A report's title and text, with the diseases and places that they name."""

from collections.abc import Iterator
from dataclasses import dataclass

from epidesk.events.diseases import DiseaseMention, Lexicon, scan_diseases
from epidesk.events.event import Evidence, Part
from epidesk.events.names import Words, guess_language
from epidesk.events.places import PlaceMention, scan_places

PARTS: tuple[Part, ...] = ("title", "text")


@dataclass(frozen=True, slots=True)
class Report:
    language: str
    words: dict[Part, Words]
    diseases: dict[Part, list[DiseaseMention]]
    places: dict[Part, list[PlaceMention]]
    names: Lexicon

    def each_disease(self) -> Iterator[tuple[Part, DiseaseMention]]:
        return ((part, mention) for part in PARTS for mention in self.diseases[part])

    def each_place(self) -> Iterator[tuple[Part, PlaceMention]]:
        return ((part, mention) for part in PARTS for mention in self.places[part])

    def evidence(self, part: Part, start: int, end: int) -> Evidence:
        return Evidence(part=part, start=start, end=end, quote=self.words[part].text[start:end])


def read_report(title: str, text: str, names: Lexicon, language: str | None = None) -> Report:
    heading, body = Words(title), Words(text)
    language = language or guess_language(heading, body)
    in_text = scan_diseases(body, language, names)
    in_title = scan_diseases(heading, language, names, frozenset(m.disease.name for m in in_text))
    places = scan_places([(heading, in_title), (body, in_text)], language)
    return Report(
        language,
        {"title": heading, "text": body},
        {"title": in_title, "text": in_text},
        dict(zip(PARTS, places, strict=True)),
        names,
    )
