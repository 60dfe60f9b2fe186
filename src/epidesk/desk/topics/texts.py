"""The text that is ranked for a document, its sentences, and where each stands in its file."""

import hashlib
from bisect import bisect_right
from collections.abc import Iterator

from epidesk.desk.events.overlay import part_of
from epidesk.document import Document
from epidesk.events.event import Part
from epidesk.text.sentences import sentence_spans

TITLE_BREAK = "\n\n"


def whole_text(document: Document) -> str:
    return f"{document.title}{TITLE_BREAK}{document.text}"


def sentence_key(sentence: str) -> str:
    """The same for repeats that differ only in letter case, spacing or line breaks."""
    plain = " ".join(sentence.casefold().split())
    return hashlib.blake2b(plain.encode(errors="replace"), digest_size=8).hexdigest()


def sentences_of(document: Document) -> Iterator[tuple[str, Part, int, int]]:
    """Each sentence's key, part, start and end. The title counts, unless it is a file's name."""
    untitled = "positions" in document.metadata or document.text.startswith(document.title)
    parts: tuple[Part, ...] = ("text",) if untitled else ("title", "text")
    for part in parts:
        text = part_of(document, part)
        for start, end in sentence_spans(text):
            if any(map(str.isalnum, sentence := text[start:end])):
                yield sentence_key(sentence), part, start, end


def file_of(document: Document) -> str | None:
    name = document.metadata.get("file")
    return name if isinstance(name, str) else None


def position_of(document: Document, part: Part, start: int, number: int) -> str:
    """A subtitle's time or an XML element's path; for other files, the sentence's number."""
    if part == "title":
        return "title"
    # Any JSON file may bring a key of this name, so its shape is not taken on trust.
    match document.metadata.get("positions"):
        case [[int(), str()], *_] as passages:
            match passages[max(0, bisect_right(passages, start, key=_offset) - 1)]:
                case [_, str(position)]:
                    return position
    return f"sentence {number}"


def _offset(passage: object) -> int:
    match passage:
        case [int(offset), _]:
            return offset
    return 0
