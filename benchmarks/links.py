"""Time links, terms and the adding of one report, on a copy of the desk of links_desk.py.

python benchmarks/links.py DESK
"""

import argparse
import shutil
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from epidesk import Desk
from epidesk.desk.collecting.intake import Intake
from epidesk.desk.links import links_of
from epidesk.desk.search import search
from epidesk.desk.terms import acknowledge
from epidesk.desk.terms.counting import count_changes
from epidesk.desk.terms.discovery import Interest, what_is_new
from epidesk.desk.terms.listing import term_list
from epidesk.desk.terms.standing import view_term
from epidesk.document import Document
from epidesk.store import term_fields
from epidesk.store.term_fields import Field

COMMON_TERM = "heart failure"


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def report(name: str, work: Callable[[], object]) -> None:
    print(f"{name}: {median(milliseconds(work) for _ in range(5)):.0f} ms", flush=True)


def keys_of(desk: Desk, field: Field) -> list[int]:
    with desk.reading() as db:
        return list(term_fields.dates(db, field))


def count_one_report(desk: Desk, number: int) -> float:
    text = f"Fictional report {number}: a novel germ, Quellmar virus, was found in ticks. " * 30
    Intake(desk).take([Document(f"one-{number}", f"Report {number}", text, "2020-01-01")])
    return milliseconds(partial(count_changes, desk))


def main(desk: Desk) -> None:
    report("Search for “patients”", lambda: search(desk, "patients"))
    for collection in ("trials", "news"):
        keys = keys_of(desk, Field(collection=collection))
        linked = sum(bool(links_of(desk, key).linked.total) for key in keys)
        times = [milliseconds(partial(links_of, desk, key)) for key in keys]
        print(f"Graphs of {collection}: {linked:,} of {len(keys):,} have links;", end=" ")
        print(f"median {median(times):.0f} ms, slowest {max(times):.0f} ms")
    report("The list", lambda: term_list(desk))
    report(f"The page of “{COMMON_TERM}”", lambda: view_term(desk, COMMON_TERM))
    report("What is new in a search", lambda: what_is_new(desk, Interest(COMMON_TERM)))
    report("What is new on the whole desk", lambda: what_is_new(desk, Interest()))
    for term in (COMMON_TERM, "therapy"):
        seconds = milliseconds(partial(acknowledge, desk, term)) / 1000
        trial = keys_of(desk, Field(f'"{term}"', "trials"))[0]
        total = links_of(desk, trial).linked.total
        print(f"Acknowledging “{term}”: {seconds:.1f} s")
        report(f"Then a graph with {total:,} linked documents", partial(links_of, desk, trial))
    times = [count_one_report(desk, number) for number in range(30)]
    print(f"Counting one more report: median {median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("desk", type=Path)
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        main(Desk(shutil.copytree(given.desk, Path(folder, "desk"))))
