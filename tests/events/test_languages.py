"""An accuracy floor in each language, on fictional, model-translated reports."""

import tomllib
from pathlib import Path

import pytest

from epidesk.events import extract

LISTING = Path(__file__).with_name("reports") / "languages.toml"
REPORTS = tomllib.loads(LISTING.read_text("utf-8"))["reports"]
FLOOR = 0.9


@pytest.mark.parametrize("language", ["en", "de", "fr", "es"])
def test_accuracy_floor(language):
    marks = []
    for report in REPORTS:
        title, text = report[language].split("\n", 1)
        event = next(iter(extract(text, title, report["published"])), {})
        marks += [
            event.get(field) == (None if value == "-" else value)
            for field, value in report["gold"].items()
        ]
    print(f"{language}: {sum(marks)} of {len(marks)} values")
    assert sum(marks) / len(marks) >= FLOOR
