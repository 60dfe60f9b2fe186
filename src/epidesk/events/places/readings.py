"""The words of a text that may name a place, each with the places that it could be."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import compress, count
from pathlib import Path

from epidesk.events.memo import Memo
from epidesk.events.names import Words, name_key, read_rows, split_names, word_key
from epidesk.events.places import cues
from epidesk.events.places.countries import country_rows
from epidesk.events.places.gazetteer import Place, gazetteer

_WITHIN_NAME = re.compile(r"\s{0,3}[-‐‑'’‘`´.&]?\s{0,3}")
# Our own names may hold more: "Congo (Kinshasa)", "Taiwan, China".
_WITHIN_OWN_NAME = re.compile(r"\.?\s{0,3}[-‐‑–'’‘`´&,(]?\s{0,3}")
_COUNTRY_CONTINUES = ("congo", "kongo", "taiwan", "hong kong", "hong kong sar")


@dataclass(frozen=True, slots=True)
class Meaning:
    # Empty for a phrase that only looks like a place.
    places: tuple[Place, ...]
    # The languages in which it is also an ordinary word.
    ordinary_in: frozenset[str] = frozenset()
    demonym: bool = False
    # How the project's own tables write it, which tells what capitals it needs.
    written: str | None = None


@dataclass(slots=True)
class Reading:
    first: int
    stop: int
    key: str
    meaning: Meaning


def _other_place(code: str, known_as: str, own_name: str) -> Place:
    places = [p for p in gazetteer().look_up(name_key(known_as))[0] if p.country == code]
    place = max(places, key=lambda place: (place.population, place.kind == "province"))
    return replace(place, name=own_name, kind="province", province=own_name) if own_name else place


def _own_entries() -> Iterator[tuple[str, Place | None, bool]]:
    for code, name, _, others, demonyms in country_rows():
        place = gazetteer().countries[code]
        yield from ((written, place, False) for written in (name, *split_names(others)))
        yield from ((written, place, True) for written in split_names(demonyms))
    for code, known_as, others, own_name in read_rows(
        Path(__file__).with_name("other_names.txt"), 4
    ):
        place = _other_place(code, known_as, own_name)
        yield from ((written, place, False) for written in split_names(others))
    yield from ((written, None, False) for written in split_names(cues.NOT_PLACES))


@cache
def _own_names() -> dict[str, Meaning]:
    names: dict[str, Meaning] = {}
    for written, place, demonym in _own_entries():
        key = name_key(written)
        known = names[key].places if key in names else ()
        places = tuple(dict.fromkeys((*known, place))) if place else ()
        if key not in names or names[key].demonym == demonym:
            names[key] = Meaning(places, demonym=demonym, written=written)
    for key, meaning in list(names.items()):
        if meaning.demonym:
            names.setdefault(key + "s", meaning)
    return names


def country_name_keys() -> list[str]:
    """The key of every name of a country in any of the languages, without demonyms."""
    keys = dict.fromkeys((*_own_names(), *gazetteer().country_keys()))
    meanings = ((key, meaning_of(key)) for key in keys)
    return [
        key
        for key, meaning in meanings
        if meaning and not meaning.demonym and any(p.kind == "country" for p in meaning.places)
    ]


@cache
def _own_beginnings() -> frozenset[str]:
    keys = map(str.split, _own_names())
    return frozenset(" ".join(key[:length]) for key in keys for length in range(1, len(key) + 1))


@lru_cache(maxsize=50_000)
def meaning_of(key: str) -> Meaning | None:
    places, ordinary_in = gazetteer().look_up(key)
    own = _own_names().get(key)
    if own is None:
        return Meaning(tuple(places), ordinary_in) if places else None
    if own.demonym:
        # French "Indien" is a demonym and German "Indien" the country.
        countries = tuple(place for place in places if place.kind == "country")
        return Meaning(countries) if countries else own
    if not own.places or (own.written or "").isupper():
        return own
    return replace(
        own, places=tuple(dict.fromkeys((*own.places, *places))), ordinary_in=ordinary_in
    )


@lru_cache(maxsize=50_000)
def _may_go_on(key: str) -> bool:
    return key in _own_beginnings() or gazetteer().has_longer(key)


@cache
def _starters(language: str, caseless: bool) -> Memo[str, bool]:
    return Memo(lambda word: _may_start(word, language, caseless))


def _may_start(word: str, language: str, caseless: bool) -> bool:
    key = word_key(word)
    if key in cues.NEVER_STARTING:
        return False
    if not (caseless or word[0].isupper() or key in _own_beginnings()):
        return False
    return bool(meaning_of(key) or _german_genitive(key, language)) or _may_go_on(key)


def find_readings(words: Words, language: str, taken: Set[int]) -> list[Reading]:
    """Longest names first. `taken` holds the words that are part of a disease's name."""
    readings = []
    free, caseless = 0, words.text.islower()
    for first in compress(count(), map(_starters(language, caseless).__getitem__, words.written)):
        if first >= free and first not in taken:
            reading = _longest_reading(words, first, language, taken, caseless)
            if reading:
                free = reading.stop
                if reading.meaning.places:
                    readings.append(reading)
    return readings


def _longest_reading(
    words: Words, first: int, language: str, taken: Set[int], caseless: bool
) -> Reading | None:
    longest, key = None, words.keys[first]
    for stop in range(first + 1, len(words) + 1):
        meaning = meaning_of(key) or _german_genitive(key, language)
        if meaning and (caseless or _has_its_capitals(meaning, words, first, stop, language)):
            longest = Reading(first, stop, key, meaning)
        if stop in taken or not _may_go_on(key) or not _joins(words, stop, key):
            break
        is_ampersand = "&" in words.gaps[stop] and _may_go_on(key + " and")
        key += (" and " if is_ampersand else " ") + words.key(stop)
    if caseless and longest and (longest.meaning.written or "").isupper() and len(longest.key) < 4:
        return None
    return longest


def _german_genitive(key: str, language: str) -> Meaning | None:
    meaning = meaning_of(key[:-1]) if language == "de" and key.endswith("s") else None
    return meaning if meaning and any(p.kind == "country" for p in meaning.places) else None


def _joins(words: Words, index: int, key: str) -> bool:
    gap = words.gaps[index]
    if gap == " ":
        return True
    if "." in gap and len(words.keys[index - 1]) > 3:
        return False
    return bool((_WITHIN_OWN_NAME if key in _COUNTRY_CONTINUES else _WITHIN_NAME).fullmatch(gap))


def _has_its_capitals(meaning: Meaning, words: Words, first: int, stop: int, language: str) -> bool:
    written, word = meaning.written, words.written[first]
    if not meaning.places:
        return True
    if written and written.isupper():
        return word.isupper() and not words.gaps[stop].lstrip().startswith("$")
    if written and written[0].islower():
        return language != "en" or not meaning.demonym
    # "Guinea" in "Guinea and Mali" must not grow into a town called "Guinea And".
    return word[0].isupper() and (
        bool(written)
        or not words.written[stop - 1].islower()
        or (any(place.kind == "country" for place in meaning.places) or language == "ru")
    )
