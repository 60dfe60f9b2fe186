"""A term list, as text, CSV or Excel."""

import re
from pathlib import PurePath

from epidesk.errors import EpiDeskError
from epidesk.readers.decoding import decode
from epidesk.readers.packing import ZIP_MAGIC
from epidesk.readers.tables import OLD_OFFICE_MAGIC, Table, read_tables

_TERM_HEADING = re.compile(
    r"((search|key|bad|include|included|inclusion) ?)?(term|word|phrase)s?( ?list)?"
    r"|(term|word)s? (and|or) phrases?|include|synonyms?|query|queries"
)
_EXCLUSION_HEADING = re.compile(r"(exclude|excluded|exclusions?)( (term|word|phrase)s?)?")
_HEADING_ROWS = 10
_BULLET = re.compile(r"([•▪◦‣]\s*|\*\s+|\d{1,3}[.)]\s+)")
# A comma between digits belongs to a name, as in 1,3-butadiene.
_TERM_IN_LINE = re.compile(r'(?:"[^"]*"|“[^”“]*”|(?<=\d),(?=\d)|[^,;\t，；、])+')
_QUOTED = re.compile(r'(-|NOT )?["“]([^"“”]*)["”]')


def read_terms(name: str, data: bytes) -> list[str]:
    """The terms in a file, in order and each once, as `Ranker` takes them.

    Text has a term on each line, or several between commas or semicolons; `#` starts a comment
    line. In a table, only the columns headed "Term", "Keyword" or the like, and "Exclude", are
    read; if there is no such heading, every cell is a term.
    """
    is_table = PurePath(name).suffix.lower() in (".csv", ".tsv", ".tab", ".xls", ".xlsx", ".ods")
    if is_table or data.startswith((ZIP_MAGIC, OLD_OFFICE_MAGIC)):
        return _terms_of(read_tables(name, data))
    try:
        text = decode(data)
    except EpiDeskError as error:
        raise EpiDeskError(f"{name}: {error}") from error
    if "\0" in text:
        raise EpiDeskError(f"{name}: a term list is a text, CSV or Excel file, and this is not.")
    return split_terms(text)


def split_terms(text: str) -> list[str]:
    """The terms in text as it is typed into a box or a text file."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    lines = [line for line in lines if not line.startswith("#")]
    # Nobody lists only exclusions, so a dash before every line is a bullet.
    if len(lines) > 1 and all(line.startswith("- ") for line in lines):
        lines = [line[2:] for line in lines]
    return _terms_of([[[*_TERM_IN_LINE.findall(line)] for line in lines]])


def _terms_of(tables: list[Table]) -> list[str]:
    sheets = [[[_tidy(str(cell)) for cell in row] for row in table] for table in tables]
    sheets = [[row for row in rows if any(row) and not row[0].startswith("#")] for rows in sheets]
    terms = [term for rows in sheets for term in _under_headings(rows)]
    if not terms:
        cells = (cell for rows in sheets for row in rows for cell in row)
        terms = [cell for cell in cells if cell and _heading_sign(cell) is None]
    first_spellings: dict[str, str] = {}
    for term in terms:
        first_spellings.setdefault(term.casefold(), term)
    return list(first_spellings.values())


def _under_headings(rows: list[list[str]]) -> list[str]:
    for number, row in enumerate(rows[:_HEADING_ROWS]):
        signs = {
            at: sign for at, cell in enumerate(row) if (sign := _heading_sign(cell)) is not None
        }
        if signs:
            return [
                sign + (cells[at].lstrip("-") if sign else cells[at])
                for at, sign in signs.items()
                for cells in rows[number + 1 :]
                if at < len(cells) and cells[at]
            ]
    return []


def _heading_sign(cell: str) -> str | None:
    """What goes before each term under this heading, or None if it is no heading."""
    heading = cell.casefold().replace("_", " ").removesuffix(":")
    if _TERM_HEADING.fullmatch(heading):
        return ""
    return "-" if _EXCLUSION_HEADING.fullmatch(heading) else None


def _tidy(cell: str) -> str:
    term = " ".join(cell.split())
    if bullet := _BULLET.match(term):
        term = term[bullet.end() :]
    if quoted := _QUOTED.fullmatch(term):
        term = (quoted[1] or "") + quoted[2].strip()
    return term
