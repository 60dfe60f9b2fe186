"""CPU time and peak memory of every page, change and command, on the small and the large desk.

    python benchmarks/growth.py FOLDER [--only pages|changes|commands] [--matching REGEX]

`growth_build.py` makes FOLDER. Each part works on a copy of the desk, in a new process.
"""

import argparse
import multiprocessing
import resource
import shutil
import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from growth_build import LARGE, SMALL
from growth_commands import commands
from growth_pages import pages
from growth_work import changes

from epidesk import Desk


class Meter:
    def __init__(self):
        self.seconds, self.peaks, self.failures = defaultdict(list), {}, set()

    @contextmanager
    def __call__(self, name):
        start = time.process_time()
        yield
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        self.note(name, time.process_time() - start, peak)

    def note(self, name, seconds, peak_kilobytes):
        self.seconds[name].append(seconds)
        self.peaks[name] = peak_kilobytes // 1024
        if seconds > 0.2:
            print(f"({name}: {seconds:.2f} s, {self.peaks[name]:,} MB)", file=sys.stderr)

    def columns(self, name):
        first, best = (1000 * pick(self.seconds[name]) for pick in (lambda all: all[0], min))
        return f"{first:9,.0f}{best:9,.0f}{self.peaks[name]:7,}"


def measure(part, desk):
    used = desk.with_name(f"used-{multiprocessing.current_process().pid}")
    shutil.copytree(desk, used)
    Desk(used)  # Any migration is not part of the first measure.
    try:
        part(used, meter := Meter())
    finally:
        for leftover in desk.parent.glob(f"{used.name}*"):
            shutil.rmtree(leftover)
    return meter


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=["pages", "changes", "commands"])
    parser.add_argument("--matching", default="", help="Only these pages or commands.")
    parser.add_argument("--sizes", type=int, nargs="+", default=[SMALL, LARGE])
    asked = parser.parse_args()
    parts = {
        "pages": partial(pages, matching=asked.matching),
        "changes": changes,
        "commands": partial(commands, matching=asked.matching),
    }
    spawn = multiprocessing.get_context("spawn")
    for name in [asked.only] if asked.only else parts:
        desks = [asked.folder.resolve() / str(size) for size in asked.sizes]
        with ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
            meters = list(pool.map(partial(measure, parts[name]), desks))
        print(f"{name:52}" + " first ms  best ms     MB" * len(meters))
        for step in meters[0].seconds:
            print(f"{step:52}" + "".join(meter.columns(step) for meter in meters), flush=True)
        if failures := sorted(set().union(*(meter.failures for meter in meters))):
            raise SystemExit("\n".join(failures))


if __name__ == "__main__":
    main()
