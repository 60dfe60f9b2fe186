"""Ids for documents whose input gives none."""

import hashlib
import re
import unicodedata

from epidesk.urls import is_web_url, normalise_url

_PIECE = re.compile(r"\S.{0,65535}\S*", re.DOTALL)


def digest(*parts: str) -> str:
    """Equal for texts that differ only in spacing, line ends or Unicode composition."""
    words = "\n".join(map(_single_spaced, parts))
    encoded = unicodedata.normalize("NFC", words).encode(errors="replace")
    return hashlib.sha256(encoded).hexdigest()[:16]


def _single_spaced(text: str) -> str:
    """Piece by piece, as a list of all the words of a long text takes 20 times its size."""
    return " ".join(" ".join(piece[0].split()) for piece in _PIECE.finditer(text))


def make_id(url: str | None, *content: str) -> str:
    address = normalise_url(url or "")
    return digest(address) if is_web_url(address) else digest(*content)
