"""A whole desk in one ZIP file. Secrets and what can be rebuilt stay out."""

import shutil
import zlib
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile

from epidesk.desk.events.analysis import DISEASE_FILES
from epidesk.desk.workspace import DATABASE_FILE, SETTINGS_FILE, Workspace
from epidesk.drafts import drafting
from epidesk.errors import EpiDeskError
from epidesk.store.database import StorageError
from epidesk.store.snapshots import check_snapshot, write_snapshot

_OPERATORS_FILES = (SETTINGS_FILE, *DISEASE_FILES)
# A database must never meet the log or the prepared features of another.
_REPLACED = (f"{DATABASE_FILE}-wal", f"{DATABASE_FILE}-shm", "features", *_OPERATORS_FILES)


def back_up(desk: Workspace, path: Path) -> None:
    if path.exists() and not _is_backup(path):
        raise EpiDeskError(f"{path} exists and is not an earlier backup; choose another name")
    with drafting(path) as draft:
        snapshot = draft.with_name(f"{draft.name}.sqlite")
        with desk.reading() as db:
            write_snapshot(db, snapshot)
        draft.touch(0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.write(snapshot, DATABASE_FILE)
            for name in _OPERATORS_FILES:
                if (desk.folder / name).exists():
                    archive.write(desk.folder / name, name)


def restore(path: Path, folder: Path, *, replace: bool = False) -> Path | None:
    """Gives the folder that the desk which stood there has been moved to, if there was one."""
    if not path.is_file():
        raise EpiDeskError(f"There is no file {path}")
    if not _is_backup(path):
        raise EpiDeskError(f"{path} is not an EpiDesk backup, or is cut short")
    present = [name for name in (DATABASE_FILE, *_REPLACED) if (folder / name).exists()]
    if present and not replace:
        raise EpiDeskError(
            f"{folder} already holds a desk. Choose another folder with --desk, or pass --replace"
        )
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".draft-") as staging:
        names = _unpack(path, Path(staging))
        aside = None
        if present:
            aside = Path(mkdtemp(dir=folder, prefix=f"replaced-{datetime.now():%Y-%m-%d}-"))
            for name in present:
                (folder / name).replace(aside / name)
        for name in names:
            Path(staging, name).replace(folder / name)
    return aside


def _is_backup(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return DATABASE_FILE in archive.namelist()


def _unpack(path: Path, staging: Path) -> list[str]:
    """The names unpacked, the database last."""
    try:
        with ZipFile(path) as archive:
            names = [n for n in (*_OPERATORS_FILES, DATABASE_FILE) if n in archive.namelist()]
            needed = sum(archive.getinfo(name).file_size for name in names)
            if needed > shutil.disk_usage(staging).free:
                raise EpiDeskError(f"{path} needs {needed // 10**6:,} MB, more than the disk has")
            archive.extractall(staging, names)
        check_snapshot(staging / DATABASE_FILE)
    except (BadZipFile, zlib.error, EOFError) as error:
        raise EpiDeskError(f"{path} is damaged: {error}") from error
    except StorageError as error:
        raise EpiDeskError(str(error).replace(str(staging / DATABASE_FILE), str(path))) from error
    return names
