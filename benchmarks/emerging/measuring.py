"""What the benchmarks of emerging terms share."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    cpu_seconds: float
    peak_gigabytes: float


def abstracts(folder: Path, until: int = 9999) -> list[dict]:
    rows = []
    for part in sorted(folder.glob("pubmed-*.jsonl.gz")):
        with gzip.open(part, "rt", encoding="utf-8") as lines:
            rows += [row for row in map(json.loads, lines) if int(row["published"]) <= until]
    return rows


def run_emerging(*arguments: object) -> Cost:
    """What the whole command costs in one process, from its start to its last line."""
    options = ("--limit", 1000, "--jobs", 1, "--json")
    command = [sys.executable, "-m", "epidesk", "emerging", *map(str, (*arguments, *options))]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {' '.join(command)}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e9)
