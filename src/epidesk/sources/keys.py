"""Keeping keys and passwords out of what is shown and stored."""

import re
from collections.abc import Iterable
from urllib.parse import quote_plus

_KEY_NAME = re.compile(r"api[_-]?key|access_token", re.IGNORECASE)


def without_keys(url: str) -> str:
    """The address as it may be shown and stored."""
    url = re.sub(r"^([^/]*//)[^/?#]*@", r"\1", url)
    base, _, query = url.partition("?")
    kept = [pair for pair in query.split("&") if not _KEY_NAME.fullmatch(pair.partition("=")[0])]
    return f"{base}?{'&'.join(kept)}" if any(kept) else base


def hide_keys(text: str, sent: Iterable[tuple[str, str]]) -> str:
    """A server's words, less the keys among the fields sent: a refusal often repeats its key."""
    for name, value in sent:
        if value and _KEY_NAME.fullmatch(name):
            text = text.replace(value, "[key]").replace(quote_plus(value), "[key]")
    return text
