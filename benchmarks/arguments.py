"""Measure claims, premises and links on AbstRCT.

python benchmarks/arguments.py $DATA $SCORERS

Prints the scorer's F1 for the third that features were developed on, the rest, and the whole.
"""

import argparse
import json
import runpy
import sys
import time
from pathlib import Path
from zlib import crc32

from epidesk.arguments import find_arguments


def is_for_development(row):
    return crc32(row["id"].encode()) % 3 == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scorers", type=Path)
    parser.add_argument("--development", action="store_true", help="score only that third")
    options = parser.parse_args()
    sys.path.insert(0, str(options.scorers))
    scorer = runpy.run_path(str(options.scorers / "arguments.py"))
    gold = scorer["read"](str(options.data / "literature/arguments.jsonl.gz"))
    parts = {"development": [row for row in gold if is_for_development(row)]}
    if options.development:
        gold = parts["development"]
    else:
        parts |= {"held_out": [row for row in gold if not is_for_development(row)], "whole": gold}
    started = time.process_time()
    answers = [{"id": row["id"], **find_arguments(row["text"]).as_json()} for row in gold]
    milliseconds = 1000 * (time.process_time() - started) / len(gold)
    for name, rows in parts.items():
        print(json.dumps({"part": name, "abstracts": len(rows), **scorer["score"](rows, answers)}))
    print(json.dumps({"cpu_ms_an_abstract": round(milliseconds, 1)}))


if __name__ == "__main__":
    main()
