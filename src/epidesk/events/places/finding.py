"""Find the places that a document names, each resolved by the others around it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise
from math import log10

from epidesk.events.diseases import DiseaseMention, lexicon, scan_diseases
from epidesk.events.names import Words, guess_language
from epidesk.events.places import cues
from epidesk.events.places.gazetteer import Place, gazetteer
from epidesk.events.places.readings import Reading, find_readings
from epidesk.events.places.setting import Setting, setting_of
from epidesk.events.places.spelling import respelt_readings

# Scores are in powers of ten of population: a town in the text's country beats one elsewhere
# that is a thousand times as large.
_KIND_BONUS = {"country": 2.2, "province": 0.4, "district": -0.3, "town": 0.0}
_COUNTRY_NAMED = 3.2
_PROVINCE_NAMED = 1.5
_RANK_FITS = 1.2
_RANKED_BELOW_COUNTRY = 2.5
_BESIDE_ITS_AREA = 5.0
_SOUNDS_AMERICAN = 2.2
# Places known the world over need no country beside them; lesser ones need only a cue.
_FAMOUS = 5.7
_NOTABLE = 4.5
_AT_HOME = 0.4
_LIST_GAP = 8


@dataclass(slots=True)
class PlaceMention:
    # Character offsets.
    start: int
    end: int
    # The same span in words: the first, and the one after the last.
    first: int
    stop: int
    place: Place
    # "Kenyan" rather than "Kenya".
    demonym: bool = False

    @property
    def country(self) -> str:
        return self.place.country


@dataclass(slots=True)
class _Candidate:
    reading: Reading
    setting: Setting
    # The places that the text puts it in ("Paris, Texas", "Nigeria (Niger)").
    placed: tuple[Place, ...] = ()


def find_places(text: str, *, language: str | None = None) -> list[PlaceMention]:
    """Every mention, in order. Names inside a disease's name, like Sudan virus, are left out."""
    words = Words(text)
    language = language or guess_language(words)
    return scan_places([(words, scan_diseases(words, language, lexicon()))], language)[0]


def scan_places(
    parts: Sequence[tuple[Words, Sequence[DiseaseMention]]], language: str
) -> list[list[PlaceMention]]:
    """The mentions in each part of one document, such as its title and its text."""
    found = [_candidates(words, diseases, language) for words, diseases in parts]
    sounds_american = any(not cues.AMERICAN_WORDS.isdisjoint(words.keys) for words, _ in parts)
    context = _Context(list(chain.from_iterable(found)), language, sounds_american)
    return [
        _with_respelt(list(_mentions(words, candidates, context)), words, diseases, context)
        for (words, diseases), candidates in zip(parts, found, strict=True)
    ]


def _candidates(
    words: Words, diseases: Sequence[DiseaseMention], language: str
) -> list[_Candidate]:
    candidates = [
        _Candidate(reading, setting_of(reading, words, language))
        for reading in find_readings(words, language, _covered(diseases))
        if reading.key not in cues.NEVER_PLACES
    ]
    for left, right in pairwise(candidates):
        between = range(left.reading.stop, right.reading.first)
        if len(between) > (2 if left.setting.rank else 0) + (words.key(between.stop - 1) == "in"):
            continue
        if not right.reading.meaning.demonym and "." not in words.gaps[between.stop]:
            left.placed = left.placed or _lying_in(left.reading, right.reading)
            if "(" in words.gaps[between.stop] and not left.placed:
                right.placed = _lying_in(right.reading, left.reading)
    for left, right in pairwise(candidates):
        if right.reading.first - left.reading.stop <= _LIST_GAP and _share_list(left, right, words):
            left.placed = left.placed or _fellow_provinces(left.reading, right.reading)
            right.placed = right.placed or _fellow_provinces(right.reading, left.reading)
    return candidates


def _share_list(left: _Candidate, right: _Candidate, words: Words) -> bool:
    between = words.keys[left.reading.stop : right.reading.first]
    is_joined = all(key.isdigit() or key in cues.LIST_LINKS for key in between)
    is_next_row = "\n" in words.gaps[right.reading.first] and bool(between)
    return is_joined and (is_next_row or right.reading.first in words.sentence(left.reading.first))


def _fellow_provinces(name: Reading, neighbour: Reading) -> tuple[Place, ...]:
    """In "Kano 60, Niger 20" a country's name is that of a state, like its neighbour's."""
    places, others = name.meaning.places, neighbour.meaning.places
    if not _is_country(places) or _is_country(others):
        return ()
    if name.meaning.demonym:  # Ethiopia has a region called Somali.
        places += tuple(gazetteer().look_up(name.key)[0])
    lands = {p.country for p in others if p.kind == "province"}
    lands -= {p.country for p in places if p.kind == "country"}
    return tuple(p for p in places if p.kind == "province" and p.country in lands)


def _lying_in(inner: Reading, outer: Reading) -> tuple[Place, ...]:
    areas = {
        (area.country, area.province)
        for area in outer.meaning.places
        if area.kind in ("country", "province")
    }
    # "Niger, Nigeria" and "Georgia, Armenia" are lists of countries.
    if inner.key == outer.key or (inner.first < outer.first and _is_listed(inner, outer)):
        return ()
    return tuple(
        place
        for place in inner.meaning.places
        if place.kind != "country"
        and ((place.country, None) in areas or (place.country, place.province) in areas)
    )


def _is_listed(inner: Reading, outer: Reading) -> bool:
    is_country = [any(p.kind == "country" for p in r.meaning.places) for r in (inner, outer)]
    return all(is_country) and inner.key != "georgia"


@lru_cache(maxsize=50_000)
def prominence(place: Place) -> float:
    # Even the smallest country is better known than most towns, and a province than its towns.
    floor = {"country": 300_000, "province": 30_000}.get(place.kind, 1_000)
    return log10(place.population + floor) + _KIND_BONUS[place.kind]


class _Context:
    """The countries and provinces that a document points to, and by which names."""

    def __init__(
        self, candidates: Sequence[_Candidate], language: str, sounds_american: bool
    ) -> None:
        self.sounds_american = sounds_american
        self._votes: dict[tuple[str, str | None], dict[str, float]] = defaultdict(dict)
        voted = set()
        for candidate in candidates:
            setting = candidate.setting
            if not setting.generic and not _is_personal(candidate):
                # A name that stands alike again would cast the same vote.
                ballot = candidate.reading.key, setting.rank, setting.locative
                if candidate.placed or ballot not in voted:
                    self._vote(candidate)
                if not candidate.placed:
                    voted.add(ballot)
        self._totals = {area: sum(votes.values()) for area, votes in self._votes.items()}
        self.main_country = max(self._totals, key=self._totals.__getitem__, default=("", None))[0]
        self.names_a_country = any(
            province is None and max(votes.values()) == 1
            for (_, province), votes in self._votes.items()
        )
        self._home = () if self.names_a_country else cues.HOME_COUNTRIES.get(language, ())

    def _vote(self, candidate: _Candidate) -> None:
        setting = candidate.setting
        places = candidate.placed or candidate.reading.meaning.places
        if setting.ordinary and not (setting.rank or candidate.placed or _is_country(places)):
            return
        scores = [_plain_score(place, setting) for place in places]
        best = max(scores)
        likely = [place for place, score in zip(places, scores, strict=True) if score > best - 1.3]
        is_sure = best >= _FAMOUS or candidate.placed
        weight = 1.0 if is_sure else 0.4 if setting.rank or setting.locative else 0.1
        weight /= len({place.country for place in likely}) ** 2
        for place in likely:
            for area in ((place.country, None), (place.country, place.province)):
                votes = self._votes[area]
                votes[candidate.reading.key] = max(weight, votes.get(candidate.reading.key, 0))

    def support(self, country: str, province: str | None, key: str) -> float:
        """From 0 to 1: how firmly names other than `key` point to an area."""
        area = (country, province)
        least = _AT_HOME if province is None and country in self._home else 0.0
        if area not in self._totals:
            return least
        return min(1.0, max(least, self._totals[area] - self._votes[area].get(key, 0)))


def _is_country(places: Sequence[Place]) -> bool:
    return any(place.kind == "country" for place in places)


def _is_personal(candidate: _Candidate) -> bool:
    """Whether it is part of the name of a person or a body."""
    reading = candidate.reading
    if not candidate.setting.in_other_name or candidate.placed:
        return False
    is_famous = max(map(prominence, reading.meaning.places)) >= _FAMOUS + 0.5
    return reading.key in cues.PERSONAL_NAMES or not is_famous


def _plain_score(place: Place, setting: Setting) -> float:
    score = prominence(place) + _RANK_FITS * (setting.rank == place.kind)
    return score - _RANKED_BELOW_COUNTRY * (setting.rank == "province" and place.kind == "country")


def _score(place: Place, candidate: _Candidate, context: _Context) -> float:
    key = candidate.reading.key
    score = _plain_score(place, candidate.setting) + _BESIDE_ITS_AREA * (place in candidate.placed)
    if place.country == "US" and _rivals_country(place):
        has_its_towns = context.support(place.country, place.province, key) > 0
        score += _SOUNDS_AMERICAN * (context.sounds_american or has_its_towns)
    score += _COUNTRY_NAMED * context.support(place.country, None, key)
    if place.province:
        score += _PROVINCE_NAMED * min(1, 2.5 * context.support(place.country, place.province, key))
    return score


def _mentions(
    words: Words, candidates: Sequence[_Candidate], context: _Context
) -> Iterator[PlaceMention]:
    for candidate in candidates:
        place = _best_place(candidate, context)
        if _is_meant(place, candidate, context):
            yield _mention(words, candidate.reading, place)


def _with_respelt(
    mentions: list[PlaceMention],
    words: Words,
    diseases: Sequence[DiseaseMention],
    context: _Context,
) -> list[PlaceMention]:
    taken = _covered(mentions) | _covered(diseases)
    readings = respelt_readings(words, context.main_country, taken) if context.main_country else ()
    mentions += [_mention(words, reading, reading.meaning.places[0]) for reading in readings]
    return sorted(mentions, key=lambda mention: mention.start)


def _covered(mentions: Sequence[PlaceMention | DiseaseMention]) -> set[int]:
    return {index for mention in mentions for index in range(mention.first, mention.stop)}


def _mention(words: Words, reading: Reading, place: Place) -> PlaceMention:
    start, end = words.starts[reading.first], words.ends[reading.stop - 1]
    is_demonym = reading.meaning.demonym and place in reading.meaning.places
    return PlaceMention(start, end, reading.first, reading.stop, place, is_demonym)


def _best_place(candidate: _Candidate, context: _Context) -> Place:
    places = candidate.placed or candidate.reading.meaning.places
    if len(places) == 1:
        return places[0]
    # A country's name means a lesser place only if that is a large province, or is called one.
    if _is_country(places) and candidate.setting.rank not in ("province", "district"):
        places = tuple(p for p in places if p.kind == "country" or _rivals_country(p))
    return max(places, key=lambda place: _score(place, candidate, context))


def _rivals_country(place: Place) -> bool:
    return (place.country, place.name) in cues.RIVALS_OF_COUNTRIES and place.kind == "province"


def _is_meant(place: Place, candidate: _Candidate, context: _Context) -> bool:
    setting, key = candidate.setting, candidate.reading.key
    if _is_personal(candidate):
        return False
    if place.kind == "country":
        return key not in cues.ORDINARY_COUNTRIES or setting.capital_counts or setting.locative
    at_home = context.support(place.country, None, key) >= _AT_HOME
    if setting.generic:
        return bool(at_home and (setting.rank or (candidate.placed and setting.locative)))
    if candidate.placed:
        return (
            not setting.ordinary
            or setting.capital_counts
            or setting.locative
            or (prominence(place) >= _NOTABLE)
        )
    fame, cued = prominence(place), bool(setting.rank or setting.locative)
    if setting.ordinary:
        if at_home:
            return (
                bool(setting.rank)
                or (cued and setting.capital_counts)
                or (fame >= _FAMOUS and (cued or setting.capital_counts))
            )
        return fame >= _FAMOUS and cued
    if at_home:
        return cued or fame >= _NOTABLE or context.support(place.country, place.province, key) > 0
    if context.names_a_country:
        return fame >= _FAMOUS + (0 if cued else 0.4)
    return fame >= _FAMOUS or (cued and fame >= _NOTABLE) or setting.rank == place.kind
