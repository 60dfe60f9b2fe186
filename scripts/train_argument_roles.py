"""Train the role and link models on the model-labelled abstracts.

Run train_argument_sections.py first, then: python scripts/train_argument_roles.py DATA_FOLDER
"""

import argparse
from pathlib import Path

from argument_training import LABELS, abstracts, fit_classes, read_lines, save

from epidesk.arguments.headings import read_sentences
from epidesk.arguments.links import LINK_TYPES, Node, link_features
from epidesk.arguments.roles import ROLES, read_candidates, role_features
from epidesk.arguments.sections import shipped_sections


def without_headings(text):
    """The text with blanks in place of its headings, so that offsets still hold."""
    plain = ""
    for sentence in read_sentences(text):
        plain = plain.ljust(sentence.start) + text[sentence.start : sentence.end]
    return plain


def label_of(statement, components):
    """The labelled component that covers most of the statement."""
    for component in components:
        shared = min(statement.end, component["end"]) - max(statement.start, component["start"])
        if 2 * shared > statement.end - statement.start:
            return component
    return None


def examples(rows, texts):
    for row in rows:
        for text in (texts[row["id"]], without_headings(texts[row["id"]])):
            candidates = read_candidates(text, shipped_sections())
            labels = [label_of(found.statement, row["components"]) for found in candidates]
            yield candidates, labels, row["relations"]


def fit_roles(examples):
    features, roles = [], []
    for candidates, labels, _ in examples:
        features += role_features(candidates)
        roles += [ROLES.index(label and label["type"]) for label in labels]
    return fit_classes(features, roles, strength=0.05, least_uses=6)


def fit_links(examples):
    features, types = [], []
    for candidates, labels, relations in examples:
        kept = [(label, found) for label, found in zip(labels, candidates, strict=True) if label]
        nodes, ids = (
            [Node(label["type"], found) for label, found in kept],
            [k["id"] for k, _ in kept],
        )
        links = {(link["source"], link["target"]): link["type"] for link in relations}
        for source, options in zip(ids, link_features(nodes), strict=True):
            features += options.values()
            types += [LINK_TYPES.index(links.get((source, ids[target]))) for target in options]
    return fit_classes(features, types, strength=0.15, least_uses=6)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    texts = abstracts(parser.parse_args().data)
    labelled = list(examples(read_lines(LABELS / "abstracts.jsonl"), texts))
    save("roles", fit_roles(labelled))
    save("links", fit_links(labelled))


if __name__ == "__main__":
    main()
