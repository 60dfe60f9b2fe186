"""Every command that works on a desk, each in a process of its own."""

import os
import re
import shlex
import subprocess
import sys
from itertools import islice

from typer.main import get_command

from epidesk.cli import app

COMMANDS = """
    --help
    status
    sources list
    sources add pubmed query=mpox
    sources remove 2
    incidents list
    search patients
    claims 'heart failure'
    export events.csv
    report briefing.html
    ris heart.ris --query 'heart failure'
    alerts list
    alerts send
    alerts rules list
    alerts rules add search query=mpox
    alerts rules edit 5 --name Cholera
    alerts rules remove 5
    alerts channels list
    users list
    topics list
    topics show Inbox
    topics show Heart
    topics terms Heart
    topics progress Heart
    topics export Heart heart.csv
    evaluate Inbox
    topics add Lungs --term asthma
    topics edit Lungs --name Airways
    topics judge Airways 1 relevant
    topics remove Airways
    vocabulary list
    vocabulary export terms.csv
    vocabulary acknowledge 'heart rate variability'
    vocabulary reject 'risk communication'
    add one.jsonl
    add thousand.jsonl
    incidents remove 1
    backup backup.zip
    restore backup.zip --replace
    retrain
    emerging
    backtest --as-of 2012
    vocabulary rank
    reanalyse
    vocabulary remove 1
""".strip().split("\n    ")
LEFT_OUT = {
    "measured by the pages": "serve",
    "timed while the desk is built": "vocabulary add|incidents import",
    "they use no desk of yours": "demo|read|extract|rank|arguments",
    "they wait for the network": "fetch|incidents fetch|vocabulary mesh|alerts channels test",
    "they touch one row or none": "users .*|alerts channels .*|sources .*",
}


def names_in(group, above=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from names_in(command, f"{above}{name} ")
        else:
            yield above + name


def check_none_is_missed():
    for name in names_in(get_command(app)):
        is_run = any(f"{line} ".startswith(f"{name} ") for line in COMMANDS)
        if not is_run and not re.fullmatch("|".join(LEFT_OUT.values()), name):
            raise SystemExit(f"`epidesk {name}` is not measured")


def commands(folder, meter, matching=""):
    check_none_is_missed()
    scratch = folder.parent / "files"
    scratch.mkdir(exist_ok=True)
    for name, start, end in (("one", 999, 1000), ("thousand", 1000, 2000)):
        with (folder.parent / "further.jsonl").open() as lines:
            (scratch / f"{name}.jsonl").write_text("".join(islice(lines, start, end)))
    for line in COMMANDS:
        if re.search(matching, line):
            command = [sys.executable, "-m", "epidesk", "--desk", folder, *shlex.split(line)]
            with (scratch / "output").open("w") as output:
                process = subprocess.Popen(command, cwd=scratch, stdout=output, stderr=output)
                _, status, usage = os.wait4(process.pid, 0)
            if status:
                meter.failures.add(f"{line}: {(scratch / 'output').read_text()}")
            meter.note(f"epidesk {line}", usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
