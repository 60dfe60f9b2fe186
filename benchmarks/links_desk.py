"""Build a desk of all the literature, the trials and the WHO reports, and time each step.

python benchmarks/links_desk.py $DATA DESK
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from epidesk import Desk
from epidesk.desk.collecting.intake import Intake
from epidesk.desk.terms import add_vocabulary, refresh_terms, set_options
from epidesk.desk.terms.counting import count_changes
from epidesk.desk.upkeep import catch_up
from epidesk.readers import read_path

FILES = {
    "literature": "literature/pubmed-*",
    "trials": "literature/trials.*",
    "news": "events/who_*",
}


@contextmanager
def timed(step: str) -> Iterator[None]:
    start = time.process_time()
    yield
    print(f"{step}: {time.process_time() - start:.2f} CPU s", flush=True)


def main(data: Path, folder: Path) -> None:
    desk = Desk(folder)
    for collection, pattern in FILES.items():
        with timed(f"Storing {collection}"):
            for path in sorted(data.glob(pattern)):
                Intake(desk).take(read_path(path), collection)
        with timed(f"Counting the terms of {collection}"):
            count_changes(desk)
    with timed("The rest of the upkeep"):
        catch_up(desk)
    with timed("Adding MeSH"):
        add_vocabulary(desk, data / "literature/mesh.tsv.gz", "MeSH")
    set_options(desk, as_of=2012)
    with timed("Ranking as of 2012, with postings"):
        refresh_terms(desk)
    print(desk.status())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("desk", type=Path)
    given = parser.parse_args()
    main(given.data, given.desk)
