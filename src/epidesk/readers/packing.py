"""Gzip and zip, opened within the limits on expansion."""

import gzip
import io
import zipfile
import zlib
from typing import IO

from epidesk.errors import EpiDeskError
from epidesk.readers import limits

GZIP_MAGIC = b"\x1f\x8b"
ZIP_MAGIC = b"PK\x03\x04"
OLD_OFFICE_MAGIC = b"\xd0\xcf\x11\xe0"


class _Gunzipped(io.RawIOBase):
    def __init__(self, packed: IO[bytes]) -> None:
        self._packed = packed
        self._file = gzip.GzipFile(fileobj=packed)
        self._unpacked = 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._unpacked

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        try:
            size = self._file.readinto1(buffer)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise EpiDeskError("the gzip file is damaged or cut short") from error
        self._unpacked += size
        limits.check_expansion(self._packed.tell(), self._unpacked)
        return size


def gunzipped(stream: io.BufferedReader) -> io.BufferedReader:
    """The stream with any layers of gzip taken off. Servers often add a second one."""
    for _ in range(2):
        if not stream.peek(2).startswith(GZIP_MAGIC):
            return stream
        stream = io.BufferedReader(_Gunzipped(stream), 1 << 16)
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
    """The names in an Office file, once its size when unpacked is known to be acceptable."""
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise EpiDeskError("the file is damaged or cut short") from error
    unpacked = sum(member.file_size for member in members)
    limits.check_expansion(len(data), unpacked)
    if unpacked > limits.WHOLE_FILE_BYTES:
        raise limits.too_large("when unpacked, the file", limits.WHOLE_FILE_BYTES)
    return [member.filename for member in members]
