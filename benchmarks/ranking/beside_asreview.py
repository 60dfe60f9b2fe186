"""Run the screening and news scorers on EpiDesk and on ASReview, and time both.

Needs `pip install asreview`.
"""

import argparse
import runpy
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np
from common import ASReviewRanker

import epidesk


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scorers", type=Path)
    parser.add_argument("--ranker", choices=["EpiDesk", "ASReview"], help="run only this one")
    args = parser.parse_args()
    scorer = runpy.run_path(str(args.scorers / "ranking.py"))
    rankers = {"EpiDesk": epidesk.Ranker, "ASReview": ASReviewRanker}
    for name in [args.ranker] if args.ranker else rankers:
        rankers[name](["a first text", "loads the libraries"])
        for task in ("screening", "news"):
            results, started = [], time.process_time()
            with patch.object(epidesk, "Ranker", rankers[name]):
                for data_set, figures in scorer[task](args.data / "ranking", ""):
                    scorer["show"](f"{name} {data_set}", figures)
                    results.append(figures)
            means = {key: np.mean([result[key] for result in results]) for key in results[0]}
            scorer["show"](f"{name} {task}", means | {"cpu_s": time.process_time() - started})


if __name__ == "__main__":
    main()
