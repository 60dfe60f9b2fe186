"""Records of tagged lines, as MEDLINE and RIS write them."""

import re
from collections.abc import Callable, Iterator

from epidesk.document import Document
from epidesk.errors import EpiDeskError
from epidesk.readers import limits
from epidesk.readers.incoming import Incoming, Results
from epidesk.readers.typography import squeezed

# What a word processor or a web page makes of the spaces and the hyphen after a tag.
_RETYPED = str.maketrans("\xa0–—", " --")


class Record(dict[str, list[list[str]]]):
    """For each tag, the lines of each of its values."""

    def all(self, *tags: str) -> list[str]:
        values = (squeezed(" ".join(lines)) for tag in tags for lines in self.get(tag, ()))
        return [value for value in values if value]

    def first(self, *tags: str) -> str:
        return next(iter(self.all(*tags)), "")

    def lines(self, tag: str) -> list[str]:
        return [squeezed(line) for lines in self.get(tag, ()) for line in lines if line.strip()]


def read_records(
    incoming: Incoming, tag_line: re.Pattern[str], opener: str, build: Callable[[Record], Document]
) -> Results:
    records = _records(incoming, tag_line, opener)
    return incoming.each(((f"record at line {start}", one) for start, one in records), build)


def _records(
    incoming: Incoming, tag_line: re.Pattern[str], opener: str
) -> Iterator[tuple[int, Record]]:
    record, start, size = Record(), 0, 0
    value: list[str] = []
    for number, line in enumerate(incoming.lines(), 1):
        match = tag_line.match(line[:8].translate(_RETYPED))
        tag = match[1].upper() if match else None
        # A record may lack its opening tag, but then the one before it has been closed.
        if tag == opener or (tag and tag != "ER" and "ER" in record):
            if start:
                yield start, record
            record, start, size = Record(), number, 0
        if match and tag:
            value = [line[match.end() :]]
            record.setdefault(tag, []).append(value)
        elif line.strip():
            value.append(line)
        if (size := size + len(line) + 1) > limits.RECORD_BYTES:
            raise limits.too_large(f"the record at line {start or 1}", limits.RECORD_BYTES)
    if not start:
        raise EpiDeskError(f'it holds no record: none of its lines starts with the tag "{opener}"')
    yield start, record
