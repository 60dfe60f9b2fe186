"""The lines of a PDF's page, with their place and the size of their type."""

import ctypes
import math
import re
from contextlib import closing
from dataclasses import dataclass, replace
from statistics import median
from typing import Any

import pypdfium2.raw as pdfium

from epidesk.readers.typography import raised_in_report, squeezed

_LINE = re.compile(r"[^\s](?:[^\r\n]*[^\s])?")
_NUMBER = re.compile(r"\d+(?:,\d+)*")
# Symbol fonts keep their bullets in Unicode's private area.
_GLYPHS = dict.fromkeys(range(61440, 61696), "•") | {
    0xFB00 + offset: letters for offset, letters in enumerate(("ff", "fi", "fl", "ffi", "ffl"))
}
_SMALL = 0.8
# PDFium's mark for a hyphen at which it has joined two lines.
BREAK_HYPHEN = "\ufffe"


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    left: float
    right: float
    # Baselines, in points from the foot of the page. They differ after a break hyphen.
    top: float
    bottom: float
    size: float


def lines_of(page: Any) -> list[Line]:
    lines: list[Line] = []
    with closing(page), closing(page.get_textpage()) as textpage:
        characters = _Characters(textpage)
        for match in _LINE.finditer(characters.text):
            line = characters.line(*match.span())
            if lines and _is_beside(lines[-1], line):
                lines[-1] = _joined(lines[-1], line)
            else:
                lines.append(line)
    return [replace(line, text=text) for line in lines if (text := _legible(line.text))]


def usual_size(lines: list[Line]) -> float:
    return median(line.size for line in lines for _ in range(len(line.text) // 10 + 1))


def _legible(text: str) -> str:
    return squeezed(re.sub(r"[\x00-\x08\x0e-\x1f]", "", text).translate(_GLYPHS))


def _is_beside(line: Line, following: Line) -> bool:
    """PDFium ends a line at each superscript."""
    gap = following.left - line.right
    return abs(line.bottom - following.top) < 0.6 * line.size and -line.size < gap < 2 * line.size


def _joined(line: Line, following: Line) -> Line:
    if following.size < _SMALL * line.size:
        raised = raised_in_report(line.text, following.text)
        return replace(line, text=line.text + raised, right=following.right)
    if line.size < _SMALL * following.size and line.text.isdecimal():  # a footnote's own number
        return following
    space = "" if following.text[:1] in ".,:;)" else " "
    return replace(following, text=line.text + space + following.text, left=line.left)


class _Characters:
    def __init__(self, textpage: Any) -> None:
        self._page = textpage
        text: str = textpage.get_text_range(errors="replace")
        # PDFium counts a character beyond the basic plane as two.
        self.text = re.sub("[\U00010000-\U0010ffff]", "  ", text).replace("\x02", BREAK_HYPHEN)

    def line(self, start: int, end: int) -> Line:
        step = max((end - start) // 5, 1)
        samples = [at for at in range(start, end, step) if not self.text[at].isspace()]
        size, middle = sorted((self._size(at), at) for at in samples)[len(samples) // 2]
        is_broken = BREAK_HYPHEN in self.text[start:end]
        first, last = (start, end - 1) if is_broken else (middle, middle)
        return Line(
            text=self._without_marks(start, end, size, self._baseline(middle)),
            left=self._box(start)[0],
            right=self._box(end - 1)[2],
            top=self._baseline(first),
            bottom=self._baseline(last),
            size=size,
        )

    def _without_marks(self, start: int, end: int, size: float, baseline: float) -> str:
        pieces = []
        for number in _NUMBER.finditer(self.text, start, end):
            cut = number.end()
            while cut > number.start() and self._size(cut - 1) < _SMALL * size:
                cut -= 1
            if cut < number.end() and self._baseline(cut) > baseline + 0.1 * size:
                before = self.text[start:cut]
                pieces += [before, raised_in_report(before, self.text[cut : number.end()])]
                start = number.end()
        return "".join(pieces) + self.text[start:end]

    def _index(self, at: int) -> int:
        return max(int(pdfium.FPDFText_GetCharIndexFromTextIndex(self._page, at)), 0)

    def _box(self, at: int) -> tuple[float, float, float, float]:
        box: tuple[float, float, float, float] = self._page.get_charbox(self._index(at))
        return box

    def _size(self, at: int) -> float:
        """Some writers set all type at size 1 and scale it."""
        index, matrix = self._index(at), pdfium.FS_MATRIX()
        pdfium.FPDFText_GetMatrix(self._page, index, matrix)
        size: float = pdfium.FPDFText_GetFontSize(self._page, index)
        return abs(size) * math.hypot(matrix.c, matrix.d)

    def _baseline(self, at: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._page, self._index(at), x, y)
        return y.value
