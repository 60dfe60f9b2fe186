"""Bytes to text, for every reader."""

from charset_normalizer import from_bytes

from epidesk.errors import EpiDeskError


def decode(data: bytes, declared: str | None = None) -> str:
    """UTF-8, UTF-16 or else Windows-1252, with every line end made a line feed.

    An encoding that the file or its server declares takes the place of Windows-1252.
    """
    # A sample of one byte turns off the guess by language, which misjudges short texts:
    # the first candidate that decodes all of the data wins.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", declared or "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise EpiDeskError("it is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
