"""The query language: from what someone typed to a tree, or to a message on what to mend."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from epidesk.errors import EpiDeskError

LONGEST_QUERY = 2000
MOST_WORDS = 200
DEEPEST_BRACKETS = 100
# Changes of operator, one inside the other. FTS5's parser has a stack of 100; each can take six.
MOST_LEVELS = 12
SHORTEST_PREFIX = 2
# Each of these short prefixes reads a large share of the index.
MOST_SHORT_PREFIXES, SHORT_PREFIX = 10, 3

_OPERATORS = ("AND", "OR", "NOT")
_QUOTES = '"“”„«»'
_PIECE = re.compile(
    rf"(?P<minus>(?<![^\s(])-(?=[^\W\d_]|[{_QUOTES}(]))"
    rf"|[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)[{_QUOTES}]?(?P<star>\*?)"
    rf"|(?P<bare>[^\s{_QUOTES}]+)"
)
_GLUED_OPERATOR = re.compile(r"(?<![^()])(AND|OR|NOT)(?![^()])")
# A star before a digit is part of a name, as in HLA-B*57.
_WORD = re.compile(r"[^\W_]+(?:\*(?![^\W_]))?")
_STAR_BEFORE_LETTERS = re.compile(r"\*[^\W\d_]")
_NOT_ALONE = "NOT takes something out of what other words find, as in: cholera NOT vaccine"


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words that must stand together. One that ends in a star is a prefix."""

    text: str
    quoted: bool = False

    @property
    def words(self) -> list[str]:
        return words_of(self.text)

    @property
    def has_prefix(self) -> bool:
        return any(word.endswith("*") for word in self.words)


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple["Query", ...]
    without: tuple["Query", ...] = ()


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple["Query", ...]


Query = Phrase | AllOf | AnyOf
_Token = Phrase | str


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text))


def parse(typed: str) -> Query:
    if len(typed) > LONGEST_QUERY:
        raise EpiDeskError(f"A search may be at most {LONGEST_QUERY:,} characters long")
    tokens = list(_tokens(typed.encode(errors="replace").decode()))
    words = [word for token in tokens if isinstance(token, Phrase) for word in token.words]
    if len(words) > MOST_WORDS:
        raise EpiDeskError(f"A search may have at most {MOST_WORDS} words")
    if sum(0 <= word.find("*") <= SHORT_PREFIX for word in words) > MOST_SHORT_PREFIXES:
        raise EpiDeskError(
            f"A search may have at most {MOST_SHORT_PREFIXES} prefixes "
            f"of {SHORT_PREFIX} letters or fewer"
        )
    if not words and not any(token in _OPERATORS for token in tokens):
        raise EpiDeskError("Type a word or a number to search for")
    tokens = _with_small_or(tokens)
    if "OR" not in tokens and "NOT" not in tokens:
        # They would change nothing, and pasted text often has one without its partner.
        tokens = [token for token in tokens if token not in ("(", ")")]
    waiting = tokens[::-1]
    query = _any_of(waiting, 0)
    if waiting:
        raise EpiDeskError("A closing bracket has no opening one")
    if _levels(query) > MOST_LEVELS:
        raise EpiDeskError(f"AND, OR and NOT may be nested at most {MOST_LEVELS} deep")
    return _standing_alone(query)


def _tokens(typed: str) -> Iterator[_Token]:
    for piece in _PIECE.finditer(typed):
        if piece["minus"]:
            yield "NOT"
        elif piece["bare"] is None:
            yield from _phrase(piece["quoted"].strip() + piece["star"], quoted=True)
        else:
            for part in _GLUED_OPERATOR.split(piece["bare"]):
                yield from [part] if part in _OPERATORS else _unbracketed(part)


def _unbracketed(run: str) -> Iterator[_Token]:
    """Brackets that pair up with no space between them are spelling: (1->3)-beta-D-glucan."""
    opened, unpaired = list[int](), list[int]()
    for at, sign in enumerate(run):
        if sign == "(":
            opened.append(at)
        elif sign == ")" and opened:
            opened.pop()
        elif sign == ")":
            unpaired.append(at)
    start = 0
    for at in unpaired + opened:
        yield from _phrase(run[start:at])
        yield run[at]
        start = at + 1
    yield from _phrase(run[start:])


def _phrase(text: str, *, quoted: bool = False) -> Iterator[Phrase]:
    if _STAR_BEFORE_LETTERS.search(text):
        raise EpiDeskError("A star stands only at the end of a word, as in: vaccin*")
    words = words_of(text)
    if len(words) == 1 and words[0].endswith("*") and len(words[0]) <= SHORTEST_PREFIX:
        raise EpiDeskError(f"Put at least {SHORTEST_PREFIX} letters before a star")
    if words:
        yield Phrase(text, quoted)


def _with_small_or(tokens: list[_Token]) -> list[_Token]:
    """Nobody who types "cholera or measles" is looking for the word "or"."""
    read: list[_Token] = []
    for token, following in zip(tokens, [*tokens[1:], ")"], strict=True):
        is_between = (
            bool(read)
            and (isinstance(read[-1], Phrase) or read[-1] == ")")
            and (isinstance(following, Phrase) or following == "(")
        )
        read.append("OR" if is_between and token == Phrase("or") else token)
    return read


def _any_of(waiting: list[_Token], depth: int) -> Query:
    parts = [_all_of(waiting, depth, after=None)]
    while waiting and waiting[-1] == "OR":
        waiting.pop()
        parts.append(_all_of(waiting, depth, after="OR"))
    if len(parts) == 1:
        return parts[0]
    # Query builders write ((a OR b) OR c) OR d, which is one level.
    flat = [one for part in parts for one in (part.parts if isinstance(part, AnyOf) else [part])]
    return AnyOf(tuple(map(_standing_alone, flat)))


def _all_of(waiting: list[_Token], depth: int, after: str | None) -> Query:
    parts, without = list[Query](), list[Query]()
    while not (parts or without) or (waiting and waiting[-1] not in ("OR", ")")):
        if (parts or without) and waiting[-1] == "AND":
            after = str(waiting.pop())
        if waiting and waiting[-1] == "NOT":
            waiting.pop()
            without.append(_standing_alone(_operand(waiting, depth, "NOT")))
        elif isinstance(part := _operand(waiting, depth, after), AllOf):
            parts += part.parts
            without += part.without
        else:
            parts.append(part)
    return parts[0] if len(parts) == 1 and not without else AllOf(tuple(parts), tuple(without))


def _operand(waiting: list[_Token], depth: int, after: str | None) -> Query:
    token = waiting.pop() if waiting else None
    if isinstance(token, Phrase):
        return token
    if token != "(":
        raise EpiDeskError(_what_is_missing(token, after, depth))
    if depth == DEEPEST_BRACKETS:
        raise EpiDeskError(f"Brackets may be at most {DEEPEST_BRACKETS} deep")
    inner = _any_of(waiting, depth + 1)
    if not waiting:
        raise EpiDeskError("An opening bracket is never closed")
    waiting.pop()
    return inner


def _what_is_missing(found: str | None, after: str | None, depth: int) -> str:
    if operator := after or (found if found in _OPERATORS else None):
        side = "after" if after else "before"
        return (
            f'{operator} needs a word {side} it. To search for the word itself, type "{operator}"'
        )
    if found is None:
        return "An opening bracket is never closed"
    return "A pair of brackets holds no word" if depth else "A closing bracket has no opening one"


def _levels(query: Query) -> int:
    if isinstance(query, Phrase):
        return 0
    return 1 + max(map(_levels, query.parts + (query.without if isinstance(query, AllOf) else ())))


def _standing_alone(query: Query) -> Query:
    if isinstance(query, AllOf) and not query.parts:
        raise EpiDeskError(_NOT_ALONE)
    return query
