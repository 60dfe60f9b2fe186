"""How long twenty analysts wait for their decisions while `epidesk` commands run.

python benchmarks/kills_waits.py $DATA
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from durability import crowd

from epidesk import Desk
from support.commands import command
from support.serving import serving

SECONDS_BETWEEN_DECISIONS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    imports = {
        "MeSH": ("vocabulary", "add", data / "literature/mesh.tsv.gz"),
        "WHO reports": ("add", data / "events/who_georgetown.jsonl.gz"),
    }
    print("| Import | Seconds | Decisions | Lost | Median wait | Longest wait | Load |")
    print("|---|---|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        desk = Desk(folder)
        tokens = crowd.prepare(desk)
        with serving(desk) as site:
            for name, arguments in imports.items():
                line = command("--desk", folder, *arguments)
                work = partial(subprocess.run, line, check=True, capture_output=True)
                start = time.monotonic()
                answers = crowd.decide_during(work, site, tokens, SECONDS_BETWEEN_DECISIONS)
                waits = [answer.seconds for answer in answers]
                print(
                    f"| {name} | {time.monotonic() - start:.0f} | {len(answers):,}"
                    f" | {len(crowd.lost(desk, answers))} | {statistics.median(waits):.2f} s"
                    f" | {max(waits):.2f} s | {os.getloadavg()[0]:.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
