"""Tables with a document in each row."""

from epidesk.errors import EpiDeskError
from epidesk.readers.incoming import Incoming, Results
from epidesk.readers.records import read_record
from epidesk.readers.tables import tables_in


def read(incoming: Incoming) -> Results:
    for table in tables_in(incoming):
        if not table:
            raise EpiDeskError("it is empty")
        for number, row in enumerate(table[1:], 2):
            if any(row):
                record = {str(k): str(v) for k, v in zip(table[0], row, strict=True)}
                yield from read_record(incoming, record, f"row {number}")
