"""The table of diseases, and the look-up from a name's words to its disease."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from epidesk.events.names import LANGUAGES, name_key, read_rows, split_names

UNDIAGNOSED = "undiagnosed illness"
_TABLE_FOLDER = Path(__file__).with_name("table")
_FACT_COLUMNS = 6


@dataclass(frozen=True, slots=True)
class Disease:
    name: str
    icd10: str | None = None
    # From 0 to 1: how much one report of it should worry an analyst.
    gravity: float = 0.5
    # A report after this many days without one is taken for a new outbreak.
    quiet_days: int = 120
    # Whom it strikes, the usual host first: "human", or an animal.
    hosts: tuple[str, ...] = ("human", "animals")
    # The less exact name that a report may also use, as "meningitis" for meningococcal disease.
    broader: str | None = None
    # A clinical picture rather than a cause, such as pneumonia.
    syndrome: bool = False

    def __hash__(self) -> int:
        return hash(self.name)


@dataclass(frozen=True, slots=True)
class Name:
    disease: Disease
    written: str
    language: str = "en"
    subtype: str | None = None
    # In other languages it is an ordinary word, like German "Pest".
    own_language_only: bool = False
    # It has other meanings, like "Marburg", and counts only where the context speaks of disease.
    doubtful: bool = False


class Lexicon:
    def __init__(self, names: Sequence[Name]) -> None:
        self.diseases = {name.disease.name: name.disease for name in names}
        self.names: dict[str, list[Name]] = {}
        for name in names:
            self.names.setdefault(name_key(name.written), []).append(name)
        for key, found in list(self.names.items()):
            if len(key) > 5 and key[-1] != "s" and key[-2] != " " and not found[0].doubtful:
                self.names.setdefault(key + "s", found)
        self.beginnings = {
            " ".join(words[:length])
            for words in map(str.split, self.names)
            for length in range(1, len(words) + 1)
        }

    def meaning(self, key: str, language: str | None) -> Name | None:
        """What a name means in a language. With no language, English has the first say."""
        names = self.names.get(key, [])
        if len(names) > 1:
            names = sorted(names, key=lambda n: (n.language != language, n.language != "en"))
        for name in names:
            if not name.own_language_only or language in (None, name.language):
                return name
        return None

    def broader_names(self, disease: Disease) -> list[str]:
        """The ever less exact names for a disease."""
        names = []
        while disease.broader:
            names.append(disease.broader)
            disease = self.diseases[disease.broader]
        return names


def _name(disease: Disease, entry: str, language: str) -> Name:
    written, _, subtype = entry.lstrip("?~").partition("=")
    return Name(disease, written, language, subtype or None, "~" in entry[:2], entry[0] == "?")


def _row_names(row: list[str], syndrome: bool) -> Iterator[Name]:
    name, icd10, gravity, quiet_days, hosts, broader = row[:_FACT_COLUMNS]
    disease = Disease(
        name,
        icd10 or None,
        float(gravity),
        int(quiet_days),
        tuple(hosts.split(", ")),
        broader or None,
        syndrome,
    )
    yield Name(disease, name)
    for language, cell in zip(LANGUAGES, row[_FACT_COLUMNS:], strict=True):
        yield from (_name(disease, entry, language) for entry in split_names(cell))


@cache
def _shipped_names() -> list[Name]:
    return [
        name
        for path in sorted(_TABLE_FOLDER.glob("*.txt"))
        for row in read_rows(path, _FACT_COLUMNS + len(LANGUAGES))
        for name in _row_names(row, syndrome=path.stem == "syndromes")
    ]


@cache
def _shipped_lexicon() -> Lexicon:
    return Lexicon(_shipped_names())


def lexicon(extra_rows: Sequence[Sequence[str]] = ()) -> Lexicon:
    """The shipped names and an operator's own, as rows of a disease's name and its other names.

    A first name that is already known adds names to that disease; any other adds a disease.
    The operator's names win over shipped ones, in every language.
    """
    shipped = _shipped_lexicon()
    extra: list[Name] = []
    for row in extra_rows:
        names = [name.strip() for name in row if name_key(name)]
        if names:
            known = shipped.meaning(name_key(names[0]), None)
            first = known or Name(Disease(names[0]), names[0])
            extra += [
                Name(first.disease, name, "en", first.subtype) for name in names[bool(known) :]
            ]
    if not extra:
        return shipped
    taken = {name_key(name.written) for name in extra}
    return Lexicon(extra + [n for n in _shipped_names() if name_key(n.written) not in taken])


def all_diseases(names: Lexicon | None = None) -> list[Disease]:
    """In order of name."""
    return sorted((names or lexicon()).diseases.values(), key=lambda d: d.name.casefold())
