"""Which reader a file goes to."""

from epidesk.readers.incoming import Incoming


def reader_for(incoming: Incoming) -> str:
    if incoming.suffix in (".csv", ".tsv", ".xlsx", ".xls", ".ods"):
        return "sheets"
    if incoming.suffix in (".json", ".jsonl") or incoming.head.startswith(b"{"):
        return "json_records"
    return "plain"
