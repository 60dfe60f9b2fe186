import json
import subprocess

import httpx
import pytest

from support.commands import command
from support.reports import NO_NEWS, THREE, report


def saved(path, records):
    path.write_text("\n".join(map(json.dumps, records)))
    return path


@pytest.fixture
def reports(tmp_path):
    return saved(tmp_path / "reports.jsonl", [*THREE, NO_NEWS])


def test_read_and_extract_need_no_desk(cli, reports, tmp_path):
    assert cli("read", reports, "--json").lines[0].items() >= THREE[0].items()
    lines = cli("extract", reports, "--json").lines
    assert [[event["cases"] for event in line["events"]] for line in lines] == [
        [412],
        [1250],
        [58],
        [],
    ]
    assert not (tmp_path / "desk").exists()


def test_several_processes_give_the_same_lines(cli, tmp_path):
    many = saved(tmp_path / "many.jsonl", [report(f"r{n}", "2026", n + 20) for n in range(700)])
    alone, together = (cli("extract", many, "--json", "--jobs", n).out for n in (1, 2))
    assert alone == together and alone.count("\n") == 700


def test_add_status_search_and_export(cli, reports, tmp_path):
    added = cli("add", reports, tmp_path / "gone.txt", status=1)
    assert "4 added" in added.err and "gone.txt" in added.err
    assert cli("status", "--json").lines[0]["documents"] == 4
    assert [hit["id"] for hit in cli("search", "measles", "--json").lines] == ["nigeria"]
    cli("export", tmp_path / "out.jsonl", "--country", "Namibia")
    assert json.loads((tmp_path / "out.jsonl").read_text())["country"] == "NA"
    assert ".xlsx" in cli("export", tmp_path / "out.doc", status=1).err


def test_the_demo_is_a_separate_desk(cli):
    started = command("demo", "--no-browser", "--port", 0)
    with subprocess.Popen(started, stdout=subprocess.PIPE, text=True) as demo:
        try:
            with httpx.Client(follow_redirects=True, trust_env=False, timeout=180) as browser:
                home = browser.get(demo.stdout.readline().strip())
                status = browser.get(home.url.join("/api/status")).json()
        finally:
            demo.terminate()
    assert "fictional" in home.text
    assert status["collections"]["news"] >= 60 and status["events"] > 45
    assert cli("status", "--json").lines[0]["documents"] == 0
