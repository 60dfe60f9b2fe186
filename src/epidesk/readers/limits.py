"""The sizes past which input is refused. docs/formats.md states them for users."""

from epidesk.errors import EpiDeskError

MB = 1024 * 1024

# A file that has to be held in memory whole, after any unpacking.
WHOLE_FILE_BYTES = 200 * MB
# One line of JSON Lines, one record of a streamed file, or one web page.
RECORD_BYTES = 20 * MB
# Real text packs 3 to 30 times; deflate reaches 1,000 times on padding.
EXPANSION = 200
# Below this, a packed file is harmless however well it packs.
EXPANSION_FREE_BYTES = 10 * MB
TABLE_CELLS = 20_000_000
PDF_PAGES = 5000
JSON_DEPTH = 100
# Mail within mail, and gzip within gzip.
CONTAINER_DEPTH = 8


def too_large(what: str, limit: int) -> EpiDeskError:
    return EpiDeskError(f"{what} is larger than the limit of {limit // MB} MB")


def check_expansion(packed: int, unpacked: int) -> None:
    if unpacked > max(EXPANSION_FREE_BYTES, packed * EXPANSION):
        raise EpiDeskError(f"it unpacks to more than the limit of {EXPANSION} times its size")
