"""Zip files: Word or a workbook, whatever they are named."""

from dataclasses import replace

from epidesk.errors import EpiDeskError
from epidesk.readers.incoming import Incoming, Results, stream_of
from epidesk.readers.packing import zip_members


def read(incoming: Incoming) -> Results:
    data = incoming.data()
    members = zip_members(data)
    if any(name.startswith("word/") for name in members):
        from epidesk.readers.news import word

        yield word.read_document(data, incoming.url)
    elif incoming.suffix == ".ods" or any(name.startswith("xl/") for name in members):
        from epidesk.readers.general import sheets

        yield from sheets.read(replace(incoming, stream=stream_of(data)))
    else:
        raise EpiDeskError("it is neither a Word file nor a workbook; unpack an archive first")
