"""A drawing as reportlab's vector graphics, and as a PNG for Word."""

from collections.abc import Iterable
from io import BytesIO

import pypdfium2
from reportlab.graphics import renderPDF, shapes
from reportlab.lib.colors import HexColor

from epidesk.charts.drawing import COLOURS, Area, Dot, Drawing, Labelled, Line, Point, Shape, Text
from epidesk.pdfium import PDFIUM_LOCK
from epidesk.writers.pdf_fonts import REGULAR, register_fonts


def to_graphics(drawing: Drawing, width: float) -> shapes.Drawing:
    register_fonts()
    scale = width / drawing.width
    sheet = shapes.Drawing(width, drawing.height * scale)
    sheet.scale(scale, scale)
    for part in drawing.parts:
        for shape in part.shapes if isinstance(part, Labelled) else [part]:
            for piece in _pieces(shape, drawing.height):
                sheet.add(piece)
    return sheet


def to_png(drawing: Drawing) -> BytesIO:
    page, png = renderPDF.drawToString(to_graphics(drawing, drawing.width)), BytesIO()
    with PDFIUM_LOCK, pypdfium2.PdfDocument(page) as pdf:
        pdf[0].render(scale=2).to_pil().save(png, "PNG")
    return png


def _pieces(shape: Shape, height: float) -> list[shapes.Shape]:
    """In a PDF, y runs upwards."""

    def flat(points: Iterable[Point]) -> list[float]:
        return [value for x, y in points for value in (x, height - y)]

    colour = HexColor(COLOURS[shape.tone])
    match shape:
        case Line(points, _, width, dashed):
            dashes = [4, 3] if dashed else []
            return [
                shapes.PolyLine(
                    flat(points), strokeColor=colour, strokeWidth=width, strokeDashArray=dashes
                )
            ]
        case Area(rings, _, opacity):
            return [
                shapes.Polygon(flat(ring), fillColor=colour, fillOpacity=opacity, strokeColor=None)
                for ring in rings
            ]
        case Dot((x, y), radius, _, opacity):
            return [
                shapes.Circle(
                    x, height - y, radius, fillColor=colour, fillOpacity=opacity, strokeColor=None
                )
            ]
        case Text((x, y), words, anchor, _, size):
            return [
                shapes.String(
                    x,
                    height - y,
                    words,
                    fontName=REGULAR,
                    fontSize=size,
                    fillColor=colour,
                    textAnchor=anchor,
                )
            ]
