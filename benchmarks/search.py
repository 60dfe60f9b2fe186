"""Time a search, a completion, a graph and an argument tree beside the bare ranked FTS5 query.

python benchmarks/search.py DESK

`links_desk.py` builds DESK. Exits with 1 if a target is missed.
"""

import argparse
import sqlite3
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from epidesk import Desk
from epidesk.desk.arguments import WantedClaims, argument_tree
from epidesk.desk.links import links_of
from epidesk.desk.search import Wanted, search_page
from epidesk.desk.terms import complete
from epidesk.desk.workspace import DATABASE_FILE

ROUNDS = 15
WORD = "patients"
BARE = "SELECT rowid FROM search_index WHERE search_index MATCH ? ORDER BY rank LIMIT 20"
# The documents whose terms lead to the most others have the costliest graphs.
BEST_LINKED = """
    SELECT document FROM term_postings
    JOIN (SELECT term, count(*) AS holders FROM term_postings GROUP BY term) USING (term)
    GROUP BY document ORDER BY sum(holders) DESC LIMIT 1
"""
TRIAL_WITH_MOST_TERMS = """
    SELECT key FROM documents JOIN term_postings ON document = key
    WHERE collection = 'trials' GROUP BY key ORDER BY count(*) DESC LIMIT 1
"""


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def main(folder: Path) -> bool:
    desk = Desk(folder)
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as db:
        starts = [db.execute(query).fetchone()[0] for query in (BEST_LINKED, TRIAL_WITH_MOST_TERMS)]
        search = partial(search_page, desk)
        work: dict[str, Callable[[], object]] = {
            "bare query": lambda: db.execute(BARE, (WORD,)).fetchall(),
            "search": partial(search, Wanted(WORD)),
            "search, boosted, in one year": partial(
                search, Wanted(WORD, year=2012, emerging="boost")
            ),
            "search for heart failure": partial(search, Wanted("heart failure")),
            "search with operators": partial(search, Wanted("(vaccin* OR immunity) NOT mice")),
            **{f"completion of {s}": partial(complete, desk, s) for s in ("p", "pa", "heart fa")},
            "graph of the best-linked document": partial(links_of, desk, starts[0]),
            "graph of a trial": partial(links_of, desk, starts[1]),
            "argument tree": partial(argument_tree, desk, WantedClaims("heart failure")),
        }
        # In turns, so that a change in the machine's load falls on all alike.
        rounds = [{name: milliseconds(one) for name, one in work.items()} for _ in range(ROUNDS)]
    median = {name: statistics.median(times[name] for times in rounds) for name in work}
    bare = median["bare query"]
    print(f"{desk.status()['documents']:,} documents; {search(Wanted(WORD)).hits.total:,} found")
    print(f"{'CPU ms':36}{'first':>8}{'median':>8}{'× bare':>8}")
    for name, taken in median.items():
        print(f"{name:36}{rounds[0][name]:8.0f}{taken:8.1f}{taken / bare:8.2f}")

    def slowest(kind: str) -> float:
        return max(taken for name, taken in median.items() if name.startswith(kind))

    targets = {
        "A search takes at most 4 times the bare query": slowest("search") <= 4 * bare,
        "A completion takes less than the bare query": slowest("completion") < bare,
        "A graph takes no longer than the search": slowest("graph") <= median["search"],
    }
    for target, is_met in targets.items():
        print(f"{target}: {'met' if is_met else 'MISSED'}")
    return all(targets.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("desk", type=Path)
    sys.exit(not main(parser.parse_args().desk))
