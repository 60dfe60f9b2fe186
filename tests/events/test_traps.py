"""Kinds of fault that extractors are known for, on fictional reports."""

import json
from pathlib import Path

import pytest

from epidesk.events import extract

REPORTS = Path(__file__).with_name("reports")
TRAPS = [json.loads(line) for line in (REPORTS / "traps.jsonl").read_text("utf-8").splitlines()]


def examples(name):
    lines = (REPORTS / name).read_text("utf-8").splitlines()
    return [line.split(" => ") for line in lines if line and not line.startswith("#")]


@pytest.mark.parametrize("trap", TRAPS, ids=lambda trap: trap["kind"])
def test_trap(trap):
    event = extract(trap["text"], trap["title"], trap["published"])[0]
    for field, accepted in trap["gold"].items():
        if field == "disease":
            assert event[field].lower().split()[0] in accepted[0]
        else:
            assert event[field] in (accepted or [None]), field


@pytest.mark.parametrize(("report", "fields"), examples("sentences.txt") + examples("titled.txt"))
def test_short_report(report, fields):
    title, _, text = report.replace("\\n", "\n").replace("\\t", "\t").rpartition(" || ")
    events = extract(text, title, "2024-03-15")
    found = {"events": ",".join(str(event["country"]) for event in events) or None}
    found |= next(iter(events), {})
    expected = dict(field.split("=") for field in fields.split())
    assert {
        name: "-" if found[name] is None else str(found[name]).replace(" ", "_")
        for name in expected
    } == expected


@pytest.mark.xfail(strict=True, reason='the chooser narrowly prefers "not stated"')
def test_first_patient_in_an_untitled_sentence():
    assert extract("Sweden has its first mpox patient.", "", "2024-03-15")[0]["cases"] == 1
