"""The value of a number, in digits of any grouping or in words."""

import re
from functools import cache
from typing import NamedTuple

from epidesk.events.language.numeral_words import (
    CARDINALS,
    HALVES,
    JOINERS,
    ORDINALS,
    ROUND_NUMBERS,
    SCALES,
)

# 1,234,567 and 12,34,567; 1.234; 1'234; 1 234 with any kind of space.
_GROUPS = (
    r"(?:,\d\d){0,3}(?:,\d{3})+|(?:\.\d{3})+|(?:['’]\d{3})+"
    r"|(?:[ \xa0\u2009\u202f]\d{3}(?![.,]\d))+"
)
DIGITS = rf"(?:[1-9]\d{{0,2}}(?:{_GROUPS})(?!\d)|\d+)(?:[.,]\d+)?"
_IN_DIGITS = re.compile(rf"({DIGITS})(?:(st|nd|rd|th|er|ère|e|ème|º|ª)|([km]))?")
_FRACTION = re.compile(r"(.*)[.,](\d{1,2}|\d{4,})|(0)[.,](\d+)")
_GERMAN_PART = re.compile("|".join(sorted([*CARDINALS["de"], *SCALES["de"], "und"], key=len)[::-1]))
_GERMAN_COMPOUND = re.compile(f"(?:{_GERMAN_PART.pattern}){{2,12}}")
_SHORT_SCALES = {"k": 1000, "m": 10**6}
_MOST_DIGITS = 15
_MOST_WORDS = 14


class Numeral(NamedTuple):
    # None for a number that cannot count anything, such as 2.5.
    value: int | None
    # "digits", "words", "ordinal" or "round".
    form: str
    # The position after its last word.
    end: int


@cache
def numeral_words(language: str) -> frozenset[str]:
    return frozenset(
        [*CARDINALS[language], *SCALES[language], *ORDINALS[language], *ROUND_NUMBERS, *HALVES]
    )


def is_compound_numeral(word: str) -> bool:
    """German writes "dreihundertzwölf" as one word."""
    return _GERMAN_COMPOUND.fullmatch(word) is not None


def read_numeral(words: list[str], start: int, language: str) -> Numeral | None:
    """The number that begins at this position of the lower-case words."""
    word = words[start]
    if word[0].isdecimal():
        return _read_digits(words, start, language)
    if word in HALVES:
        end = start + 2 + (words[start + 1 : start + 2] == ["a"])
        scale = SCALES[language].get(words[end - 1]) if end <= len(words) else None
        return Numeral(scale // 2, "words", end) if scale else None
    if word in ROUND_NUMBERS:
        return Numeral(ROUND_NUMBERS[word], "round", start + 1)
    if word in ORDINALS[language]:
        return Numeral(ORDINALS[language][word], "ordinal", start + 1)
    return _read_words(words, start, language)


def _read_digits(words: list[str], start: int, language: str) -> Numeral:
    word, following = words[start], words[start + 1] if start + 1 < len(words) else ""
    if word.isdecimal() and len(word) <= _MOST_DIGITS and following not in SCALES[language]:
        return Numeral(int(word), "digits", start + 1)
    match = _IN_DIGITS.fullmatch(word)
    if not match or len(match[1]) > _MOST_DIGITS:
        return Numeral(None, "digits", start + 1)
    digits = match[1]
    scale = _SHORT_SCALES.get(match[3]) or SCALES[language].get(following, 1)
    decimal_mark = "." if language == "en" else ","
    if scale > 1 and digits.count(decimal_mark) == 1:
        whole, fraction = digits.split(decimal_mark)
    elif parts := _FRACTION.fullmatch(digits):
        whole, fraction = (part for part in parts.groups() if part is not None)
    else:
        whole, fraction = digits, ""
    if fraction and scale == 1:
        return Numeral(None, "digits", start + 1)
    value = int(re.sub(r"\D", "", whole + fraction)) * scale // 10 ** len(fraction)
    return Numeral(
        value, "ordinal" if match[2] else "digits", start + 1 + (scale > 1 and not match[3])
    )


def _read_words(words: list[str], start: int, language: str) -> Numeral | None:
    cardinals, scales = CARDINALS[language], SCALES[language]
    parts: list[str] = []
    end = start
    for position, word in enumerate(words[start : start + _MOST_WORDS], start):
        if language == "de" and is_compound_numeral(word) and _only_scales(parts[-1:], language):
            parts += [part for part in _GERMAN_PART.findall(word) if part != "und"]
        elif word in scales or (word in cardinals and _continues(parts, cardinals[word], language)):
            parts.append(word)
        elif parts and _continues(parts, ORDINALS[language].get(word, 10**9), language):
            return Numeral(
                _total(parts, language) + ORDINALS[language][word], "ordinal", position + 1
            )
        elif (word == JOINERS[language] and position == end and _may_join(parts, language)) or (
            word == ","
            and parts[-1:] == ["thousand"]
            and "hundred" in words[position + 2 : position + 3]
        ):
            continue
        else:
            break
        end = position + 1
    return Numeral(_total(parts, language), "words", end) if parts else None


def _only_scales(parts: list[str], language: str) -> bool:
    return all(part in SCALES[language] for part in parts)


def _may_join(parts: list[str], language: str) -> bool:
    """ "Three hundred and two" and "treinta y dos" are one number; "twenty and two" are two."""
    return bool(parts) and (language in ("fr", "es") or _only_scales(parts[-1:], language))


def _continues(parts: list[str], value: int, language: str) -> bool:
    if not parts:
        return True
    last = parts[-1]
    if last in SCALES[language]:
        return value < SCALES[language][last]
    previous = CARDINALS[language][last]
    if language == "fr" and ((previous, value) == (4, 20) or (previous in (20, 60) and value < 20)):
        return True
    is_tens = previous % 10 == 0 and (previous > 10 or language == "fr")
    return value < (100 if previous >= 100 else 10 if is_tens else 0)


def _total(parts: list[str], language: str) -> int:
    total = group = 0
    for part in parts:
        scale = SCALES[language].get(part)
        if scale is None:
            is_eighty = part.startswith("vingt") and group % 100 == 4
            group += 76 if is_eighty else CARDINALS[language][part]
        elif scale < 1000:
            group = max(group, 1) * scale
        else:
            total, group = total + max(group, 1) * scale, 0
    return total + group
