"""What oversized and hostile files cost: CPU time, peak memory and the answer, under a 2 GB cap.

python benchmarks/reading_limits.py [CASE...]
"""

import argparse
import gzip
import io
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
import zlib
from pathlib import Path

from epidesk.errors import Problem
from epidesk.readers import read_path

MB = 1024 * 1024
MEMORY_CAP = 2048 * MB
PROSE = (
    b"<p>The district hospital has admitted more people with typhoid since the floods began.</p>"
)


def packed(start: bytes, filling: bytes, megabytes: int) -> bytes:
    return gzip.compress(start) + gzip.compress(filling * (MB // len(filling))) * megabytes


def office(kind: str, member: str, change) -> bytes:
    blank, file = io.BytesIO(), io.BytesIO()
    if kind == "word":
        import docx

        docx.Document().save(blank)
    else:
        import xlsxwriter

        with xlsxwriter.Workbook(blank) as book:
            book.add_worksheet().write_column(0, 0, ["title", "Cholera"])
    with zipfile.ZipFile(blank) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return file.getvalue()


def pdf(content: bytes, megabytes: int) -> bytes:
    packer = zlib.compressobj()
    block = content * (MB // len(content))
    stream = b"".join(packer.compress(block) for _ in range(megabytes)) + packer.flush()
    return (
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        b"2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R>>endobj\n"
        b"4 0 obj<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream endobj\n"
        b"trailer<</Root 1 0 R>>" % (len(stream), stream)
    )


def laughs(root: bytes, padding: int = 0) -> bytes:
    levels = (b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(9))
    doctype = b'<!DOCTYPE a [%s<!ENTITY e0 "ha">%s]>' % (b" " * padding, b"".join(levels))
    return b'<?xml version="1.0"?>%s<%s>&e9;</%s>' % (doctype, root, root)


def page(body: bytes) -> bytes:
    return b"<html><body><article>%s%s</article></body></html>" % (PROSE, body)


SHEET = "xl/worksheets/sheet1.xml"
CASES = {
    "bomb.txt.gz": lambda: packed(b"", b"a", 4000),
    "bomb.jsonl.gz": lambda: packed(b'{"text": "a"}\n', b"\n", 4000),
    "bomb.ris.gz": lambda: packed(b"TY  - JOUR\n", b"\n", 4000),
    "bomb.xml.gz": lambda: packed(b"<PubmedArticleSet>", b"<a/>", 4000),
    "twice.xml.gz": lambda: gzip.compress(packed(b"<PubmedArticleSet>", b"<a/>", 4000)),
    "bomb.pdf": lambda: pdf(b"0 0 m 1 1 l S ", 100),
    "bomb.docx": lambda: office("word", "word/document.xml", lambda xml: xml + b" " * 100 * MB),
    "far-cell.xlsx": lambda: office("excel", SHEET, lambda xml: xml.replace(b"A2", b"XFD1048576")),
    "entities.xml": lambda: laughs(b"course"),
    "late-entities.xml": lambda: laughs(b"course", 100_000),
    "entities.rss": lambda: laughs(b"rss"),
    "deep.xml": lambda: b"<a>" * MB,
    "deep.html": lambda: page(b"<div>" * MB),
    "deep.json": lambda: b"[" * MB,
    "deep.eml": lambda: b"MIME-Version: 1.0\nContent-Type: message/rfc822\n\n" * 20_000,
    "tags.xml": lambda: b"<course>" + b"<a/>" * 12 * MB,
    "tags-in-record.xml": lambda: b"<PubmedArticleSet><PubmedArticle>" + b"<a/>" * 12 * MB,
    "tags.html": lambda: page(b"<br>" * 4 * MB),
    "tags.eml": lambda: b"MIME-Version: 1.0\nContent-Type: text/html\n\n" + b"<p>a" * 12 * MB,
    "tags.rss": lambda: b"<rss><channel>" + b"<item/>" * 2 * MB,
    "lists.json": lambda: b"[" + b"[]," * 60 * MB + b"[]]",
    "rows.csv": lambda: b"title\n" + b"\n" * 100 * MB,
    "columns.csv": lambda: b"title,text\n" + b"," * 100 * MB,
    "long.txt": lambda: b"ab " * 60 * MB,
    # Just below the limits.
    "large.txt": lambda: b"ab " * 16 * MB,
    "large.html": lambda: page(b"".join(PROSE.replace(b"more", b"%d" % n) for n in range(95_000))),
    "breaks.html": lambda: page(b"A line<br>" * 190_000),
    "table.html": lambda: page(b"<table>" + b"<tr><td>Aval</td><td>12</td></tr>" * 30_000),
}


def measure(path: str) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    answer = "read"
    for result in read_path(path):
        answer = result.cause if isinstance(result, Problem) else answer
    # ru_maxrss would include the parent, which built the file.
    peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) // 1024
    print(f"{time.process_time():5.1f} s {peak:5} MB  {answer[:100]}")


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in names or CASES:
            file = Path(folder, name)
            file.write_bytes(CASES[name]())
            command = [sys.executable, __file__, "--measure", file]
            run = subprocess.run(command, capture_output=True, text=True)
            print(f"{name:20}", run.stdout.rstrip() or f"ended with {run.returncode}", flush=True)
            file.unlink()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=" ".join(CASES))
    parser.add_argument("--measure", help=argparse.SUPPRESS)
    given = parser.parse_args()
    measure(given.measure) if given.measure else main(given.cases)
