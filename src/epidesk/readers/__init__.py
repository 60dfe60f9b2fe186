"""Files and replies of any supported format, read as documents."""

from epidesk.readers.reading import files_under, read_bytes, read_path

__all__ = ["files_under", "read_bytes", "read_path"]
