"""The countries in a cell."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from epidesk.events.diseases import disease_named
from epidesk.events.incidents import words
from epidesk.events.incidents.cells import Resolved, quoted
from epidesk.events.incidents.spelling import Spellings
from epidesk.events.names import Words, name_key, split_names
from epidesk.events.places import all_countries, countries_named, country, place_named
from epidesk.events.places.countries import country_rows
from epidesk.events.places.gazetteer import gazetteer

_PARTS = re.compile(r"[,;/|+\n:()\[\]]| [-–] ")
_CONTINENT = re.compile(rf"(?:{words.CONTINENTS})\b")
_LONGEST_NAME = 10
# A town stands for its country only if it is this large, and ten times any namesake abroad.
_WELL_KNOWN = 500_000
_UNMISTAKABLE = 1_000_000


@dataclass(frozen=True, slots=True)
class _Name:
    written: str
    # The countries that it names, or that have a place of that name.
    codes: tuple[str, ...]
    kind: Literal["country", "place", "unknown"]
    # It stands in brackets or after a colon, so it says more of the name before it.
    aside: bool


def countries_in(text: str) -> Resolved[str]:
    if codes := _as_codes(text):
        return Resolved(codes)
    names = [name for line in text.splitlines() for name in _unheaded(_names(line))]
    found: list[str] = []
    reasons: list[str] = []
    homes = {code for name in names if name.kind == "place" for code in name.codes}
    for name in _countries_of_cases(names, reasons):
        # A place may tell which Congo is meant.
        codes = [code for code in name.codes if code in homes] or name.codes
        if len(codes) == 1:
            found += codes
        else:
            reasons.append(_ambiguity(name))
    known = {code for name in names if name.kind == "country" for code in name.codes}
    for name in names:
        if name.kind == "country" or known & set(name.codes) or (name.aside and known):
            continue
        if len(codes := _stands_for(name, is_alone=not known)) == 1:
            found += codes
        else:
            reasons.append(_why_not(name))
    return Resolved(tuple(dict.fromkeys(found)), tuple(reasons))


def _as_codes(text: str) -> tuple[str, ...]:
    """ISO codes count only in a cell of nothing else: "USA, CA" is not Canada."""
    parts = re.findall(r"\w+", text)
    if all(map(str.isupper, parts)) and len(set(map(len, parts))) == 1:
        codes = [_three_letter_codes().get(part, part) for part in parts]
        if all(map(country, codes)):
            return tuple(dict.fromkeys(codes))
    return ()


def _names(line: str) -> Iterator[_Name]:
    """Whole names first, as some hold commas, brackets or "and"."""
    text = Words(line)
    first = 0
    while first < len(text):
        if text.keys[first] in words.AND:
            first += 1
            continue
        before = line[: text.starts[first]]
        aside = before.count("(") + before.count("[") > before.count(")") + before.count("]")
        aside = aside or ":" in before.rpartition(";")[2]
        end = next((at for at in range(first + 1, len(text)) if _parts_before(text, at)), len(text))
        for stop in range(min(len(text), first + _LONGEST_NAME), end, -1):
            if codes := _across_parts(text, first, end, stop):
                yield _Name(_written(text, first, stop), codes, "country", aside)
                end = stop
                break
        else:
            yield from _part(text, first, end, aside)
        first = end


def _unheaded(names: Iterable[_Name]) -> list[_Name]:
    """Only a country has remarks: in "Europe (Spain, Italy)" the brackets hold the list itself."""
    kept: list[_Name] = []
    follows_country = False
    for name in names:
        if not name.aside:
            follows_country = name.kind == "country"
        elif not follows_country:
            if (
                kept
                and name.kind == "country"
                and not kept[-1].codes
                and _is_region(kept[-1].written)
            ):
                kept.pop()
            name = replace(name, aside=False)
        kept.append(name)
    return kept


def _across_parts(text: Words, first: int, end: int, stop: int) -> tuple[str, ...]:
    """A name that goes on past the separator at `end`, or is turned round there: "Korea, North"."""
    if stop < len(text) and not _parts_before(text, stop):
        return ()
    turned = f"{_written(text, end, stop)} {_written(text, first, end)}"
    return _spelt_rightly(_written(text, first, stop)) or _spelt_rightly(turned)


def _parts_before(text: Words, index: int) -> bool:
    gap = text.gaps[index]
    return bool(_PARTS.search(gap)) or "&" in gap or text.keys[index] in words.AND


def _written(text: Words, first: int, stop: int) -> str:
    return text.text[text.starts[first] : text.ends[stop - 1]]


def _part(text: Words, first: int, end: int, aside: bool) -> Iterator[_Name]:
    """The names between two separators: one as a rule, but two in "UAE Dubai"."""
    if first >= end:
        return
    written = _written(text, first, end)
    if codes := _spelt_rightly(written):
        yield _Name(written, codes, "country", aside)
    elif _is_region(written):
        yield _Name(written, (), "unknown", aside)
    elif homes := _homes(written):
        yield _Name(written, homes, "place", aside)
    elif codes := _misspelt(written):
        yield _Name(written, codes, "country", aside)
    elif words.OR.isdisjoint(text.keys[first:end]) and (leading := _leading(text, first, end)):
        start, stop = leading
        name = _written(text, start, stop)
        yield _Name(name, _spelt_rightly(name), "country", aside)
        yield from _part(text, stop, end, aside)
    elif not words.AROUND_A_COUNTRY.issuperset(text.keys[first:end]):
        yield _Name(written, (), "unknown", aside)


def _leading(text: Words, first: int, end: int) -> tuple[int, int] | None:
    """A country at the start. After an unknown word it may be another: "Equat. Guinea"."""
    for start in range(first, min(end, first + _LONGEST_NAME)):
        for stop in range(min(end, start + _LONGEST_NAME), start, -1):
            if _spelt_rightly(_written(text, start, stop)):
                return start, stop
        if text.keys[start] not in words.AROUND_A_COUNTRY:
            break
    return None


def _countries_of_cases(names: list[_Name], reasons: list[str]) -> list[_Name]:
    """Leaves out the country names that only say where another name lies."""
    kept: list[_Name] = []
    named = {name.codes for name in names if name.kind == "country"}
    for name in (name for name in names if name.kind == "country"):
        last = kept[-1] if kept else None
        if name.codes == ("GE",) and named == {("GE",), ("US",)} and "US" in _homes(name.written):
            continue
        if not (name.aside and last):
            kept.append(name)
        elif set(name.codes) < set(last.codes) or _is_territory(name, last):
            kept[-1] = name
        elif not _lies_with(name, last):
            reasons.append(f"{quoted(name.written)} is only a remark on {quoted(last.written)}")
    return kept


def _lies_with(remark: _Name, name: _Name) -> bool:
    """As in "Réunion (France)", "Nigeria (Niger)" and "DRC (Congo)"."""
    related = {*remark.codes, *_homes(remark.written)}
    return _is_territory(name, remark) or not related.isdisjoint(name.codes)


def _is_territory(name: _Name, state: _Name) -> bool:
    return name.codes[0] in words.TERRITORIES.get(state.codes[0], "").split()


def _spelt_rightly(written: str) -> tuple[str, ...]:
    is_code = len(written) == 2 and country(written) and written != "US"
    return () if is_code else tuple(found.code for found in countries_named(written))


def _misspelt(written: str) -> tuple[str, ...]:
    typed = name_key(written).split()
    spelt_out = {" ".join(short.get(word, word) for word in typed) for short in words.SHORT_FORMS}
    keys = [key for form in sorted(spelt_out) for key in _spellings().nearest(form)]
    return tuple(dict.fromkeys(found.code for key in keys for found in countries_named(key)))


@lru_cache(maxsize=10_000)
def _homes(written: str) -> tuple[str, ...]:
    """The countries that have a province, district or town of this name."""
    if not place_named(written, None):
        return ()
    return tuple(land.code for land in all_countries() if place_named(written, land.code))


def _stands_for(name: _Name, is_alone: bool) -> Sequence[str]:
    """The countries meant by a place that lies in none of those named beside it."""
    places = [place for code in name.codes if (place := place_named(name.written, code))]
    largest = max((place.population for place in places), default=0)
    places = [place for place in places if place.population * 10 >= largest]
    codes = [place.country for place in places]
    if name_key(name.written) in words.USUAL_SLIPS:
        return _misspelt(name.written)
    # Moxico is a province of Angola, and also one slip from Mexico.
    if largest < _UNMISTAKABLE and set(_misspelt(name.written)) - set(codes):
        return ()
    if any(place.kind == "province" for place in places):
        # People list England and Wales among countries.
        return codes if is_alone or codes == ["GB"] else ()
    return codes if is_alone and largest >= _WELL_KNOWN else ()


def _is_region(written: str) -> bool:
    key = name_key(written)
    return bool(_CONTINENT.search(key)) or not words.WIDE_AREAS.isdisjoint(key.split())


def _ambiguity(name: _Name) -> str:
    lands = [land.name for code in name.codes if (land := country(code))]
    return f"{quoted(name.written)} may be {' or '.join(lands)}"


def _why_not(name: _Name) -> str:
    if _is_region(name.written):
        return f"{quoted(name.written)} is a region, not a country"
    if disease_named(name.written):
        return f"{quoted(name.written)} is a disease, not a country"
    if name.kind == "place":
        return f"{quoted(name.written)} is a place whose country is not certain"
    return f"{quoted(name.written)} is not a known country"


@cache
def _three_letter_codes() -> dict[str, str]:
    pairs = Path(__file__).with_name("three_letter_codes.txt").read_text("utf-8").split()
    return {pair[:3]: pair[4:] for pair in pairs}


@cache
def _spellings() -> Spellings:
    own = (
        name for _, first, _, others, _ in country_rows() for name in (first, *split_names(others))
    )
    count = len(gazetteer().countries)
    lines = (line.decode().partition("\t") for line in gazetteer()._names)
    listed = (
        key for key, _, items in lines if any(i.isdigit() and int(i) < count for i in items.split())
    )
    return Spellings([*map(name_key, own), *listed])
