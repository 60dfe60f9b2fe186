"""The `epidesk` command, in a process of its own."""

import json
import subprocess
import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class Run:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        """Standard output as JSON Lines."""
        return [json.loads(line) for line in self.out.splitlines()]


def command(*arguments):
    return [sys.executable, "-m", "epidesk", *map(str, arguments)]


def run(*arguments, status=0, typed=""):
    """Run it, and check its exit status."""
    done = subprocess.run(
        command(*arguments), input=typed, capture_output=True, encoding="utf-8", timeout=600
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return Run(done.returncode, done.stdout, done.stderr)
