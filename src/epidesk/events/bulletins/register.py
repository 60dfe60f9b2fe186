"""A table with a row for each outbreak, often with a paragraph under each row.

Text from a PDF may have lost the cells' borders, and spreads a long cell over several lines.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from epidesk.events.bulletins.sections import Land, Section, land_between, named_between
from epidesk.events.counts.tables import Cell, cell_cues, cell_measure, split_row
from epidesk.events.dates.options import Day
from epidesk.events.passage import Passage
from epidesk.events.places import countries_named, country_named
from epidesk.events.study import Study

_LINE = re.compile(r"[^\n\r]+")
_WORD = re.compile(r"\S+")
_DIGIT = re.compile(r"\d")
_PROSE = re.compile(r"(?:\b[a-zäéè]+ ){4}|[a-z)]\.(?:\s|$)")
# A line this short, next to a row, can be part of one of its cells.
_FRAGMENT_CHARACTERS = 45
_FRAGMENT_LINES = 3
_PARAGRAPH_CHARACTERS = 3000


@dataclass(slots=True)
class Entry:
    # The paragraph under the row, with the row's disease and place.
    section: Section
    # The row's cell under each heading that is understood: "cases", "confirmed" or "deaths".
    cells: dict[str, Cell] = field(default_factory=dict)
    day: Day | None = None


def register_entries(report: Study) -> list[Entry]:
    """None unless the rows are of several diseases."""
    if len({each.disease for each in report.subject.diseases["text"]}) < 2:
        return []
    passage = report.survey.passage
    lines = list(_LINE.finditer(passage.content, passage.text_start))
    rows = dict(_rows(report, lines))
    if not rows:
        return []
    spans = [_with_fragments(lines, at, rows) for at in rows]
    ends = [start for start, _ in spans[1:]] + [len(passage.content)]
    shift, has_borders = passage.text_start, any(rows.values())
    entries = []
    for (at, fields), (start, end), last in zip(rows.items(), spans, ends, strict=True):
        diseases = named_between(report.subject.diseases["text"], start - shift, end - shift)
        # A PDF's text can hold a table twice, once without its borders.
        if diseases and (fields or not has_borders):
            land = _land(report, lines[at], start, end)
            last = min(max(end, last), end + _PARAGRAPH_CHARACTERS)
            cells = split_row(lines[at]).cells
            known = {name: cells[at] for name, at in fields.items() if -at <= len(cells)}
            day = next(reversed(_days(report, lines[at])), None)
            entries.append(Entry(Section(end - shift, last - shift, diseases[0], land), known, day))
    _tell_namesakes_apart(entries, passage)
    return entries if len({entry.section.disease.disease for entry in entries}) > 1 else []


def _land(report: Study, row: re.Match[str], start: int, end: int) -> Land | None:
    """A country opens its row, or without borders stands half above and half below it."""
    shift, content = report.survey.passage.text_start, row.string
    names = [(start, row.start(), content[start : row.start()] + content[row.end() : end])]
    for word in reversed(list(islice(_WORD.finditer(content, *row.span()), 2))):
        names.append((row.start(), word.end(), content[row.start() : word.end()]))
    land = land_between(report, start - shift, end - shift)
    if land and land.start + shift < row.end():
        return land
    for first, stop, name in names:
        if len(name) > 3 and (found := country_named(name)):
            return Land(first - shift, stop - shift, found.code)
    return land


def _tell_namesakes_apart(entries: list[Entry], passage: Passage) -> None:
    """ "Congo" is the republic in a table that gives the other Congo its full name."""
    readings = [
        (entry.section, land, {each.code for each in countries_named(_quote(land, passage))})
        for entry in entries
        if (land := entry.section.land)
    ]
    named_in_full = {code for *_, codes in readings if len(codes) == 1 for code in codes}
    for section, land, codes in readings:
        if len(codes) > 1 and len(left := codes - named_in_full) == 1:
            section.land = land._replace(country=left.pop())


def _quote(land: Land, passage: Passage) -> str:
    return passage.content[land.start + passage.text_start : land.end + passage.text_start]


def _rows(report: Study, lines: list[re.Match[str]]) -> Iterator[tuple[int, dict[str, int]]]:
    """Each row's line, and the columns of its fields, counted from the right."""
    fields: dict[str, int] = {}
    heading: list[Cell] = []
    for at, line in enumerate(lines):
        if _DIGIT.search(line[0]) and _PROSE.search(line[0]):
            heading = []
            continue
        separator, cells = split_row(line)
        has_cells = bool(separator.strip(" ")) and separator != ", "
        if has_cells and not _DIGIT.search(line[0]) and cells[-1].text:
            # A heading that is spread over lines goes on in the first cell of the next.
            joined = [heading.pop()._replace(end=cells[0].end)] if heading else cells[:1]
            heading += joined + cells[1:]
            fields = _fields(report.survey.passage, heading) or fields
            continue
        if len(line[0]) > _FRAGMENT_CHARACTERS or _DIGIT.search(line[0]):
            heading = []
        if _PROSE.search(line[0]):
            continue
        if has_cells and fields and _DIGIT.search(line[0]):
            yield at, fields
        elif not has_cells and len(_days(report, line)) > 1 and line[0][-1] in "0123456789%-":
            yield at, {}


def _fields(passage: Passage, heading: list[Cell]) -> dict[str, int]:
    fields: dict[str, int] = {}
    for column, cell in enumerate(heading, -len(heading)):
        cues = cell_cues(passage, cell._replace(text=passage.content[cell.start : cell.end]))
        if (measure := cell_measure(cues)) in ("cases", "deaths") and "new" not in cues:
            is_confirmed = measure == "cases" and "confirmed" in cues
            fields.setdefault("confirmed" if is_confirmed else measure, column)
    return fields


def _days(report: Study, line: re.Match[str]) -> list[Day]:
    first, stop = (bisect_left(report.days, at, key=lambda day: day.start) for at in line.span())
    return report.days[first:stop]


def _with_fragments(
    lines: list[re.Match[str]], at: int, rows: dict[int, dict[str, int]]
) -> tuple[int, int]:
    """The span of a row with the short lines around it. Between borders, none come after it."""

    def reach(step: int) -> re.Match[str]:
        near = at
        while abs(near - at) < _FRAGMENT_LINES and 0 <= near + step < len(lines):
            text = lines[near + step][0]
            if near + step in rows or len(text) > _FRAGMENT_CHARACTERS or _PROSE.search(text):
                break
            near += step
        return lines[near]

    return reach(-1).start(), (lines[at] if rows[at] else reach(1)).end()
