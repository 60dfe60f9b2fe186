"""Files that come from the browser and go to it."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from fastapi import UploadFile
from starlette.responses import StreamingResponse

from epidesk.writers import MEDIA_TYPES, Format, Table, write_table


def file_responses(*media_types: str) -> dict[int | str, dict[str, Any]]:
    """How a route that gives a file is described in the OpenAPI document."""
    return {200: {"description": "The file", "content": {kind: {} for kind in media_types}}}


TABLE_RESPONSES = file_responses(*MEDIA_TYPES.values())


def download(chunks: Iterable[bytes], media_type: str, name: str) -> StreamingResponse:
    """`name` goes into a header, so it is never users' text."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(chunks, media_type=media_type, headers=headers)


def download_table(table: Table, format_name: Format, stem: str) -> StreamingResponse:
    # Written whole first, so that a failure is an error and not half a file.
    file = TemporaryFile()  # noqa: SIM115
    try:
        write_table(table, format_name, file)
    except BaseException:
        file.close()
        raise

    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            while chunk := file.read(1 << 18):
                yield chunk

    return download(chunks(), MEDIA_TYPES[format_name], f"{stem}.{format_name}")


class Uploads:
    """Uploaded files, kept past their request for a job. They go when this object does."""

    def __init__(self, files: Sequence[UploadFile]) -> None:
        self._folder = TemporaryDirectory(prefix="epidesk-")
        self.names = [file.filename or "upload" for file in files]
        for number, file in enumerate(files):
            with Path(self._folder.name, str(number)).open("wb") as copy:
                shutil.copyfileobj(file.file, copy)

    def __iter__(self) -> Iterator[tuple[str, Path]]:
        """Each file's name and where it lies. They can be read once."""
        with self._folder as folder:
            for number, name in enumerate(self.names):
                yield name, Path(folder, str(number))
