"""What finding diseases and finding places share: words, their keys, and the text's language."""

from epidesk.events.names.language import LANGUAGES, guess_language
from epidesk.events.names.tables import read_rows, split_names
from epidesk.events.names.words import Words, name_key, positions, word_key, word_set

__all__ = [
    "LANGUAGES",
    "Words",
    "guess_language",
    "name_key",
    "positions",
    "read_rows",
    "split_names",
    "word_key",
    "word_set",
]
