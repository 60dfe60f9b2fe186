"""A report's title and text, with the diseases and places that they name, and its opening."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from epidesk.events.diseases import Disease, DiseaseMention, Lexicon, scan_diseases
from epidesk.events.event import Evidence, Part
from epidesk.events.names import Words, guess_language
from epidesk.events.places import PlaceMention, scan_places
from epidesk.events.subject.cues import cue_table
from epidesk.events.subject.roles import mark_roles
from epidesk.events.subject.spot import Mention, Sentence, Spot
from epidesk.events.subject.unlisted import add_unlisted

# A report says what it is about within this many words. Later names count only by their number.
_OPENING_WORDS = 400
_LEAD_WORDS = 40
# A forwarded article's header, as in a ProMED post.
_HEADER = re.compile(r"^(?:Source|Источник): ?.*(?:\n.*\S.*){0,4}", re.MULTILINE)
_HEADER_CHARACTERS = 1_000
_COUNTED = frozenset({"case", "ill", "care", "death", "person"})


class Report:
    def __init__(self, title: str, text: str, names: Lexicon, language: str | None = None) -> None:
        heading, body = Words(title), Words(text)
        self.names = names
        self.language = language or guess_language(heading, body)
        self.words: dict[Part, Words] = {"title": heading, "text": body}
        in_text = scan_diseases(body, self.language, names)
        named = frozenset(mention.disease.name for mention in in_text)
        in_title = scan_diseases(heading, self.language, names, named)
        self.diseases: dict[Part, list[DiseaseMention]] = {"title": in_title, "text": in_text}
        add_unlisted(self.words, self.diseases, self.language)
        places = scan_places([(heading, in_title), (body, in_text)], self.language)
        self.places: dict[Part, list[PlaceMention]] = dict(zip(self.words, places, strict=True))
        self._sentences = {part: list(self._read_opening(part)) for part in self.words}
        self.opening = self._mark_opening()
        self.head = [sentence for sentence in self.opening if sentence.in_head]
        self.lead = [sentence for sentence in self.opening if sentence.in_lead]
        self.disease_spots = self._spots(self.diseases)
        self.place_spots = self._spots(self.places)
        mark_roles(self.place_spots, self.words)

    def disease_called(self, name: object) -> Disease | None:
        """One of the table's, or one that only this report names."""
        named = (spot.mention.disease for spot in self.disease_spots)
        return self.names.diseases.get(str(name)) or next(
            (d for d in named if d.name == name), None
        )

    def evidence(self, part: Part, start: int, end: int) -> Evidence:
        return Evidence(part=part, start=start, end=end, quote=self.words[part].text[start:end])

    def evidence_of(self, spot: Spot[Mention]) -> Evidence:
        return self.evidence(spot.part, spot.mention.start, spot.mention.end)

    def evidence_in(self, sentence: Sentence, start: int = 0, stop: int | None = None) -> Evidence:
        """Some words of a sentence, or all."""
        words = self.words[sentence.part]
        last = sentence.first + (stop or len(sentence.keys)) - 1
        return self.evidence(sentence.part, words.starts[sentence.first + start], words.ends[last])

    def _read_opening(self, part: Part) -> Iterator[Sentence]:
        words = self.words[part]
        cues = cue_table(self.language).cues(words.keys[:_OPENING_WORDS])
        for place in self.places[part]:
            _overwrite(cues, place, "place")
        for disease in self.diseases[part]:
            _overwrite(cues, disease, "denied" if disease.negated else "disease")
        starts = [start for start in words.sentence_starts if start < len(cues)]
        for start, stop in pairwise([*starts, len(cues)]):
            own = cues[start:stop]
            yield Sentence(part, start, words.keys[start:stop], own, frozenset(own), _tallies(own))

    def _mark_opening(self) -> list[Sentence]:
        title, text = self._sentences["title"], self._sentences["text"]
        body = self.words["text"]
        header = _HEADER.search(body.text, 0, _HEADER_CHARACTERS)
        start = body.index_at(header.end()) if header else 0
        prose = [sentence for sentence in text if sentence.first >= start] or text
        for sentence in title or text[:1]:
            sentence.in_head = True
        for sentence in prose or title:
            sentence.in_lead = not prose or sentence.first < prose[0].first + _LEAD_WORDS
        return title + text

    def _spots(self, mentions: dict[Part, list[Mention]]) -> list[Spot[Mention]]:
        return [self._spot(part, mention) for part, found in mentions.items() for mention in found]

    def _spot(self, part: Part, mention: Mention) -> Spot[Mention]:
        if mention.first >= _OPENING_WORDS:
            return Spot(part, mention, None)
        sentence = self._sentences[part][self.words[part].sentence_number(mention.first)]
        return Spot(part, mention, sentence, sentence.present, sentence.in_head, sentence.in_lead)


def cues_of(sentences: Sequence[Sentence]) -> set[str]:
    return {cue for sentence in sentences for cue in sentence.present if cue}


def _overwrite(cues: list[str], mention: DiseaseMention | PlaceMention, cue: str) -> None:
    for at in range(mention.first, min(mention.stop, len(cues))):
        cues[at] = cue if at == mention.first else ""


def _tallies(cues: list[str]) -> bool:
    return "number" in cues and any(
        not _COUNTED.isdisjoint(cues[max(0, at - 2) : at + 5])
        for at, cue in enumerate(cues)
        if cue == "number"
    )
