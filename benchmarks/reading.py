"""Reading PubMed XML beside a bare lxml pass that collects the same titles and abstracts.

python benchmarks/reading.py $DATA
"""

import argparse
import gzip
import resource
import time
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from epidesk.document import Document
from epidesk.readers import read_path

BASELINE = "formats/literature/pubmed20n0014.xml.gz"


def bare_lxml(file: Path) -> Iterator[tuple[str, str]]:
    with gzip.open(file) as stream:
        for _, record in etree.iterparse(stream, tag="PubmedArticle"):
            article = record.find("MedlineCitation/Article")
            title = "".join(article.find("ArticleTitle").itertext())
            parts = article.iterfind("Abstract/AbstractText")
            yield title, " ".join("".join(part.itertext()) for part in parts)
            record.clear()
            while record.getprevious() is not None:
                del record.getparent()[0]


def epidesk(file: Path) -> Iterator[tuple[str, str]]:
    return ((one.title, one.text) for one in read_path(file) if isinstance(one, Document))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    seconds = {bare_lxml: [], epidesk: []}
    for _ in range(arguments.runs):
        for reader, times in seconds.items():
            start = time.process_time()
            records = sum(1 for _ in reader(arguments.data / BASELINE))
            times.append(time.process_time() - start)
            print(f"{reader.__name__:10} {records:,} records in {times[-1]:.2f} CPU s")
    print(f"ratio of the best runs: {min(seconds[epidesk]) / min(seconds[bare_lxml]):.2f}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
