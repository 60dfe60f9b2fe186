"""Trains the shipped weights for emerging terms: train_emerging.py $DATA/literature YEAR

The data are PubMed abstracts and MeSH, by the US National Library of Medicine, with the years of
MeSH descriptors by Nentidis and colleagues.
"""

import argparse
from pathlib import Path

import numpy as np

from epidesk.desk.emerging_files import count_files, vocabulary_of_files
from epidesk.terms import Corpus, shipped
from epidesk.terms.candidates import AGES, SPREAD
from epidesk.terms.features import Features
from epidesk.terms.scoring import gather
from epidesk.terms.training import fit_history, fit_likeness

# These would mean something else beside a small vocabulary or in a corpus of a few years.
LOCAL = ("familiar.", "form.score", "growth.young", *(f"growth.{name}" for name in AGES + SPREAD))
SMALLEST_FORM_WEIGHT = 0.03


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("year", type=int, help="the last year that the weights may see")
    given = parser.parse_args()
    folder, year = given.folder, given.year
    vocabulary = vocabulary_of_files([folder / "mesh.tsv.gz"]).as_of(year)
    with Corpus() as corpus:
        count_files(corpus, sorted(folder.glob("pubmed-*")), year)
        evidence = gather(corpus, vocabulary, year)
    if evidence is None:
        parser.error(f"{folder} holds no abstracts")

    def portable(features: Features) -> Features:
        kept = {name: column for name, column in features.items() if not name.startswith(LOCAL)}
        return kept | {shipped.FORM: evidence.form}

    lexicon = evidence.lexicon
    likeness = fit_likeness(portable(evidence.features), evidence.summary, lexicon)
    history = fit_history(evidence.earlier, lambda at: portable(evidence.features_at(at)), lexicon)
    if likeness is None or history is None:
        parser.error(f"{folder} holds too little to learn from")
    form = evidence.form_weights
    form = np.where(np.abs(form) < SMALLEST_FORM_WEIGHT, 0, form)
    shipped.Shipped(year, form, likeness, history).save()


if __name__ == "__main__":
    main()
