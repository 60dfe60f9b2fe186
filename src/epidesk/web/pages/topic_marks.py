"""A card's text with the reasons for its score highlighted."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from epidesk.desk.topics.cards import Card
from epidesk.desk.topics.texts import TITLE_BREAK
from epidesk.ranking import Reason
from epidesk.store.topics import Unit
from epidesk.web.rendering import Mark, highlight

# A card is sent again after every decision, so a long document is cut; it links to the whole.
_LONGEST_SHOWN = 30_000
_WORDING = {"term": "term “{}”", "near": "near “{}”", "exclusion": "exclusion “{}”"}


@dataclass(frozen=True)
class MarkedCard:
    card: Card
    title: Markup
    text: Markup
    is_cut: bool


def reason_words(reason: Reason) -> str:
    if reason.kind == "tag":
        return reason.label.replace(":", ": ", 1)
    return _WORDING.get(reason.kind, "{}").format(reason.label)


def marked_card(card: Card, unit: Unit) -> MarkedCard:
    marks = [
        Mark(start, end, _style(reason), {"title": f"{reason_words(reason)}: {reason.weight:+.2f}"})
        for reason in card.reasons
        for start, end in reason.spans
    ]
    if unit == "sentences":
        return MarkedCard(card, highlight(card.entry.title, []), highlight(card.text, marks), False)
    shift = len(card.entry.title + TITLE_BREAK)
    text = card.text[shift:]
    in_text = [replace(mark, start=mark.start - shift, end=mark.end - shift) for mark in marks]
    return MarkedCard(
        card,
        highlight(card.entry.title, marks),
        highlight(text[:_LONGEST_SHOWN], in_text),
        len(text) > _LONGEST_SHOWN,
    )


def _style(reason: Reason) -> str:
    if reason.kind in _WORDING:
        return f"why-{reason.kind}"
    return "why-for" if reason.weight > 0 else "why-against"
