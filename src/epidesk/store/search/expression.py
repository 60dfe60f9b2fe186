"""A query as an FTS5 expression, in which what was typed is only ever text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from os.path import commonprefix

from epidesk.store.search import forms
from epidesk.store.search.syntax import AllOf, Phrase, Query, parse, words_of

_SHORTEST_ROOT = 4


def match_expression(query: str) -> str:
    return matching(parse(query))


def any_spelling(phrases: Iterable[str]) -> str:
    """Finds any of these phrases in any spelling. Nothing in them is syntax."""
    plain = (words_of(phrase.replace("*", " ")) for phrase in phrases)
    found = [spelling for words in plain if words for spelling in forms.spellings(words)]
    return _either(map(_quote, found)) if found else '""'


def matching(query: Query) -> str:
    return _write(query, _in_any_form)


def scoring(query: Query) -> str:
    """For ranking what `matching` finds.

    BM25 weighs each alternative by its own rarity, which would put "vaccinating" above "vaccine".
    A prefix counts as one word, so here a word's forms are their common prefix.
    """
    return _write(query, _by_its_root)


def marking(query: Query) -> str:
    """Finds each phrase that counts for a document, wherever the others stand."""
    return _either(map(_in_any_form, _sought(query)))


def _sought(query: Query) -> Iterator[Phrase]:
    if isinstance(query, Phrase):
        yield query
    else:
        for part in _needed(query) if isinstance(query, AllOf) else query.parts:
            yield from _sought(part)


def _needed(query: AllOf) -> Sequence[Query]:
    """A small "and" may be part of a heading, but no document has to hold it."""
    return [part for part in query.parts if part != Phrase("and")] or query.parts


def _write(query: Query, write_phrase: Callable[[Phrase], str]) -> str:
    if isinstance(query, Phrase):
        return write_phrase(query)
    if not isinstance(query, AllOf):
        return _either(_write(part, write_phrase) for part in query.parts)
    written = " AND ".join(dict.fromkeys(_write(part, write_phrase) for part in _needed(query)))
    if query.without:
        return f"({written} NOT {_either(map(matching, query.without))})"
    return f"({written})"


def _in_any_form(phrase: Phrase) -> str:
    words = phrase.words
    if phrase.has_prefix:
        return " + ".join(_quote(word.rstrip("*")) + "*" * word.endswith("*") for word in words)
    found = forms.spellings(words)
    if len(phrase.text.split()) == 1:
        found += forms.closed_up(words)
    if len(words) == 1 and not phrase.quoted:
        found += [form for one in forms.inflections(words[0]) for form in forms.dialects(one)]
    return _either(map(_quote, found))


def _by_its_root(phrase: Phrase) -> str:
    words = phrase.words
    if len(words) > 1 or not words[0].isalpha():
        return _in_any_form(phrase)
    family = forms.numbers(words[0]) if phrase.quoted else forms.inflections(words[0])
    root = commonprefix(family)  # noqa: RUF071  These are words, not paths.
    if len(root) < _SHORTEST_ROOT:
        return _in_any_form(Phrase(phrase.text, quoted=True))
    return _either(_quote(spelling) + "*" for spelling in forms.dialects(root))


def _either(expressions: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(expressions))
    return distinct[0] if len(distinct) == 1 else f"({' OR '.join(distinct)})"


def _quote(words: str) -> str:
    return f'"{words}"'
