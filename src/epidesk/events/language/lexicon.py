"""The cue that each word or phrase carries."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from epidesk.events.language.numerals import is_compound_numeral, numeral_words
from epidesk.events.memo import Memo

LANGUAGES = ("en", "de", "fr", "es", "pt")
UNKNOWN = "word"
BEFALLS_A_PERSON = {"contracted", "diagnosed", "hospitalised", "hospitalized"}

_TELLING_CUES = {"case", "death", "deaths", "died", "fatal", "one_person", "confirmed", "both"}


class Lexicon:
    def __init__(self, language: str) -> None:
        self.language = language
        self.words: dict[str, tuple[str, ...]] = {}
        # By first word: the words that follow and the cue, longest phrase first.
        self.phrases: dict[str, list[tuple[list[str], str]]] = {}
        self._starts: dict[str, tuple[str, ...]] = {}
        self._ends: dict[str, tuple[str, ...]] = {}
        listing = tomllib.loads(
            (files(__package__) / "cues" / f"{language}.toml").read_text("utf-8")
        )
        compounds = listing.pop("compounds", {})
        for cue, entries in listing.items():
            for entry in entries.split():
                self._add(entry, (cue,))
        for entry, cues in compounds.items():
            self._add(entry, tuple(cues.split()))
        for phrases in self.phrases.values():
            phrases.sort(key=lambda phrase: -len(phrase[0]))
        # A sentence that has none of these words, and no digit or date, holds no count.
        self.telling_words = (
            numeral_words(language)
            .union(BEFALLS_A_PERSON)
            .union(word for word, cues in self.words.items() if cues[-1] in _TELLING_CUES)
            .union(
                rest[-1]
                for phrases in self.phrases.values()
                for rest, cue in phrases
                if cue == "died"
            )
        )
        self.cues_of = lru_cache(maxsize=50_000)(self._look_up)
        self.last_cues = Memo[str, str](lambda word: self.cues_of(word)[-1])
        self.plain_cues = Memo(self._plain_cue)
        self.phrase_openings = {
            (first, rest[0]) for first, phrases in self.phrases.items() for rest, _ in phrases
        }

    def may_count(self, word: str) -> bool:
        is_compound = self.language == "de" and is_compound_numeral(word)
        return word[0].isdecimal() or word in numeral_words(self.language) or is_compound

    def _plain_cue(self, word: str) -> str:
        """Empty for a word that may open a number or is a compound."""
        cues = self.cues_of(word)
        return "" if len(cues) > 1 or self.may_count(word) else cues[0]

    def _add(self, entry: str, cues: tuple[str, ...]) -> None:
        if "_" in entry:
            first, *rest = entry.split("_")
            self.phrases.setdefault(first, []).append((rest, cues[0]))
        elif entry.endswith("*"):
            self._starts.setdefault(entry[:-1], cues)
        elif entry.startswith("*"):
            self._ends.setdefault(entry[1:], cues)
            self.words.setdefault(entry[1:], cues)
        else:
            self.words.setdefault(entry, cues)

    def _look_up(self, word: str) -> tuple[str, ...]:
        if word in self.words:
            return self.words[word]
        # A footnote's number that has lost its raising: "cases1".
        if len(word) > 4 and word[-1].isdecimal() and word[:-1] in self.words:
            return self.words[word[:-1]]
        if self._starts:
            for length in range(min(len(word), 20), 3, -1):
                if cues := self._ends.get(word[-length:]) or self._starts.get(word[:length]):
                    return cues
        return (UNKNOWN,) if word[0].isalnum() else (word if word in ",;:()" else "mark",)


@cache
def lexicon_for(language: str) -> Lexicon:
    return Lexicon(language)
