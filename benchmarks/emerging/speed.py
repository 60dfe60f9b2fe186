"""CPU time of `epidesk emerging` beside CountVectorizer with 1- to 3-grams on the same text.

python benchmarks/emerging/speed.py $DATA
"""

import argparse
import time
from pathlib import Path

from measuring import abstracts, run_emerging
from sklearn.feature_extraction.text import CountVectorizer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--as-of", type=int, default=2012)
    given = parser.parse_args()
    literature = given.data / "literature"
    texts = [f"{row['title']} {row['text']}" for row in abstracts(literature, given.as_of)]
    files, mesh = sorted(literature.glob("pubmed-*")), literature / "mesh.tsv.gz"
    ours = run_emerging(*files, "--vocabulary", mesh, "--as-of", given.as_of)
    start = time.process_time()
    CountVectorizer(ngram_range=(1, 3)).fit_transform(texts)
    theirs = time.process_time() - start
    print(f"{len(texts):,} abstracts. CountVectorizer: {theirs:.1f} CPU s")
    print(f"epidesk emerging: {ours.cpu_seconds:.1f} CPU s, {ours.peak_gigabytes:.2f} GB")
    print(f"Ratio: {ours.cpu_seconds / theirs:.2f}")


if __name__ == "__main__":
    main()
