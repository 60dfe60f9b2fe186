"""What one document claims about a term."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from epidesk.arguments import stance
from epidesk.arguments.argument import RelationType
from epidesk.desk.arguments.corrections import Group
from epidesk.desk.arguments.reading import Check, Statement, read_statements
from epidesk.desk.search.snippets import Highlight
from epidesk.desk.terms import Glossary, ListedTerm
from epidesk.store.decisions import Decision
from epidesk.store.documents import StoredDocument
from epidesk.terms import Occurrence, term_key

_DEEPEST = 6


@dataclass(frozen=True, slots=True)
class Premise:
    """It may itself be a claim, with premises of its own."""

    start: int
    end: int
    text: str
    # Into `text`: the emerging terms, and with no `term` the one that was asked about.
    highlights: list[Highlight]
    relation: RelationType
    check: Check | None
    premises: list["Premise"]


@dataclass(frozen=True, slots=True)
class Claim:
    document: int
    version: int
    title: str
    published: str | None
    collection: str
    # Offsets into the document's text.
    start: int
    end: int
    text: str
    highlights: list[Highlight]
    group: Group
    check: Check | None
    premises: list[Premise]
    # The other emerging terms in it and in its premises.
    terms: list[str]


class ClaimFinder:
    def __init__(self, names: Sequence[str], glossary: Glossary) -> None:
        """`names` are those of one term."""
        self._glossary = glossary
        self.keys = {term_key(name) for name in names}
        listed = ListedTerm(0, "", names[0], None, "emerging", False, False, None)
        # A glossary also finds the acronym that a text defines for the term.
        self._own = Glossary(dict.fromkeys(self.keys, listed), {}, None)

    def claims(self, document: StoredDocument, decisions: Sequence[Decision]) -> Iterator[Claim]:
        content, text = document.content, document.content.text
        statements = read_statements(text, decisions)
        mentions = self._own.find(text) if statements else []
        about = [
            (statement, judged)
            for statement in statements
            if statement.type == "claim" and (judged := self._judge(text, statement, mentions))
        ]
        if not about:
            return
        marks = [Highlight(start, end) for _, start, end in mentions] + [
            Highlight(start, end, self._glossary.terms[key].term)
            for key, start, end in self._glossary.find(text)
            if key not in self.keys
        ]
        below = defaultdict(list)
        for statement in statements:
            below[statement.target].append(statement)

        def premises(of: Statement, depth: int) -> list[Premise]:
            return [
                Premise(
                    *_words(text, one, marks),
                    one.relation,
                    one.link_check,
                    premises(one, depth + 1),
                )
                for one in below[of]
                if depth < _DEEPEST
            ]

        title = content.title or content.id
        origin = document.key, document.version, title, content.published, document.collection
        for statement, (group, check) in about:
            words, own = _words(text, statement, marks), premises(statement, 0)
            terms = list(dict.fromkeys(_terms(words[3], own)))
            yield Claim(*origin, *words, group, check, own, terms)

    def _judge(
        self, text: str, claim: Statement, mentions: Sequence[Occurrence]
    ) -> tuple[Group, Check | None] | None:
        """None if the claim is not about the term."""
        for key, group, check in reversed(claim.groups):
            if key in self.keys:
                return cast(Group, group), check
        stances = {
            stance(text[claim.start : claim.end], (start - claim.start, end - claim.start))
            for _, start, end in mentions
            if claim.start <= start and end <= claim.end
        }
        sure = [one for one in stances if one]
        return (sure[0] if len(sure) == 1 else "ungrouped", None) if stances else None


def _words(
    text: str, statement: Statement, marks: Sequence[Highlight]
) -> tuple[int, int, str, list[Highlight]]:
    start, end = statement.start, statement.end
    inside = [m for m in marks if start <= m.start and m.end <= end]
    shifted = [Highlight(m.start - start, m.end - start, m.term) for m in inside]
    return start, end, text[start:end], shifted


def _terms(highlights: Sequence[Highlight], premises: Sequence[Premise]) -> Iterator[str]:
    yield from (highlight.term for highlight in highlights if highlight.term)
    for premise in premises:
        yield from _terms(premise.highlights, premise.premises)
