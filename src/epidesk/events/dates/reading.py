"""Finds dates and resolves them against the day of publication, never against the clock."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from epidesk.errors import EpiDeskError
from epidesk.events.dates import words
from epidesk.events.language.lexicon import lexicon_for
from epidesk.events.language.numeral_words import CARDINALS, ORDINALS

_YEAR = r"(?:19|20)\d\d"
_SUFFIX = r"(?:st|nd|rd|th|er|º|°|\.)?"
_PUBLISHED = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?(?:[T ].*)?")
_JOINED = re.compile(r"[-/.] ?\d")
_NUMERIC = re.compile(
    rf"(?<![\w./-])(?:(?P<iso>{_YEAR})[-/.](\d\d?)[-/.](\d\d?)"
    rf"|(\d\d?)(?P<mark>[-/.]) ?(\d\d?)(?P=mark) ?(?P<year>{_YEAR}|(?<! )\d\d))(?![\d/]|[.-]\d)"
)
_SHORT_GERMAN = re.compile(r"(?<![\w.])(\d\d?)\.(\d\d?)\.(?!\d)")
_WEEK = re.compile(
    rf"\b(?:(?P<before>{_YEAR})[- ]?w|(?P<mmwr>mmwr )?(?:{words.WEEK})\s?(?:no\.? ?|n[°º] ?|#)?"
    rf"(?:\d\d?\s?(?:{words.RANGE})\s?(?=\d\d?\b(?! [a-z]{{4}})))?)(?P<week>\d\d?)\b(?![.,]\d|%)"
    rf"(?:(?:\s?[,/(]\s?|\s(?:of|in|de|del)\s|\s)(?P<year>{_YEAR})\b)?"
)
_ORDINAL_WEEK = re.compile(
    rf"\b(?P<week>\d\d?)(?:\.|st|nd|rd|th|e|ème)\s(?:{words.WEEK})\b"
    rf"(?:\s(?:of |de )?(?P<year>{_YEAR})\b)?"
)
_GLOSS = re.compile(r" ?[(\[][a-z ]{0,20}|,? (?:which )?end(?:ing|ed)(?: on)? ")
_AGO = re.compile(words.AGO)
_NEXT_WORD = re.compile(r"\s?([^\W\d]+)")
_COUNTED = {"cases", "deaths", "people", "group", "new", "suspected", "confirmed"}
# A date without its year may lie this far after publication; beyond, it is of the year before.
_DAYS_AHEAD = 20


class Published(NamedTuple):
    # The last day on which the report can have appeared.
    latest: date
    is_exact: bool


@dataclass(slots=True)
class DateMention:
    start: int
    end: int
    # The last day of the period that is named; None if the report does not settle it.
    day: date | None
    # "day", "range", "week", "month", "relative" or "weekday".
    kind: str
    # Month and day, where the year is left out.
    yearless: tuple[int, int] | None = None


class _Patterns(NamedTuple):
    named: re.Pattern[str]
    relative: re.Pattern[str]
    months: frozenset[str]
    relative_words: frozenset[str]


def parse_published(published: str | date | None) -> Published | None:
    if not published:
        return None
    stated = published.isoformat() if isinstance(published, date) else published.strip()
    if match := _PUBLISHED.fullmatch(stated):
        year, month, day = match.groups()
        if latest := _day(int(year), int(month or 12), int(day) if day else None):
            # Some systems write year 1 or 9999 for "unknown".
            return Published(latest, bool(day)) if 1000 < latest.year < 9000 else None
    raise EpiDeskError(f"The publication date {stated!r} is not a date such as 2024-03-15.")


def find_dates(
    lowered: str, span: tuple[int, int], vocabulary: set[str], language: str, at: Published | None
) -> list[DateMention]:
    """The dates of one sentence, in order. Its vocabulary spares most of the searches."""
    patterns = _patterns(language)
    found = list(_numeric(lowered, span, language, at)) if _JOINED.search(lowered, *span) else []
    if not patterns.months.isdisjoint(vocabulary):
        found += _named(patterns.named.finditer(lowered, *span), language, at)
    if not _WEEK_WORDS.isdisjoint(vocabulary) or "-w" in lowered[slice(*span)]:
        found += _weeks(lowered, span, at)
    if not patterns.relative_words.isdisjoint(vocabulary):
        found += _relative(lowered, span, language, at)
    if not found:
        return found
    dates: list[DateMention] = []
    for mention in sorted(found, key=lambda mention: (mention.start, -mention.end)):
        if not dates or mention.start >= dates[-1].end:
            dates.append(mention)
        elif dates[-1].kind == "week" and mention.kind in ("day", "range"):
            dates[-1] = mention
    _supply_years(dates, at)
    for mention, gloss in pairwise(dates):
        # "Week 8 (ending 26 February)" and "Tuesday [12 March]" mean the day that is spelt out.
        is_glossed = _GLOSS.fullmatch(lowered, mention.end, gloss.start)
        if is_glossed and mention.kind in ("week", "weekday", "relative") and gloss.day:
            mention.day = gloss.day
    return dates


_WEEK_WORDS = frozenset(words.WEEK_WORDS.split())


@cache
def _patterns(language: str) -> _Patterns:
    month = "|".join(sorted(words.MONTHS[language], key=len, reverse=True))
    weekday = "|".join(words.WEEKDAYS[language])
    ordinal = "|".join(ORDINALS["en"])
    first_day = rf"\d\d?{_SUFFIX}\s?(?:{words.RANGE})\s?"
    # Most words fail this test of their first two letters, and are spared all the alternatives.
    openers = [*words.MONTHS[language], *words.WEEKDAYS[language], *ORDINALS["en"]]
    openers += words.SHORT_WEEKDAYS.split("|")
    first_letters, second_letters = ("".join({word[n] for word in openers}) for n in (0, 1))
    # Only English puts the day second: "seit Januar 1 880 Fälle" are 1,880.
    no_group = "" if language == "en" else r"|\s\d{3}\b"
    named = (
        rf"\b(?=\d|[{first_letters}][{second_letters}])"
        rf"(?:(?:{weekday}|{words.SHORT_WEEKDAYS})\.?,?\s(?:the |den |dem |\[|\()?)?(?:"
        rf"(?<![\d,.]\d)(?<![yt]y-)(?P<first>{first_day})?"
        rf"(?P<day>\d\d?|(?:{ordinal})(?= of )){_SUFFIX}[\s-]{{0,2}}(?:of |de )?"
        rf"(?P<month>{month})(?:\b|(?={_YEAR}\b))(?:-(?P<short_year>\d\d)\b)?"
        rf"|(?P<month_first>{month})\b(?:\.?\s?(?:the )?"
        r"(?P<first_after>\d\d?(?:[-–]| (?:and|to) (?=\d\d?(?:,|\.|$))))?"
        rf"(?P<day_after>\d\d?)(?:st|nd|rd|th)?\b(?![.,]\d{{1,3}}\b|%{no_group}))?)"
        rf"(?P<tail>\.?[\s,-]{{0,3}}(?:de |del |of )?\[?(?P<year>{_YEAR})\b)?"
    )
    spoken = "|".join(sorted(words.DAYS_BACK[language], key=len, reverse=True))
    relative = rf"\b(?:(?P<spoken>{spoken})|(?P<weekday>{weekday})(?:abend|morgen)?)\b"
    last_words = {re.split(r"\W", phrase)[-1] for phrase in words.DAYS_BACK[language]}
    days = {day.split("-")[0] + time for day in words.WEEKDAYS[language] for time in ("", "abend")}
    return _Patterns(
        re.compile(named),
        re.compile(relative),
        frozenset(words.MONTHS[language]),
        frozenset(last_words | days | {"ago", "vor", "y", "hace"}),
    )


def _day(year: int, month: int, day: int | None) -> date | None:
    try:
        return date(year, month, calendar.monthrange(year, month)[1] if day is None else day)
    except ValueError:
        return None


def _full_year(year: str) -> int:
    return int(year) + (0 if len(year) == 4 else 1900 if int(year) > 69 else 2000)


def _numeric(
    lowered: str, span: tuple[int, int], language: str, at: Published | None
) -> Iterator[DateMention]:
    for match in _NUMERIC.finditer(lowered, *span):
        if match["iso"]:
            day = _day(int(match["iso"]), int(match[2]), int(match[3]))
        else:
            year, first, second = _full_year(match["year"]), int(match[4]), int(match[6])
            day = _day(year, second, first)
            if language == "en" and match["mark"] != ".":
                day = _likelier({day, _day(year, first, second)}, at)
        yield DateMention(*match.span(), day, "day")
    if language == "de":
        for match in _SHORT_GERMAN.finditer(lowered, *span):
            yield DateMention(*match.span(), None, "day", (int(match[2]), int(match[1])))


def _likelier(readings: set[date | None], at: Published | None) -> date | None:
    """In English 03/04 can be either: the reading nearest before publication is meant."""
    days = [day for day in readings if day]
    if len(days) == 1:
        return days[0]
    return max((day for day in days if at and day <= at.latest), default=None)


def _named(
    matches: Iterator[re.Match[str]], language: str, at: Published | None
) -> Iterator[DateMention]:
    for match in matches:
        name = match["month"] or match["month_first"]
        month = words.MONTHS[language][name]
        number, year, end = match["day"] or match["day_after"], match["year"], match.end()
        number = str(ORDINALS["en"].get(number, number or ""))
        if year and _is_count(match, language, at):
            year, end = None, match.start("tail")
        year = year or match["short_year"]
        if not number and not year and (len(name) < 4 or name in ("march", "mars", "sept")):
            continue
        start, kind = match.start(), "day" if number else "month"
        if first := match["first"] or match["first_after"]:
            if match["first"] and int(re.split(r"\D", first)[0]) >= int(number):
                start = match.start("day")
            else:
                kind = "range"
        if year:
            yield DateMention(
                start, end, _day(_full_year(year), month, int(number or 0) or None), kind
            )
        else:
            yield DateMention(start, end, None, kind, (month, int(number or 0)))


def _is_count(match: re.Match[str], language: str, at: Published | None) -> bool:
    """In "by 3 May, 1950 cases were known" the number is no year."""
    following = _NEXT_WORD.match(match.string, match.end())
    if not following or lexicon_for(language).cues_of(following[1])[-1] not in _COUNTED:
        return False
    return not at or at.latest.year - int(match["year"]) not in (0, 1)


def _supply_years(dates: list[DateMention], at: Published | None) -> None:
    """A date without a year lies before the next one of its sentence, or before publication."""
    limit = at.latest + timedelta(_DAYS_AHEAD) if at else None
    following: DateMention | None = None
    for mention in reversed(dates):
        if mention.yearless:
            is_range = following is not None and following.start - mention.end < 14
            bound = following.day if following and following.day and (is_range or not at) else limit
            mention.day = _latest(*mention.yearless, bound) if bound else None
        following = mention


def _latest(month: int, day: int, bound: date) -> date | None:
    is_past = (month, day) <= (bound.month, bound.day)
    return _day(bound.year - (not is_past), month, day or None)


def _weeks(lowered: str, span: tuple[int, int], at: Published | None) -> Iterator[DateMention]:
    for pattern in (_WEEK, _ORDINAL_WEEK):
        for match in pattern.finditer(lowered, *span):
            parts = match.groupdict()
            if _counts_something(match) and not parts["year"]:
                continue
            stated = parts["year"] or parts.get("before")
            years = [int(stated)] if stated else [at.latest.year, at.latest.year - 1] if at else []
            ends = (_week_end(year, int(parts["week"]), bool(parts.get("mmwr"))) for year in years)
            known = (end for end in ends if end and (stated or (at and (end - at.latest).days < 7)))
            yield DateMention(*match.span(), next(known, None), "week")


def _counts_something(match: re.Match[str]) -> bool:
    """In "last week 12 people fell ill" the number is no week's."""
    before = match.string[max(0, match.start() - 14) : match.start()].split()
    return bool(before) and before[-1] in words.NOT_BEFORE_WEEK_NUMBER


def _week_end(year: int, week: int, is_mmwr: bool) -> date | None:
    if is_mmwr:  # These run from Sunday; the first holds 4 January.
        fourth = date(year, 1, 4)
        return fourth + timedelta(6 - fourth.isoweekday() % 7, weeks=week - 1)
    try:
        return date.fromisocalendar(year, week, 7)
    except ValueError:
        return None


def _relative(
    lowered: str, span: tuple[int, int], language: str, at: Published | None
) -> Iterator[DateMention]:
    def back(days: int) -> date | None:
        return at.latest - timedelta(days) if at and at.is_exact else None

    for match in _patterns(language).relative.finditer(lowered, *span):
        if match["spoken"]:
            day = back(words.DAYS_BACK[language][match["spoken"]])
            yield DateMention(*match.span(), day, "relative")
        elif at:
            before = lowered[max(0, match.start() - 12) : match.start()].split()[-1:]
            after = re.findall(
                r"^ (dernier|prochain|pasado)", lowered[match.end() : match.end() + 9]
            )
            days = (at.latest.weekday() - words.WEEKDAYS[language][match["weekday"]]) % 7
            if not days and set(before + after) & set(words.LAST):
                days = 7
            is_ahead = set(before + after) & set(words.NEXT)
            yield DateMention(*match.span(), None if is_ahead else back(days), "weekday")
    for match in _AGO.finditer(lowered, *span):
        number, unit = match[1] or match[3], match[2] or match[4]
        is_short = number.isdecimal() and len(number) < 3
        if amount := int(number) if is_short else CARDINALS[language].get(number):
            day = back(amount * (1 if unit in words.DAY_UNITS else 7))
            yield DateMention(*match.span(), day, "relative")
