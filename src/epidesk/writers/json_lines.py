import json
from typing import BinaryIO

from epidesk.writers import Table


def write(table: Table, file: BinaryIO) -> None:
    for row in table.rows:
        file.write(json.dumps(row).encode() + b"\n")
