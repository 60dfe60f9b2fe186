"""Writing a file so that an earlier one is replaced only by a whole new one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from epidesk.errors import EpiDeskError


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Write to the path given. If the block succeeds, that file takes the place of `path`."""
    if not path.parent.is_dir():
        raise EpiDeskError(f"There is no folder {path.parent}")
    with TemporaryDirectory(dir=path.parent, prefix=".draft-") as folder:
        draft = Path(folder, path.name)
        yield draft
        with draft.open("ab") as written:
            os.fsync(written.fileno())
        draft.replace(path)
