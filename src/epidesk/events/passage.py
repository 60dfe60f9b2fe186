"""A report as sentences of cues, with its names, dates and numbers each taken as one token."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

from epidesk.events.dates.reading import DateMention, Published, find_dates
from epidesk.events.event import Evidence
from epidesk.events.language.lexicon import LANGUAGES, Lexicon, lexicon_for
from epidesk.events.language.noise import FILLER, without_noise
from epidesk.events.language.numerals import (
    DIGITS,
    Numeral,
    read_numeral,
)
from epidesk.text.sentences import sentence_spans

_TOKEN = re.compile(
    r"(?! )(?:[^\W\d_]\w*(?:-\d{1,2}\b(?!-))?|\d\d?:\d\d"
    rf"|{DIGITS}(?:(?:st|nd|rd|th|er|ère|e|ème|k|m(?= [cdips]))\b|[ºª])?"
    r"|(?<=\d)-(?=\d)|(?<=\d )-|[^\w\s\"'“”‘’«».*\[\]-])"
)
_WORD = re.compile(r"[^\W\d_]+")
_RARE_NON_LETTER = re.compile(r"[^\x00-\x7f](?<=[\W\d])")
_ASCII_LETTERS = bytes(b if b > 127 or chr(b).isalpha() else ord(" ") for b in range(256))
_DIGIT = re.compile(r"\d")
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_DATELINE_CHARACTERS = 60
_HEADING_CHARACTERS = 70
# "An imported mpox infection" is a case, though its noun is part of the disease's name.
_ONE_INFECTION = [["a", kind, "disease"] for kind in ("subset", "human", "confirmed", "new")]
_GAP = "\n\n"


class Name(NamedTuple):
    """A disease, country or smaller place, by offsets into the passage."""

    start: int
    end: int
    # "disease", "country" or "place".
    cue: str
    # The code of the country, or the disease's name: empty if the key disease may be meant.
    key: str


@dataclass(slots=True)
class Sentence:
    start: int
    end: int
    # The title is sentence 0 of paragraph 0.
    number: int
    paragraph: int
    names: list[Name]
    dates: list[DateMention]
    # Parallel lists over its tokens, all empty where it cannot hold a count or a date.
    spans: list[tuple[int, int]] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    cues: list[str] = field(default_factory=list)
    # By position, the tokens that are more than a word.
    meanings: dict[int, Name | DateMention | Numeral] = field(default_factory=dict)

    def cue(self, position: int) -> str:
        return self.cues[position] if 0 <= position < len(self.cues) else "edge"

    def add(self, span: tuple[int, int], word: str, cue: str) -> None:
        self.spans.append(span)
        self.words.append(word)
        self.cues.append(cue)


class Passage:
    def __init__(
        self,
        title: str,
        text: str,
        published: Published | None,
        names: Iterable[Name],
        language: str,
    ) -> None:
        """The names' offsets count from the start of the title; see `text_offset`."""
        self.content = title + _GAP + text
        self.text_start = text_offset(title)
        # "İ" alone grows in lower case, which would shift the offsets.
        self.lowered = without_noise(self.content.replace("İ", "I").replace("’", "'").lower())
        self.language = language if language in LANGUAGES else "en"
        self.lexicon = lexicon_for(self.language)
        self.published = published or self._dateline()
        spans = [(0, len(title))]
        spans += [(a + self.text_start, b + self.text_start) for a, b in sentence_spans(text)]
        self.sentences = self._read(
            spans, sorted(n for n in names if self.lowered[n.start] != FILLER)
        )

    def evidence(self, start: int, end: int) -> Evidence:
        quote = self.content[start:end]
        if start < self.text_start:
            return {"part": "title", "start": start, "end": end, "quote": quote}
        start, end = start - self.text_start, end - self.text_start
        return {"part": "text", "start": start, "end": end, "quote": quote}

    def is_heading(self, sentence: Sentence) -> bool:
        is_short = (
            sentence.end - sentence.start < _HEADING_CHARACTERS and "num" not in sentence.cues
        )
        is_own_line = "\n" in self.content[max(0, sentence.start - 3) : sentence.start]
        return is_short and is_own_line and self.content[sentence.end - 1] not in ".!?"

    def _dateline(self) -> Published | None:
        """A full date that opens the text stands in for a missing date of publication."""
        span = (self.text_start, self.text_start + _DATELINE_CHARACTERS)
        vocabulary = set(_WORD.findall(self.lowered, *span))
        for mention in find_dates(self.lowered, span, vocabulary, self.language, None)[:1]:
            before = self.lowered[self.text_start : mention.start].rstrip(" ")
            if mention.day and mention.kind == "day" and before[-1:] in "\n:,(":
                return Published(mention.day, is_exact=True)
        return None

    def _read(self, spans: list[tuple[int, int]], names: list[Name]) -> list[Sentence]:
        sentences: list[Sentence] = []
        paragraph = previous_end = next_name = 0
        known, letters = self.published, letters_only(self.lowered)
        for number, (start, end) in enumerate(spans):
            paragraph += bool(_PARAGRAPH_BREAK.search(self.content, previous_end, start))
            first_name = next_name
            while next_name < len(names) and names[next_name].start < end:
                next_name += 1
            sentence = Sentence(start, end, number, paragraph, names[first_name:next_name], [])
            vocabulary = set(letters[start:end].split())
            sentence.dates = find_dates(
                self.lowered, (start, end), vocabulary, self.language, known
            )
            if (
                sentence.dates
                or self._counts(vocabulary)
                or _DIGIT.search(self.lowered, start, end)
            ):
                _tokenise(sentence, self.lowered, self.lexicon)
            sentences.append(sentence)
            previous_end = end
        return sentences

    def _counts(self, vocabulary: set[str]) -> bool:
        return self.language != "en" or not self.lexicon.telling_words.isdisjoint(vocabulary)


def text_offset(title: str) -> int:
    """Where the text starts in a passage that has this title."""
    return len(title) + len(_GAP)


def letters_only(lowered: str) -> str:
    """The same length, with a space for all else. Splitting this is quicker than a search."""
    spaced = lowered if lowered.isascii() else _RARE_NON_LETTER.sub(" ", lowered)
    return spaced.encode().translate(_ASCII_LETTERS).decode()


def _tokenise(sentence: Sentence, lowered: str, lexicon: Lexicon) -> None:
    position = sentence.start
    marks: list[Name | DateMention] = [*sentence.dates, *sentence.names]
    for mark in sorted(marks, key=attrgetter("start")):
        if mark.start >= position:
            _add_words(sentence, list(_TOKEN.finditer(lowered, position, mark.start)), lexicon)
            sentence.meanings[len(sentence.cues)] = mark
            sentence.add((mark.start, mark.end), "", mark.cue if isinstance(mark, Name) else "date")
            position = mark.end
            if lexicon.language == "de" and sentence.cues[-1] == "disease":
                _add_compound_noun(sentence, mark, lexicon.cues_of(lowered[mark.start : mark.end]))
            elif sentence.cues[-3:] in _ONE_INFECTION and lowered.endswith(
                "infection", 0, position
            ):
                _add_compound_noun(sentence, mark, ["case"])
    _add_words(sentence, list(_TOKEN.finditer(lowered, position, sentence.end)), lexicon)


def _add_compound_noun(sentence: Sentence, name: Name | DateMention, cues: Iterable[str]) -> None:
    """ "Masernfälle" names a disease and its cases."""
    for cue in cues:
        if cue in ("suspected", "new", "case", "cases", "death", "deaths", "outbreak"):
            sentence.meanings[len(sentence.cues)] = name
            sentence.add((name.start, name.end), "", cue)


def _add_words(sentence: Sentence, matches: Sequence[re.Match[str]], lexicon: Lexicon) -> None:
    """Runs of plain words are copied whole; only the others are read one by one."""
    if not matches:
        return
    words, spans = list(map(re.Match.group, matches)), list(map(re.Match.span, matches))
    cues = list(map(lexicon.plain_cues.__getitem__, words))
    openings = lexicon.phrase_openings
    done = 0
    for at in [
        at
        for at, pair in enumerate(zip_longest(words, words[1:]))
        if not cues[at] or pair in openings
    ]:
        if at < done:
            continue
        sentence.spans += spans[done:at]
        sentence.words += words[done:at]
        sentence.cues += cues[done:at]
        found, done, numeral = _read_words(words, at, lexicon)
        if numeral:
            sentence.meanings[len(sentence.cues)] = numeral
        for cue in found:
            sentence.add((spans[at][0], spans[done - 1][1]), words[at], cue)
    sentence.spans += spans[done:]
    sentence.words += words[done:]
    sentence.cues += cues[done:]


def _read_words(
    words: list[str], position: int, lexicon: Lexicon
) -> tuple[tuple[str, ...], int, Numeral | None]:
    """The cues of the phrase, number or compound that starts here, and where it ends."""
    word, end = words[position], position + 1
    for rest, cue in lexicon.phrases.get(word, ()):
        if words[end : end + len(rest)] == rest:
            return (cue,), end + len(rest), None
    cues = lexicon.cues_of(word)
    numeral = read_numeral(words, position, lexicon.language) if lexicon.may_count(word) else None
    if numeral and (cues != ("a",) or numeral.end > end):
        return ("num",), _after_repetition(words, numeral), numeral
    return cues, end, None


def _after_repetition(words: list[str], numeral: Numeral) -> int:
    """ "Nine (9)" is one number."""
    match words[numeral.end : numeral.end + 3]:
        case ["(", digits, ")"] if numeral.form == "words" and digits.lstrip("0") == str(
            numeral.value
        ):
            return numeral.end + 3
    return numeral.end
