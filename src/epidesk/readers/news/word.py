"""Word documents."""

import io
from collections.abc import Iterator

import docx
from docx.oxml.ns import qn
from lxml.etree import _Element as Element

from epidesk.document import Document
from epidesk.errors import EpiDeskError
from epidesk.readers import limits
from epidesk.readers.news.plain import document_from_text
from epidesk.readers.packing import unzipped
from epidesk.readers.typography import raised_in_report, squeezed, table_text

_PARAGRAPH, _TABLE, _ROW, _CELL, _RUN, _TEXT = map(
    qn, ["w:p", "w:tbl", "w:tr", "w:tc", "w:r", "w:t"]
)
_VALUE = qn("w:val")
_CHARACTERS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# Tracked deletions, and the second copy that Word keeps of each text box.
_LEFT_OUT = (
    qn("w:del"),
    qn("w:moveFrom"),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)


def read_document(data: bytes, url: str | None) -> Document:
    parts = [content for name, content in unzipped(data) if name.endswith((".xml", ".rels"))]
    limits.check_tree(sum(map(len, parts)), sum(part.count(b"<") for part in parts))
    # python-docx's own `text` leaves out tracked insertions, form fields and text boxes.
    body = docx.Document(io.BytesIO(data)).element.body
    text = "\n\n".join(_blocks(body))
    if not text:
        raise EpiDeskError("the Word file has no text")
    return document_from_text(text, url, "word", _styled_title(body))


def _styled_title(body: Element) -> str:
    for paragraph in _nearest(body, _PARAGRAPH):
        style = paragraph.find(f"{qn('w:pPr')}/{qn('w:pStyle')}")
        if style is not None and style.get(_VALUE) in ("Title", "Titel", "Titre", "Ttulo"):
            return squeezed(_paragraph(paragraph))
    return ""


def _nearest(element: Element, *tags: str) -> Iterator[Element]:
    """Descendants with one of these tags that lie in no other."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _LEFT_OUT:
            yield from _nearest(child, *tags)


def _blocks(element: Element) -> Iterator[str]:
    for block in _nearest(element, _PARAGRAPH, _TABLE):
        if block.tag == _TABLE:
            yield from _table(block)
        else:
            yield from filter(None, [_paragraph(block)])
            yield from _blocks(block)  # its text boxes


def _paragraph(paragraph: Element) -> str:
    pieces = [""]
    for run in _nearest(paragraph, _RUN):
        text = "".join(
            (part.text or "") if part.tag == _TEXT else _CHARACTERS.get(str(part.tag), "")
            for part in run
        )
        position = run.find(f"{qn('w:rPr')}/{qn('w:vertAlign')}")
        is_raised = position is not None and position.get(_VALUE) == "superscript"
        pieces.append(raised_in_report(pieces[-1], text) if is_raised else text)
    return "\n".join(map(squeezed, "".join(pieces).split("\n"))).strip()


def _table(table: Element) -> Iterator[str]:
    cells = [list(_nearest(row, _CELL)) for row in _nearest(table, _ROW)]
    if all(len(row) < 2 for row in cells):  # a frame around paragraphs
        yield from (block for row in cells for cell in row for block in _blocks(cell))
    elif text := table_text([[text for cell in row for text in _places(cell)] for row in cells]):
        yield text


def _places(cell: Element) -> list[str]:
    span = cell.find(f"{qn('w:tcPr')}/{qn('w:gridSpan')}")
    width = 1 if span is None else min(int(span.get(_VALUE, "1")), 63)  # Word's own limit
    return [squeezed(" ".join(_blocks(cell))), *[""] * (width - 1)]
