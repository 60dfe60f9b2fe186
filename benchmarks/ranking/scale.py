"""Time and memory on 373,000 sentences of PubMed abstracts with 95 terms.

Each contender runs in a process of its own, so that its peak memory is its own. Times are CPU
seconds. The `asreview` contender needs `pip install asreview`.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import numpy as np
from common import ASReviewRanker, read_rows

from epidesk.ranking import Features, Ranker, suggest_terms
from epidesk.text.sentences import sentence_spans

SENTENCES = 373_000
TERMS = 95
DECISIONS = (20, 200, 2000)


def timed(figures: dict, name: str, work: Callable):
    started = time.process_time()
    result = work()
    figures[name] = round(time.process_time() - started, 3)
    return result


def decisions(texts: list[str], count: int) -> dict[int, bool]:
    """Made-up decisions, a fifth of them for sentences on tumours. Only their cost is measured."""
    order = np.random.default_rng(0).permutation(len(texts)).tolist()
    relevant = islice((index for index in order if "tumor" in texts[index]), count // 5)
    return dict.fromkeys(order[: count - count // 5], False) | dict.fromkeys(relevant, True)


def time_reranks(figures: dict, ranker, texts: list[str]) -> None:
    ranker.scores(decisions(texts, 10))  # loads the libraries
    for count in DECISIONS:
        labels = decisions(texts, count)
        timed(figures, f"rerank_{count}", lambda labels=labels: np.argsort(ranker.scores(labels)))


def run_tfidf(figures: dict, texts: list[str], terms: list[str]) -> None:
    from sklearn.feature_extraction.text import TfidfVectorizer

    timed(figures, "prepare", lambda: TfidfVectorizer(ngram_range=(1, 2)).fit_transform(texts))


def run_asreview(figures: dict, texts: list[str], terms: list[str]) -> None:
    ASReviewRanker(["a first text", "loads the libraries"])
    time_reranks(figures, timed(figures, "prepare", lambda: ASReviewRanker(texts)), texts)


def run_epidesk(figures: dict, texts: list[str], terms: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "features.npz")
        time_first_use(figures, texts, terms).save(path)
        figures["file_mb"] = path.stat().st_size // 10**6
        timed(figures, "restart", lambda: Ranker(Features.load(path), terms))
        new = [f"{text} Added later." for text in texts[:1000]]
        timed(figures, "add_1000", lambda: Ranker(Features.load(path).extended(new), terms))


def time_first_use(figures: dict, texts: list[str], terms: list[str]) -> Features:
    ranker = timed(figures, "prepare", lambda: Ranker(texts, terms))
    time_reranks(figures, ranker, texts)
    labels = decisions(texts, 200)
    model = ranker.fit(labels)
    best = int(model.scores.argmax())
    timed(figures, "reasons", lambda: model.reasons(best, texts[best]))
    timed(figures, "suggest", lambda: suggest_terms(ranker, labels))
    timed(figures, "change_terms", lambda: Ranker(ranker.features, terms[1:]))
    return ranker.features


CONTENDERS = {"tfidf": run_tfidf, "epidesk": run_epidesk, "asreview": run_asreview}


def corpus(data: Path) -> tuple[list[str], list[str]]:
    texts = (
        row["text"] for path in sorted(data.glob("literature/pubmed-*")) for row in read_rows(path)
    )
    sentences = (text[start:end] for text in texts for start, end in sentence_spans(text))
    lists = sorted(data.glob("ranking/terms/hoc--*.txt"))
    terms = dict.fromkeys(term for path in lists for term in path.read_text("utf-8").splitlines())
    return list(islice(sentences, SENTENCES)), list(terms)[:TERMS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=CONTENDERS)
    args = parser.parse_args()
    if not args.only:
        for name in CONTENDERS:
            subprocess.run([sys.executable, __file__, args.data, "--only", name], check=True)
        return
    texts, terms = corpus(args.data)
    figures = {"contender": args.only, "sentences": len(texts), "terms": len(terms)}
    CONTENDERS[args.only](figures, texts, terms)
    figures["peak_mb"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 // 10**6
    print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
