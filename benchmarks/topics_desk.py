"""What topics cost on a large desk: CPU seconds for each step, and each process's peak memory.

python benchmarks/topics_desk.py $DATA FOLDER [--reports 100000] [--only inbox|sentences]

The desk in FOLDER is made once, from PubMed abstracts. They stand in for reports, each with an
invented event, so that no time goes on extraction. The topic on sentences takes the first 35,500.
"""

import argparse
import gzip
import json
import multiprocessing
import random
import resource
import shutil
import time
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path

from epidesk import Desk, Document, extract
from epidesk.desk.collecting.identity import filing_for
from epidesk.desk.topics.definitions import add_topic
from epidesk.desk.topics.relevance import refresh_relevance
from epidesk.desk.topics.reviewing import judge, read_queue
from epidesk.events.diseases import all_diseases
from epidesk.events.places import all_countries
from epidesk.store import documents, events
from epidesk.store.topics import INBOX

SPLIT_ABSTRACTS = 35_500
TERMS = 95
VERDICTS = 200


def store_report(db, document, collection, event):
    key = documents.insert(db, document, filing_for(document, collection), "2026-01-01T00:00:00")
    documents.set_read_with(db, key, "invented")
    events.set_derived(db, events.insert(db, key, 0, event), "shown", "unchecked", event, {})


def invented_events():
    chance, diseases, countries = random.Random(0), all_diseases(), all_countries()
    example = extract("Chad has reported a total of 40 cases of cholera.", title="Cholera")[0]
    while True:
        names = {"disease": chance.choice(diseases).name, "country": chance.choice(countries).code}
        yield example | names | {"cases": chance.randrange(1000)}


def build(data, folder, size):
    rows = []
    for path in sorted(data.glob("literature/pubmed-*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            rows += map(json.loads, lines)
    with Desk(folder).writing() as db:
        for number, (row, event) in enumerate(islice(zip(cycle(rows), invented_events()), size)):
            day = date(2000, 1, 1) + timedelta(number // 12)
            document = Document(str(number), row["title"], row["text"], day.isoformat())
            store_report(db, document, "split" if number < SPLIT_ABSTRACTS else "news", event)


@contextmanager
def timed(step):
    start = time.process_time()
    yield
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024**2
    print(f"{step:52} {time.process_time() - start:8.3f} s {peak:5.1f} GB", flush=True)


def add_one(desk):
    document = Document(str(time.time()), "Cholera", f"Cases rose at {time.time()}.", "2026-01-01")
    with desk.writing() as db:
        store_report(db, document, "split", next(invented_events()))


def review(desk, key):
    for card in read_queue(desk, key, VERDICTS).cards:
        judge(desk, key, card.entry.item, "relevant" if "virus" in card.text else "irrelevant")
    with timed(f"  the queue, with {VERDICTS} verdicts"):
        queue = read_queue(desk, key)
    with timed("  saving a verdict"):
        judge(desk, key, queue.cards[0].entry.item, "relevant")
    with timed("  the queue after it"):
        read_queue(desk, key)
    add_one(desk)
    with timed("  the queue after one new document"):
        read_queue(desk, key)


def inbox(folder):
    desk = Desk(folder)
    with timed("Inbox: scoring with no verdict"):
        refresh_relevance(desk)
    with timed("  a refresh when nothing has changed"):
        refresh_relevance(desk)
    add_one(desk)
    with timed("  scoring one new report"):
        refresh_relevance(desk)
    review(desk, INBOX)
    with timed("  the event table's scores"):
        refresh_relevance(desk)


def inbox_restarted(folder):
    add_one(desk := Desk(folder))
    with timed("  scoring one new report in a new process"):
        refresh_relevance(desk)


def sentences(folder):
    desk, terms = Desk(folder), [disease.name for disease in all_diseases()[:TERMS]]
    topic = add_topic(desk, "Diseases", unit="sentences", collections=["split"], terms=terms)
    with timed("Sentences: splitting, preparing and the first queue"):
        queue = read_queue(desk, topic.key)
    print(f"  ({queue.unread:,} distinct sentences)")
    review(desk, topic.key)


def sentences_restarted(folder):
    with timed("  the queue in a new process"):
        read_queue(Desk(folder), INBOX + 1)


def in_new_process(step, *arguments):
    process = multiprocessing.get_context("spawn").Process(target=step, args=arguments)
    process.start()
    process.join()
    if process.exitcode:
        raise SystemExit(process.exitcode)


if __name__ == "__main__":
    parts = {"inbox": (inbox, inbox_restarted), "sentences": (sentences, sentences_restarted)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--reports", type=int, default=100_000)
    parser.add_argument("--only", choices=parts)
    asked = parser.parse_args()
    clean, used = asked.folder / f"clean-{asked.reports}", asked.folder / "used"
    if not clean.exists():
        in_new_process(build, asked.data, clean, asked.reports)
    shutil.rmtree(used, ignore_errors=True)
    shutil.copytree(clean, used)
    for name in [asked.only] if asked.only else parts:
        for step in parts[name]:
            in_new_process(step, used)
