"""Fonts that let a PDF show names in any script."""

import io
import re
from functools import cache
from itertools import groupby
from xml.sax.saxutils import escape

import pymupdf_fonts
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

# FiraGO covers Latin, Greek, Cyrillic, Arabic, Hebrew, Georgian, Devanagari and Thai.
REGULAR, BOLD = "figo", "figbo"
# PDF viewers bring these East Asian fonts themselves.
_VIEWER_FONTS = {
    "HYGothic-Medium": re.compile("[\u1100-\u11ff\uac00-\ud7af]"),
    "HeiseiKakuGo-W5": re.compile("[\u3040-\u30ff]"),
    "STSong-Light": re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]"),
}

# Shaping turns the letters of each such word, but reportlab still sets the words from the left.
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff]\S*(?: +[\u0590-\u08ff]\S*)*")
_SHAPED = re.compile("[\u0590-\u097f\u0e00-\u0e7f]")


@cache
def register_fonts() -> None:
    for name in (REGULAR, BOLD):
        pdfmetrics.registerFont(TTFont(name, io.BytesIO(pymupdf_fonts.myfont(name))))
    for name in _VIEWER_FONTS:
        pdfmetrics.registerFont(UnicodeCIDFont(name))


def paragraph(text: str, style: ParagraphStyle, more: str = "") -> Paragraph:
    """`text` stays text; `more` is markup to follow it."""
    # Shaping joins Arabic and Indic letters. It is slow, and other scripts do without.
    if _SHAPED.search(text):
        style = ParagraphStyle("shaped", style, shaping=1)
    return Paragraph("<br/>".join(map(_markup, text.split("\n"))) + more, style)


def _markup(text: str) -> str:
    """Text for a reportlab Paragraph: escaped, and with a font for each script."""
    if text.isascii():
        return escape(text)
    text = _RIGHT_TO_LEFT.sub(lambda run: " ".join(reversed(run[0].split())), text)
    runs = ((font, escape("".join(run))) for font, run in groupby(text, _viewer_font))
    return "".join(f'<font name="{font}">{run}</font>' if font else run for font, run in runs)


def _viewer_font(character: str) -> str | None:
    return next((font for font, script in _VIEWER_FONTS.items() if script.match(character)), None)
