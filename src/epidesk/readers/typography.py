"""What to do with type that plain text cannot show."""

import re

_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_EXPONENT = re.compile(r"[-−–+]?\d{1,3}")
_FOOTNOTE_MARK = re.compile(r"[\[(]?\d{1,3}(?:[-–, ]{1,2}\d{1,3})*[\])]?,?")
_TAKES_EXPONENT = re.compile(r"(?<![\w,.])(?:10|[ckm]?m|[RrIχ])$")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\ufeff\0"))


def squeezed(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join((text if text.isascii() else text.translate(_INVISIBLE)).split())


def raised_in_paper(before: str, raised: str) -> str:
    """A superscript. Set flat, 10 to the 5th would read as 105."""
    is_power = before[-1:].isdigit() and _EXPONENT.fullmatch(raised)
    return raised.translate(_RAISED) if is_power else raised


def raised_in_report(before: str, raised: str) -> str:
    """A superscript, but no footnote mark, which would join the count or word before it."""
    mark = raised.strip()
    if _TAKES_EXPONENT.search(before[-4:]) and _EXPONENT.fullmatch(mark):
        return raised.translate(_RAISED)
    return " " * raised[-1:].isspace() if _FOOTNOTE_MARK.fullmatch(mark) else raised


def table_text(rows: list[list[str]]) -> str:
    """A row a line, with every cell in its place."""
    return "\n".join(" | ".join(row) for row in rows if any(row))
