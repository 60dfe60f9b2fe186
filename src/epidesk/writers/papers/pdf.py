from collections.abc import Iterator
from io import BytesIO
from xml.sax.saxutils import escape, quoteattr

from reportlab import platypus
from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas

from epidesk.charts.drawing import COLOURS
from epidesk.writers.papers import Paper, Paragraph
from epidesk.writers.papers.graphics import to_graphics
from epidesk.writers.pdf_fonts import BOLD, REGULAR, paragraph, register_fonts

_MARGIN = 56
# reportlab's frame has 6 points of padding on each side.
_WIDTH = A4[0] - 2 * _MARGIN - 12
_BODY = ParagraphStyle("body", fontName=REGULAR, fontSize=9.5, leading=13, spaceAfter=3)
_ITEM = ParagraphStyle("item", _BODY, fontName=BOLD, fontSize=11, spaceBefore=10, keepWithNext=1)
_STYLES = {
    "title": ParagraphStyle("title", _ITEM, fontSize=18, leading=23),
    "section": ParagraphStyle(
        "section",
        _ITEM,
        fontSize=14,
        leading=18,
        spaceBefore=16,
        textColor=HexColor(COLOURS["accent"]),
    ),
    "item": _ITEM,
    "body": _BODY,
    "small": ParagraphStyle(
        "small", _BODY, fontSize=8, leading=10.5, textColor=HexColor(COLOURS["muted"])
    ),
}


def render(paper: Paper) -> bytes:
    register_fonts()
    file = BytesIO()
    document = platypus.SimpleDocTemplate(
        file, pagesize=A4, title=paper.title, leftMargin=_MARGIN, rightMargin=_MARGIN
    )
    document.build(list(_flowables(paper)), onFirstPage=_number_page, onLaterPages=_number_page)
    return file.getvalue()


def _flowables(paper: Paper) -> Iterator[platypus.Flowable]:
    yield paragraph(paper.title, _STYLES["title"])
    for block in paper.blocks:
        if isinstance(block, Paragraph):
            link = block.link and f" <a href={quoteattr(block.link)}>{escape(block.link)}</a>"
            yield paragraph(block.text, _STYLES[block.style], link or "")
        else:
            yield to_graphics(block, _WIDTH)


def _number_page(canvas: Canvas, document: platypus.BaseDocTemplate) -> None:
    canvas.setFont(REGULAR, 8)
    canvas.drawRightString(A4[0] - _MARGIN, _MARGIN / 2, str(canvas.getPageNumber()))
