"""Names that a report spells otherwise than the gazetteer, as Arabic and Khmer ones often are."""

import re
from collections.abc import Iterator, Set

from epidesk.events.names import Words, positions
from epidesk.events.places import cues
from epidesk.events.places.gazetteer import gazetteer
from epidesk.events.places.readings import Meaning, Reading

_ARTICLE = re.compile(r"\b(?:[ae][ldnrstz]|ash) ")
_SAME_SOUND = str.maketrans("qcjzwyeiou", "kkgsaaaaaa", " ")
_SILENT_H = re.compile(r"(?<=.)h")
_DOUBLED = re.compile(r"(.)\1+")
_SHORTEST_SOUND = 5
_MOST_WORDS = 3


def sound_key(country: str, key: str) -> str | None:
    """The same for Sharkia and Ash Sharqīyah. Short names sound too much alike to have one."""
    sound = _SILENT_H.sub("", _ARTICLE.sub("", key).translate(_SAME_SOUND))
    sound = _DOUBLED.sub(r"\1", sound)
    return f"={country}{sound}" if len(sound) >= _SHORTEST_SOUND and key.isascii() else None


def respelt_readings(words: Words, country: str, taken: Set[int]) -> Iterator[Reading]:
    """Unknown names before "Province" or "Governorate" that sound like one of the country's."""
    for stop in positions(words.keys, cues.PROVINCE_WORDS):
        if stop - 1 in taken:
            continue
        for first in range(max(0, stop - _MOST_WORDS), stop):
            if words.written[first][0].isupper() and taken.isdisjoint(range(first, stop)):
                key = " ".join(words.keys[first:stop])
                sound = sound_key(country, key)
                if key in cues.GENERIC_NAMES:
                    break
                if sound and len(places := gazetteer().look_up(sound)[0]) == 1:
                    yield Reading(first, stop, key, Meaning(tuple(places)))
                    break
