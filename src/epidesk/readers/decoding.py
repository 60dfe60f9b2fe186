"""Bytes to text, for every reader."""

from encodings import normalize_encoding
from encodings.aliases import aliases

from charset_normalizer import from_bytes

from epidesk.errors import EpiDeskError

_CODECS = frozenset(aliases.values())
# Labels that files carry by habit, whatever they hold.
_UNTRUSTED = ("ascii", "latin_1", "utf_")
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "euc_kr": "cp949", "shift_jis": "cp932"}


def decode(data: bytes, declared: str | None = None) -> str:
    """UTF-8, UTF-16 or else Windows-1252, with every line end made a line feed.

    A regional encoding that the file or its server declares takes the place of Windows-1252.
    """
    text = data.decode() if data.isascii() else _beyond_ascii(data, declared or "")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _beyond_ascii(data: bytes, declared: str) -> str:
    # A sample of one byte turns off the guess by language, which misjudges short texts:
    # the first candidate that decodes all of the data wins.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", _regional(declared)],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise EpiDeskError("it is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return str(match)


def _regional(label: str) -> str:
    name = normalize_encoding(label.lower())
    codec = aliases.get(name, name)
    if codec not in _CODECS or codec.startswith(_UNTRUSTED):
        return "cp1252"
    return _SUPERSETS.get(codec, codec)
