"""Zip files: Word or a workbook, whatever they are named."""

import re
from dataclasses import replace

from epidesk.errors import EpiDeskError
from epidesk.readers.incoming import Incoming, Results, stream_of
from epidesk.readers.packing import XLSX_MEMBER, unzipped, zip_members

_WORD_TEXT = re.compile(r"word/document\d*\.xml")


def read(incoming: Incoming) -> Results:
    data = incoming.data()
    members = zip_members(data)
    if main_part := next(filter(_WORD_TEXT.fullmatch, members), None):
        from epidesk.readers.news import word

        xml = next(content for name, content in unzipped(data) if name == main_part)
        yield word.read_document(replace(incoming, stream=stream_of(xml), content_type=None))
    elif XLSX_MEMBER in members:
        from epidesk.readers.general import sheets

        yield from sheets.read(replace(incoming, stream=stream_of(data)))
    else:
        raise EpiDeskError(
            "it is neither .docx nor .xlsx; unpack an archive, and save a document in one of these"
        )
