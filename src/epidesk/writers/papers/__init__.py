"""A paper of headings, paragraphs and drawings, as HTML, Word or PDF."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Literal

from epidesk.charts.drawing import Drawing
from epidesk.errors import EpiDeskError

PaperFormat = Literal["html", "docx", "pdf"]

MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "pdf": "application/pdf",
}
_MODULES = {"html": "web_page", "docx": "word", "pdf": "pdf"}


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    style: Literal["section", "item", "body", "small"] = "body"
    # A web address, written out after the text so that it shows on paper too.
    link: str | None = None


Block = Paragraph | Drawing


@dataclass(frozen=True)
class Paper:
    title: str
    blocks: Sequence[Block]


def render_paper(paper: Paper, format_name: str) -> bytes:
    if format_name not in _MODULES:
        suffixes = ", ".join(f".{name}" for name in _MODULES)
        raise EpiDeskError(f"The file's name must end in one of {suffixes}")
    rendered: bytes = import_module(f"{__name__}.{_MODULES[format_name]}").render(paper)
    return rendered
