"""Ids for documents whose input gives none."""

import hashlib
import unicodedata

from epidesk.urls import is_web_url, normalise_url


def digest(*parts: str) -> str:
    """Equal for texts that differ only in spacing, line ends or Unicode composition."""
    words = "\n".join(" ".join(part.split()) for part in parts)
    encoded = unicodedata.normalize("NFC", words).encode(errors="replace")
    return hashlib.sha256(encoded).hexdigest()[:16]


def make_id(url: str | None, *content: str) -> str:
    address = normalise_url(url or "")
    return digest(address) if is_web_url(address) else digest(*content)
