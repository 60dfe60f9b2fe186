"""Gzip, zip and the streams of a PDF, opened within the limits on expansion."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import zip_longest
from typing import IO

from epidesk.errors import EpiDeskError
from epidesk.readers import limits

GZIP_MAGIC = b"\x1f\x8b"
ZIP_MAGIC = b"PK\x03\x04"
OLD_OFFICE_MAGIC = b"\xd0\xcf\x11\xe0"
XLSX_MEMBER = "xl/workbook.xml"

_BLOCK_BYTES = 1 << 17
# So that a bomb is refused before any of it is parsed.
_READ_AHEAD_BYTES = limits.EXPANSION_FREE_BYTES + limits.MB
_PDF_STREAM = re.compile(rb">>\s{0,9}stream\r?\n?")


class _Gunzipped(io.RawIOBase):
    def __init__(self, packed: IO[bytes], outermost: IO[bytes]) -> None:
        self._outermost = outermost
        self._file = gzip.GzipFile(fileobj=packed)
        self._unpacked = 0
        self._is_damaged = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        filled = 0
        while filled < len(buffer) and not self._is_damaged:
            try:
                size = self._file.readinto1(buffer[filled : filled + _BLOCK_BYTES])
            except (EOFError, gzip.BadGzipFile, zlib.error):
                self._is_damaged = True  # what came before is good, so it is handed on first
                break
            if not size:
                break
            filled += size
            self._unpacked += size
            limits.check_expansion(self._outermost.tell(), self._unpacked)
        if self._is_damaged and not filled:
            raise EpiDeskError("the gzip file is damaged or cut short")
        return filled


def gunzipped(stream: io.BufferedReader) -> io.BufferedReader:
    """The stream with any layers of gzip taken off. Servers often add a second one."""
    outermost = stream
    for _ in range(2):
        if not stream.peek(2).startswith(GZIP_MAGIC):
            return stream
        stream = io.BufferedReader(_Gunzipped(stream, outermost), _READ_AHEAD_BYTES)
    if stream.peek(2).startswith(GZIP_MAGIC):
        raise EpiDeskError("it is gzipped more than twice")
    return stream


def read_whole(stream: IO[bytes], limit: int) -> bytes:
    whole = io.BytesIO()
    while block := stream.read(limits.MB):
        whole.write(block)
        if whole.tell() > limit:
            raise limits.too_large("the file", limit)
    return whole.getvalue()


def check_pdf_streams(data: bytes) -> None:
    """PDFium unpacks a page's content whole. Pictures pack well, but are never unpacked."""
    unpacked = 0
    streams = list(_PDF_STREAM.finditer(data))
    for stream, following in zip_longest(streams, streams[1:]):
        about = data[max(stream.start() - 1000, 0) : stream.start()].rpartition(b"obj")[2]
        if not re.search(rb"/Subtype\s*/Image", about):
            for size in _inflated_sizes(data[stream.end() : following and following.start()]):
                unpacked += size
                _check_unpacked(len(data), unpacked)


def _inflated_sizes(packed: bytes) -> Iterator[int]:
    inflater = zlib.decompressobj()
    with suppress(zlib.error):  # packed in another way, or not at all
        for start in range(0, len(packed), 4096):
            yield len(inflater.decompress(packed[start : start + 4096]))
            if inflater.eof:
                return


def _check_unpacked(packed: int, unpacked: int) -> None:
    limits.check_expansion(packed, unpacked)
    if unpacked > limits.WHOLE_FILE_BYTES:
        raise limits.too_large("when unpacked, the file", limits.WHOLE_FILE_BYTES)


def zip_members(data: bytes) -> list[str]:
    """The names in an Office file."""
    with _opened(data) as archive:
        return archive.namelist()


def unzipped(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Each name and content. Unpacking shows whether the stated sizes were true."""
    with _opened(data) as archive:
        for member in archive.infolist():
            with archive.open(member) as content:
                yield member.filename, read_whole(content, limits.WHOLE_FILE_BYTES)


@contextmanager
def _opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_unpacked(len(data), sum(member.file_size for member in archive.infolist()))
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise EpiDeskError("the file is damaged or cut short") from error
