"""Time, memory and disk of `epidesk emerging` on generated abstracts.

python benchmarks/emerging/scale.py $DATA 100000 1000000

An abstract is a real title and nine real sentences of one year, drawn at random, each with one word
replaced by an invented one. So new phrases keep coming however many abstracts there are.
"""

import argparse
import json
import random
import tempfile
from collections import defaultdict
from pathlib import Path

from measuring import abstracts, run_emerging

from epidesk.desk.emerging_files import count_files
from epidesk.terms import Corpus

PER_FILE = 25_000
SENTENCES = 9
SYLLABLES = [consonant + vowel for consonant in "bcdfglmnprstvxz" for vowel in "aeiou"]


def invented_word(chance: random.Random) -> str:
    """One of ten million, with the long tail of Zipf's law."""
    number = int(10 ** (7 * chance.random()))
    return "".join(SYLLABLES[number // 75**place % 75] for place in range(4))


def altered(sentence: str, chance: random.Random) -> str:
    words = sentence.split(" ")
    words[chance.randrange(len(words))] = invented_word(chance)
    return " ".join(words)


def generate(source: Path, folder: Path, total: int) -> list[Path]:
    real, chance = abstracts(source), random.Random(0)
    sentences = defaultdict(list)
    for row in real:
        sentences[row["published"]] += row["text"].split(". ")
    files = []
    for start in range(0, total, PER_FILE):
        files.append(folder / f"{start:09}.jsonl")
        with files[-1].open("w", encoding="utf-8") as file:
            for number in range(start, min(start + PER_FILE, total)):
                model = chance.choice(real)
                drawn = chance.choices(sentences[model["published"]], k=SENTENCES)
                row = {
                    "id": str(number),
                    "title": altered(model["title"], chance),
                    "text": ". ".join(altered(sentence, chance) for sentence in drawn),
                    "published": f"{model['published']}-{chance.randint(1, 12):02}",
                }
                print(json.dumps(row), file=file)
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sizes", type=int, nargs="+", help=f"multiples of {PER_FILE}")
    given = parser.parse_args()
    literature = given.data / "literature"
    with tempfile.TemporaryDirectory() as scratch:
        files = generate(literature, Path(scratch), max(given.sizes))
        with Corpus() as corpus:
            count_files(corpus, files[:1])
            print(f"Counts on disk: {corpus.spilled_bytes / PER_FILE:.0f} bytes an abstract")
        for size in given.sizes:
            mesh = literature / "mesh.tsv.gz"
            cost = run_emerging(*files[: size // PER_FILE], "--vocabulary", mesh)
            figures = f"{cost.cpu_seconds:.0f} CPU s, {cost.peak_gigabytes:.2f} GB"
            print(f"{size:,} abstracts: {figures}", flush=True)


if __name__ == "__main__":
    main()
