"""Each word's cue: what it says about a report, such as "outbreak", "research" or "host:pigs".

The models see only cues, never words, so what they learn from English holds in every language.
"""

import re
from functools import cache
from pathlib import Path

from epidesk.events.memo import Memo
from epidesk.events.names import name_key, positions, read_rows

HOST = "host:"
# What a report of an outbreak speaks of, and what other news does.
OF_OUTBREAKS = frozenset(
    {"case", "outbreak", "ill", "care", "death", "confirm", "spread", "control"}
)
OF_OTHER_NEWS = frozenset(
    {"research", "policy", "vaccine", "trade", "violence", "accident", "celebrity"}
)
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_NUMBER = re.compile(r"\d+(?:st|nd|rd|th)?")
_LONGEST_STEM = 20


class CueTable:
    def __init__(self, language: str) -> None:
        self._words: dict[str, str] = {}
        # By a phrase's first word: the rest, whether it may go on, and the cue.
        self._phrases: dict[str, list[tuple[list[str], bool, str]]] = {}
        for cue, entries in read_rows(Path(__file__).with_name("words") / f"{language}.txt", 2):
            for entry in entries.split():
                first, *rest = name_key(entry).split()
                if rest:
                    self._phrases.setdefault(first, []).append((rest, entry[-1] == "*", cue))
                else:
                    self._words["*" * (entry[0] == "*") + first + "*" * (entry[-1] == "*")] = cue
        self._cue = Memo(self._look_up).__getitem__

    def _look_up(self, key: str) -> str:
        if _NUMBER.fullmatch(key):
            return "year" if _YEAR.fullmatch(key) else "number"
        lengths = range(min(len(key), _LONGEST_STEM), 2, -1)
        forms = (key, *(key[:n] + "*" for n in lengths), *("*" + key[-n:] for n in lengths))
        return next(filter(None, map(self._words.get, forms)), "")

    def cues(self, keys: list[str]) -> list[str]:
        """A cue, or "", for each word. A phrase's cue stands at its first word."""
        cues = list(map(self._cue, keys))
        for at in positions(keys, self._phrases):
            initial = keys[at + 1][:1] if at + 1 < len(keys) else ""
            for rest, is_open, cue in self._phrases[keys[at]]:
                if rest[0][:1] != initial:
                    continue
                found = keys[at + 1 : at + 1 + len(rest)]
                if found and is_open:
                    found[-1] = found[-1][: len(rest[-1])]
                if found == rest:
                    cues[at : at + 1 + len(rest)] = [cue] + [""] * len(rest)
                    break
        return cues


@cache
def cue_table(language: str) -> CueTable:
    return CueTable(language)
