"""Gzip and zip, opened within the limits on expansion."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from epidesk.errors import EpiDeskError
from epidesk.readers import limits

GZIP_MAGIC = b"\x1f\x8b"
ZIP_MAGIC = b"PK\x03\x04"
OLD_OFFICE_MAGIC = b"\xd0\xcf\x11\xe0"


class _Gunzipped(io.RawIOBase):
    def __init__(self, packed: IO[bytes], outermost: IO[bytes]) -> None:
        self._outermost = outermost
        self._file = gzip.GzipFile(fileobj=packed)
        self._unpacked = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        try:
            size = self._file.readinto1(buffer)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise EpiDeskError("the gzip file is damaged or cut short") from error
        self._unpacked += size
        limits.check_expansion(self._outermost.tell(), self._unpacked)
        return size


def gunzipped(stream: io.BufferedReader) -> io.BufferedReader:
    """The stream with any layers of gzip taken off. Servers often add a second one."""
    outermost = stream
    for _ in range(2):
        if not stream.peek(2).startswith(GZIP_MAGIC):
            return stream
        stream = io.BufferedReader(_Gunzipped(stream, outermost), 1 << 16)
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
            unpacked = sum(member.file_size for member in archive.infolist())
            limits.check_expansion(len(data), unpacked)
            if unpacked > limits.WHOLE_FILE_BYTES:
                raise limits.too_large("when unpacked, the file", limits.WHOLE_FILE_BYTES)
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise EpiDeskError("the file is damaged or cut short") from error
