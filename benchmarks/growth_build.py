"""Grow a desk to 100,000 documents, 10,000 at a time, and time each step of each import.

    python benchmarks/growth_build.py $DATA FOLDER

Every instalment has the same mix: four fifths abstracts and trials, one fifth news. The news is the
openings of real WHO reports, told again with other years, numbers and countries. FOLDER gets the
desks `10000` and `100000`, each with a team's decisions, for `growth.py` to measure.
"""

import argparse
import gzip
import json
import random
import re
import shutil
from itertools import count, islice
from pathlib import Path

from growth_work import work_at
from topics_desk import in_new_process, timed

from epidesk import Desk
from epidesk.desk.collecting.intake import Intake
from epidesk.desk.outbreaks.rethreading import thread_all
from epidesk.desk.terms import add_vocabulary
from epidesk.desk.terms.counting import count_changes
from epidesk.desk.topics.relevance import refresh_relevance
from epidesk.events.places import all_countries
from epidesk.readers import read_path

SMALL, LARGE = 10_000, 100_000
OPENING = 1500
YEARS = range(1996, 2027)


def rows(data, pattern):
    for path in sorted(data.glob(pattern)):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)


def retold(report, telling, other_country):
    year = int(report["published"][:4])
    shift = YEARS[(year - YEARS[0] + 4 * telling) % len(YEARS)] - year

    def other_number(match):
        number = int(match[0].replace(",", ""))
        if len(match[0]) == 4 and 1980 < number <= YEARS[-1]:
            return str(number + shift)
        return f"{number + number * telling // 7:,}" if number > 31 else match[0]

    def vary(text):
        return other_country(re.sub(r"\b\d+(,\d{3})*\b", other_number, text))

    text = report["text"]
    opening = text[: text.rfind(". ", 0, OPENING) + 1 or OPENING] if len(text) > OPENING else text
    return {
        "id": f"{report['id']}-{telling}",
        "title": vary(report["title"]),
        "text": vary(opening),
        "published": f"{year + shift}{report['published'][4:]}".replace("-02-29", "-02-28"),
        "url": f"https://news{telling}.example/{report['id']}",
    }


def news(data):
    """Every second telling keeps its countries, so that some outbreaks have very many reports."""
    reports = list(rows(data, "events/who_georgetown.*"))
    names = [country.name for country in all_countries()]
    named = re.compile(r"\b(" + "|".join(map(re.escape, sorted(names, key=len)[::-1])) + r")\b")
    for telling in count():
        others = random.Random(telling).sample(names, len(names)) if telling % 2 else names
        swaps = dict(zip(names, others, strict=True))

        def other_country(text, swaps=swaps):
            return named.sub(lambda match: swaps[match[0]], text)

        yield from (retold(report, telling, other_country) for report in reports)


def write_instalments(data, folder):
    """One more than the desk takes: `further.jsonl` has reports to add to the finished desks."""
    documents = [row | {"collection": "literature"} for row in rows(data, "literature/pubmed-*")]
    documents += rows(data, "literature/trials.*")
    reports = news(data)
    documents += islice(reports, LARGE - len(documents))
    random.Random(0).shuffle(documents)
    parts = {f"{n + SMALL}.jsonl": documents[n : n + SMALL] for n in range(0, LARGE, SMALL)}
    parts["further.jsonl"] = islice(reports, 2000)
    for name, part in parts.items():
        (folder / name).write_text("".join(f"{json.dumps(row)}\n" for row in part))


def add_mesh(data, folder):
    with timed("Adding MeSH"):
        add_vocabulary(Desk(folder), data / "literature/mesh.tsv.gz", "MeSH")


def add_instalment(path, folder):
    desk = Desk(folder)
    with timed(f"To {int(path.stem):,}: reading, extracting and storing"):
        Intake(desk).take(read_path(path))
    steps = {"outbreaks": thread_all, "inbox": refresh_relevance, "term counts": count_changes}
    for name, step in steps.items():
        with timed(f"  {name}"):
            step(desk)


def main(data, folder):
    growing = folder / str(LARGE)
    folder.mkdir(parents=True, exist_ok=True)
    in_new_process(write_instalments, data, folder)
    in_new_process(add_mesh, data, growing)
    for size in range(SMALL, LARGE + 1, SMALL):
        in_new_process(add_instalment, path := folder / f"{size}.jsonl", growing)
        path.unlink()
        if size == SMALL:
            shutil.copytree(growing, folder / str(SMALL))
    for size in (SMALL, LARGE):
        in_new_process(work_at, data, folder / str(size))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path, help="An empty one.")
    asked = parser.parse_args()
    main(asked.data, asked.folder)
