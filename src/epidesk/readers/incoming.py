"""One file or reply on its way to a reader."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from epidesk.document import Deletion, Document
from epidesk.errors import Problem
from epidesk.readers import limits
from epidesk.readers.decoding import decode
from epidesk.readers.packing import gunzipped, read_whole

Results = Iterator[Document | Deletion | Problem]

_HEAD_BYTES = 16 * 1024
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


@dataclass
class Incoming:
    """Its content can be taken once, in one of the forms below; `head` is always there."""

    name: str
    stream: io.BufferedReader
    url: str | None = None
    content_type: str | None = None
    # How many mails lie around it.
    depth: int = 0

    def __post_init__(self) -> None:
        self.stream = gunzipped(self.stream)
        self.head = self.stream.read(_HEAD_BYTES)
        self.stream = io.BufferedReader(_Rejoined(self.head, self.stream), 1 << 16)

    @property
    def file_name(self) -> str:
        return PurePath(self.name).name

    @property
    def suffix(self) -> str:
        return PurePath(self.file_name.lower().removesuffix(".gz")).suffix

    @property
    def is_utf16(self) -> bool:
        return self.head.startswith(_UTF16_MARKS)

    @cached_property
    def data(self) -> bytes:
        return read_whole(self.stream, limits.WHOLE_FILE_BYTES)

    def text(self) -> str:
        return decode(self.data, self.charset)

    @property
    def charset(self) -> str | None:
        label = (self.content_type or "").lower().partition("charset=")[2]
        return label.split(";")[0].strip(" \"'") or None

    def lines(self) -> Iterator[str]:
        """Each line without its end. All but UTF-16 and lone carriage returns are streamed."""
        if self.is_utf16 or (b"\r" in self.head[:-1] and b"\n" not in self.head):
            yield from self.text().split("\n")
            return
        while line := self.stream.readline(limits.RECORD_BYTES + 1):
            if len(line) > limits.RECORD_BYTES:
                raise limits.too_large("a line", limits.RECORD_BYTES)
            line = line.rstrip(b"\r\n")
            yield line.decode() if line.isascii() else decode(line)

    def problem(self, cause: object, record: str | None = None) -> Problem:
        return Problem(self.name, str(cause), record)


class _Rejoined(io.RawIOBase):
    """A stream with its head put back, as pipes and gzip cannot seek."""

    def __init__(self, head: bytes, rest: io.BufferedReader) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        return self._head.readinto(buffer) or self._rest.readinto1(buffer)


def stream_of(data: bytes) -> io.BufferedReader:
    return io.BufferedReader(io.BytesIO(data))
