"""A separate desk of fictional texts, analysed like any others."""

from collections.abc import Sequence
from pathlib import Path

from epidesk.desk.collecting.adding import add_items
from epidesk.desk.progress import Progress, silent
from epidesk.desk.workspace import Workspace, data_folder
from epidesk.readers import read_path

REPORTS = Path(__file__).with_name("fictional_reports.jsonl")


def open_demo(
    parent: Path | None, allowed_hosts: Sequence[str] = (), progress: Progress = silent
) -> Workspace:
    desk = Workspace((parent or data_folder()) / "demo", allowed_hosts=allowed_hosts)
    add_items(desk, read_path(REPORTS), progress=progress)
    return desk
