"""The manual's examples work as written."""

import csv
import json

import pytest
from docs.pages import MANUAL, README, blocks, commands, name
from typer.main import get_command
from typer.testing import CliRunner

from epidesk import cli
from support.reports import THREE


def parse(arguments):
    """Parse against the real commands, and do none of their work."""

    def disarm(command):
        command.callback = None
        for each in getattr(command, "commands", {}).values():
            disarm(each)
        return command

    disarm(get_command(cli.app)).main(arguments, "epidesk", standalone_mode=False)


@pytest.mark.parametrize("page", [page for page in MANUAL if blocks(page, "python")], ids=name)
def test_python_examples_run(page, files):
    for block in blocks(page, "python"):
        exec(compile(block, f"an example of {page.name}", "exec"), {})


@pytest.mark.parametrize("page", [page for page in MANUAL if commands(page, "sh")], ids=name)
def test_shell_examples_run(page, files, desk):
    desk.add_documents(THREE)
    if page.name == "literature.md":
        screen_a_paper(desk)
    for arguments in commands(page, "sh"):
        if "--labels" in arguments:
            fill_in_labels(files / arguments[arguments.index("--labels") + 1])
        run(*arguments)


def run(*arguments):
    """In this process, as starting Python for each line would take most of the time."""
    result = CliRunner().invoke(cli.app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, f"{arguments}: {result.output}"
    return result.stdout


def screen_a_paper(desk):
    desk.add_documents([{"title": "A fictional trial of exon skipping"}], "literature")
    run("topics", "add", "Duchenne", "--collection", "literature")
    item = json.loads(run("topics", "show", "Duchenne", "--json"))["item"]
    run("topics", "judge", "Duchenne", str(item), "relevant")


def fill_in_labels(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    rows[0]["label"] = "yes"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


@pytest.mark.parametrize("page", [README, *MANUAL], ids=name)
def test_other_examples_parse(page):
    for arguments in commands(page, "sh", "console", "crontab", "ini"):
        parse(arguments)
    for block in blocks(page, "python"):
        compile(block, page.name, "exec")


@pytest.mark.parametrize("line", ["serve --prot 1", "sources ad feed", "sources pause one", "add"])
def test_a_wrong_example_does_not_parse(line):
    with pytest.raises(Exception, match=r"No such|Missing|valid integer"):
        parse(line.split())


@pytest.mark.parametrize("page", MANUAL, ids=name)
def test_no_example_escapes_by_its_language(page):
    assert not blocks(page, "", "bash", "shell", "py", "pycon")
