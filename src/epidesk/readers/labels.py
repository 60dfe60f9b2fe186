"""A file that says which texts are relevant: CSV, Excel, JSON, JSON Lines or plain lines."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from epidesk.errors import EpiDeskError, Problem, naming
from epidesk.readers.general.records import plain_key
from epidesk.readers.incoming import Incoming, stream_of
from epidesk.readers.tables import tables_in

# The most telling heading of each kind comes first.
_HEADINGS = {
    "label": "label relevant isrelevant verdict labelincluded included include decision judgement"
    " judgment relevance labels class entscheidung relevanz y",
    "id": "id documentid docid sentenceid pmid pubmedid document doc recordid identifier key",
    "text": "text sentence quote title",
}
_YES = "1 true t yes y x ✓ relevant include included accept accepted positive keep"
_YES += " ja j wahr oui vrai si sí sim verdadero"
_NO = "0 false f no n irrelevant notrelevant nonrelevant exclude excluded reject rejected negative"
_NO += " nein falsch nichtrelevant non faux falso não"
_OPEN = "unsure maybe ? - na n/a nan none null unknown undecided skip unlabelled unlabeled"
_MEANINGS: dict[str, bool | None] = {
    word: meaning
    for words, meaning in ((_YES, True), (_NO, False), (_OPEN, None))
    for word in words.split()
} | {"": None}
_HEADER_WITHIN = 50
_NOT = re.compile(r"\bnot (?=relevant$)", re.IGNORECASE)
_NO_COLUMNS = 'head one column "id" (or "text") and one "label", with yes or no in it'

# Where it stands in the file, and its cells by the keys of `_HEADINGS`.
_Row = tuple[str, dict[str, str]]


@dataclass(frozen=True, slots=True)
class Label:
    """It names its text by `id`, by `text` or by both; the other is then empty."""

    record: str
    id: str
    text: str
    relevant: bool


def read_labels(name: str, data: bytes) -> tuple[list[Label], list[Problem]]:
    """The labels in the file's order. Rows that are left blank or unsure are passed over."""
    with naming(name):
        rows = list(_rows(Incoming(name, stream_of(data))))
    words = [_word(cells["label"]) for _, cells in rows]
    # Beside a 0, as ASReview writes it, -1 is "not yet read".
    meanings = _MEANINGS | {"-1": None if "0" in words else False}
    labels, problems = [], []
    for (record, cells), word in zip(rows, words, strict=True):
        if word not in meanings:
            cause = f"“{cells['label'][:50]}” is not a label; write yes or no, or 1 or 0"
            problems.append(Problem(name, cause, record))
        elif (relevant := meanings[word]) is not None:
            labels.append(Label(record, cells.get("id", ""), cells.get("text", ""), relevant))
    return labels, problems


def _word(cell: str) -> str:
    word = cell.casefold().lstrip("'")
    try:
        return f"{float(word.replace(',', '.')):g}"
    except ValueError:
        return re.sub(r"(?<=\w)[\s_-]+(?=\w)", "", word)


def _rows(incoming: Incoming) -> Iterator[_Row]:
    if incoming.opening.startswith(("{", "[")):
        yield from _json_rows(incoming.text())
        return
    tables = [
        [[str(cell).strip() for cell in row] for row in table] for table in tables_in(incoming)
    ]
    tables = [[_split_line(*row) if len(row) == 1 else row for row in rows] for rows in tables]
    headed = [(table, *header) for table in tables if (header := _header(table))]
    for table, at, columns in headed:
        for number, row in enumerate(table[at + 1 :], at + 2):
            if row != table[at]:
                yield f"row {number}", {kind: row[column] for kind, column in columns.items()}
    if not headed:
        for table in tables:
            yield from _unheaded_rows(table)


def _split_line(line: str) -> list[str]:
    """A line such as "a1 yes", "a1: yes" or "a1 = not relevant", as two cells."""
    name, _, word = _NOT.sub("not_", line).rpartition(" ")
    return [name.rstrip(" :="), word] if name else [word, ""]


def _header(table: list[list[str]]) -> tuple[int, dict[str, int]] | None:
    for at, row in enumerate(table[:_HEADER_WITHIN]):
        if columns := _columns(row):
            return at, columns
    return None


def _columns(headings: list[str]) -> dict[str, int] | None:
    plain = list(map(plain_key, headings))
    columns = {}
    for kind, names in _HEADINGS.items():
        if name := next((name for name in names.split() if name in plain), None):
            columns[kind] = plain.index(name)
    return columns if "label" in columns and len(columns) > 1 else None


def _unheaded_rows(table: list[list[str]]) -> Iterator[_Row]:
    """An id and a label on each line. A first line that has no label is a header or a title."""
    rows = []
    for number, row in enumerate(table, 1):
        cells = [cell for cell in row if cell]
        if len(cells) > 2:
            raise EpiDeskError(_NO_COLUMNS)
        if cells and not cells[0].startswith("#"):
            rows.append((f"row {number}", {"id": cells[0], "label": "".join(cells[1:])}))
    if rows and all(_MEANINGS.get(_word(cells["label"])) is None for _, cells in rows):
        raise EpiDeskError(_NO_COLUMNS)
    has_heading = bool(rows) and _word(rows[0][1]["label"]) not in (*_MEANINGS, "-1")
    yield from rows[has_heading:]


def _json_rows(text: str) -> Iterator[_Row]:
    try:
        whole = json.loads(text)
        values = list(enumerate(whole if isinstance(whole, list) else [whole], 1))
    except (ValueError, RecursionError):
        lines = enumerate(text.split("\n"), 1)
        values = [(number, _json_line(line, number)) for number, line in lines if line.strip()]
    labelled = any(isinstance(value, dict) and _columns(list(value)) for _, value in values)
    for number, value in values:
        if not isinstance(value, dict):
            raise EpiDeskError(f'record {number} is not like {{"id": "a1", "label": true}}')
        cells = ["" if cell is None else str(cell).strip() for cell in value.values()]
        if columns := _columns(list(value)):
            yield f"record {number}", {kind: cells[at] for kind, at in columns.items()}
        elif not value.keys() & {"id", "text"}:
            for key, cell in zip(value, cells, strict=True):
                yield f"key {key[:50]}", {"id": key, "label": cell}
        elif not labelled:
            raise EpiDeskError('no record has both an "id" (or "text") and a "label"')


def _json_line(line: str, number: int) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        raise EpiDeskError(f"line {number} is not valid JSON") from error
