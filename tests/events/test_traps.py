"""Kinds of fault that extractors are known for, on fictional reports."""

import json
from pathlib import Path

import pytest

from epidesk.events import extract

REPORTS = Path(__file__).with_name("reports")
TRAPS = [json.loads(line) for line in (REPORTS / "traps.jsonl").read_text("utf-8").splitlines()]
SENTENCES = [
    line.split(" => ")
    for line in (REPORTS / "sentences.txt").read_text("utf-8").splitlines()
    if line and not line.startswith("#")
]


@pytest.mark.parametrize("trap", TRAPS, ids=lambda trap: trap["kind"])
def test_trap(trap):
    event = extract(trap["text"], trap["title"], trap["published"])[0]
    for field, accepted in trap["gold"].items():
        if field == "disease":
            assert event[field].lower().split()[0] in accepted[0]
        else:
            assert event[field] in (accepted or [None]), field


@pytest.mark.parametrize(("text", "fields"), SENTENCES)
def test_sentence(text, fields):
    event = extract(text.replace("\\n", "\n"), published="2024-03-15")[0]
    expected = dict(field.split("=") for field in fields.split())
    assert {name: "-" if event[name] is None else str(event[name]) for name in expected} == expected
