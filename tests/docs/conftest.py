"""The fictional files that the manual's examples name."""

import csv
import shutil
import socket
from pathlib import Path

import pytest
import xlsxwriter

from support.literature import invent, write_documents, write_vocabulary
from support.reports import THREE

SAMPLES = Path(__file__).parents[1] / "readers" / "files"
COPIES = {
    "report.txt": "report.txt",
    "reports/report.txt": "report.txt",
    "pubmed-export.nbib": "pubmed.nbib",
    "trials.json": "trials.json",
    "abstracts.ris": "library.ris",
    "transcripts/talk.srt": "talk.srt",
    "transcripts/course.xml": "course.xml",
}
INCIDENTS = [
    ["Country", "Disease", "Cases", "Revised total", "Date", "Report", "Update"],
    ["Haiti", "Cholera", "400", "412", "2026-03-02", THREE[0]["url"], ""],
    ["Nigeria", "Measles", "1200", "1250", "2026-04-10", "", THREE[1]["url"]],
]


def write_workbook(path, rows):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)


@pytest.fixture
def files(tmp_path, monkeypatch):
    """A working folder that holds them, with no network."""
    folder = tmp_path / "files"
    for name, sample in COPIES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(SAMPLES / sample, folder / name)
    (folder / "terms.txt").write_text("brib*\nfever\n")
    write_workbook(folder / "terms.xlsx", [["Term"], ["brib*"], ["gift"]])
    write_workbook(folder / "incidents.xlsx", INCIDENTS)
    with (folder / "list.csv").open("w", newline="") as file:
        csv.writer(file).writerows(INCIDENTS)
    literature = invent(drugs_a_year=1)
    (folder / "pubmed").mkdir()
    write_documents(folder / "pubmed" / "papers.jsonl", literature.documents)
    write_vocabulary(folder / "mesh.tsv", literature.entries)
    monkeypatch.chdir(folder)

    def refuse(*arguments, **options):
        pytest.fail("An example that needs the network belongs in a console block")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    return folder
