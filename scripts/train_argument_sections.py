"""Train the section model on the headings of structured abstracts.

python scripts/train_argument_sections.py DATA_FOLDER
"""

import argparse
from itertools import pairwise
from pathlib import Path

import numpy as np
from argument_training import abstracts, fit_classes, save

from epidesk.arguments.heading_words import SECTIONS
from epidesk.arguments.headings import read_sentences
from epidesk.arguments.linear import normalised
from epidesk.arguments.sections import section_features
from epidesk.arguments.words import read_wording

# A line break is not always a section's end, nor its lack a proof that the section goes on.
DOUBT = 0.1


def structured(texts):
    """Abstracts in which a heading gives every sentence exactly one section."""
    for text in texts:
        if "conclusion" not in text.lower():
            continue
        sentences = read_sentences(text)
        if all(len(sentence.sections) == 1 for sentence in sentences):
            labels = [SECTIONS.index(*sentence.sections) for sentence in sentences]
            if {"results", "conclusions"} <= {SECTIONS[label] for label in labels}:
                yield text, sentences, labels


def transitions(examples):
    counts = {kind: np.full((len(SECTIONS),) * 2, 0.5) for kind in ("within", "between")}
    for _, sentences, labels in examples:
        for sentence, pair in zip(sentences[1:], pairwise(labels), strict=True):
            counts["between" if sentence.follows_heading else "within"][pair] += 1
    counts["unknown"] = counts["within"] + counts["between"]
    usual, overall = normalised(counts["unknown"].sum(axis=0)), normalised(counts["unknown"])
    # The word model already knows each section's share and something of its neighbours, so the
    # share is divided out and, where no line break tells more, the odds are softened.
    odds = {
        kind: ((1 - DOUBT) * normalised(table) + DOUBT * overall) / usual**0.5
        for kind, table in counts.items()
    }
    odds["unknown"] **= 0.5
    return {kind: table.round(6).tolist() for kind, table in odds.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    examples = list(structured(abstracts(data, without_labelled=True).values()))
    features = [
        row
        for text, sentences, _ in examples
        for row in section_features([read_wording(text[s.start : s.end]) for s in sentences])
    ]
    labels = [label for *_, labels in examples for label in labels]
    print(f"{len(examples):,} abstracts, {len(labels):,} sentences")
    save("sections", fit_classes(features, labels, strength=0.15, least_uses=12))
    save("transitions", transitions(examples))


if __name__ == "__main__":
    main()
