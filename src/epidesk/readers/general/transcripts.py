"""A document put together from passages that each keep their place in the file."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

from epidesk.document import Document
from epidesk.errors import EpiDeskError
from epidesk.readers.ids import make_id
from epidesk.readers.incoming import Incoming


class Passage(NamedTuple):
    position: str
    text: str
    # Speech is cut into cues by time, so a sentence may go on from the cue before.
    runs_on: bool


def transcript(
    incoming: Incoming, format_: str, passages: Iterable[Passage], title: str = ""
) -> Document:
    pieces: list[str] = []
    positions: list[list[int | str]] = []
    offset = 0
    for passage in passages:
        if passage.text:
            joint = "" if not pieces else " " if passage.runs_on else "\n\n"
            positions.append([offset + len(joint), passage.position])
            pieces += [joint, passage.text]
            offset += len(joint) + len(passage.text)
    if not pieces:
        raise EpiDeskError("it holds no text")
    text = "".join(pieces)
    return Document(
        id=make_id(incoming.url, text),
        title=title or PurePath(incoming.file_name.removesuffix(".gz")).stem,
        text=text,
        url=incoming.url,
        metadata={"format": format_, "file": incoming.file_name, "positions": positions},
    )
