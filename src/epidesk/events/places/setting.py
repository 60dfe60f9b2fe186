"""What the words around a name say: is it a place at all, and of what rank?"""

from dataclasses import dataclass

from epidesk.events.names import Words
from epidesk.events.places import cues
from epidesk.events.places.gazetteer import Kind
from epidesk.events.places.readings import Reading

_RANK_WORDS: dict[Kind, frozenset[str]] = {
    "town": cues.TOWN_WORDS,
    "district": cues.DISTRICT_WORDS,
    "province": cues.PROVINCE_WORDS,
}
_RANKS = {word: kind for kind, words in _RANK_WORDS.items() for word in words}
_WELL_KNOWN = 900_000
_HARMLESS_NEIGHBOURS = (
    cues.DIRECTIONS | cues.INSTITUTION_WORDS | cues.LOCATIVES | cues.NEVER_PLACES | _RANKS.keys()
)


@dataclass(slots=True)
class Setting:
    # "Ituri Province", "the town of Beni".
    rank: Kind | None
    # "in Beni", "Beni has 12", or alone in brackets as ProMED writes it.
    locative: bool
    # It is an ordinary word too, or a name that many countries use.
    ordinary: bool
    generic: bool
    # Its capital letter shows that it is a name.
    capital_counts: bool
    # "Dr Chad Wells", "Margaret Chan".
    in_other_name: bool


def setting_of(reading: Reading, words: Words, language: str) -> Setting:
    first, stop = reading.first, reading.stop
    sentence = words.sentence(first)
    headline = _is_headline(words, first, sentence)
    rank = _rank(words, first, stop)
    return Setting(
        rank=rank,
        locative=_is_locative(words, first, stop),
        ordinary=_is_ordinary(reading, language),
        generic=cues.GENERIC_NAMES.issuperset(reading.key.split()),
        capital_counts=not headline and first != sentence.start and language != "de",
        in_other_name=words.key(first - 1) in cues.HONORIFICS
        or (not (headline or rank or language == "de") and _has_name_beside(words, reading)),
    )


def _is_ordinary(reading: Reading, language: str) -> bool:
    # The German word list holds names as well as nouns, and Russian has no list.
    if language == "de" and any(p.population >= _WELL_KNOWN for p in reading.meaning.places):
        return False
    return language in reading.meaning.ordinary_in or language == "ru"


def _is_headline(words: Words, first: int, sentence: range) -> bool:
    """Capitals throughout, in title case, or none at all."""
    word = words.written[first]
    if word.isupper() or word.islower():
        return True
    near = words.written[max(sentence.start, first - 6) : min(sentence.stop, first + 7)]
    long_words = 0
    for other in near:
        if len(other) > 3:
            if other.islower():
                return False
            long_words += 1
    return long_words > 3


def _rank(words: Words, first: int, stop: int) -> Kind | None:
    if words.gaps[stop] == " ":
        following = words.key(stop + 1) if words.key(stop) == "health" else words.key(stop)
        is_office = following == "department" and words.key(stop + 1) in ("of", "for")
        if (
            following in _RANKS
            and not is_office
            and words.key(stop) + following != "healthdepartment"
        ):
            return _RANKS[following]
    index = first - 1
    while index > first - 4 and words.key(index) in cues.RANK_LINKS:
        index -= 1
    adjoins = index >= 0 and not words.gaps[index + 1].strip()
    return _RANKS.get(words.key(index)) if adjoins else None


def _is_locative(words: Words, first: int, stop: int) -> bool:
    if words.gaps[first].endswith("(") and words.gaps[stop][:1] in (")", ","):
        return True
    if words.key(stop) in cues.TALLY_VERBS and words.key(stop + 1).isdigit():
        return True
    index = first - 1
    while index > first - 3 and words.key(index) in cues.DIRECTIONS:
        index -= 1
    return words.key(index) in cues.LOCATIVES


def _has_name_beside(words: Words, reading: Reading) -> bool:
    before, after = reading.first - 1, reading.stop
    opens_sentence = before <= words.sentence(reading.first).start
    return (
        not opens_sentence and words.gaps[reading.first] == " " and _is_name(words, before)
    ) or (after < len(words) and words.gaps[after] == " " and _is_name(words, after))


def _is_name(words: Words, index: int) -> bool:
    return words.written[index].istitle() and words.keys[index] not in _HARMLESS_NEIGHBOURS
