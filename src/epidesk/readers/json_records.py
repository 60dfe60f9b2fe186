"""JSON and JSON Lines."""

import json

from epidesk.readers.incoming import Incoming, Results
from epidesk.readers.records import read_record


def read(incoming: Incoming) -> Results:
    if incoming.suffix == ".json":
        value = json.loads(incoming.text())
        for number, record in enumerate(value if isinstance(value, list) else [value], 1):
            yield from read_record(incoming, record, f"record {number}")
        return
    for number, line in enumerate(incoming.lines(), 1):
        if line.strip():
            try:
                yield from read_record(incoming, json.loads(line), f"line {number}")
            except ValueError as error:
                yield incoming.problem(error, f"line {number}")
