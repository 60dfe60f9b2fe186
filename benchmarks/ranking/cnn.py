"""The thesis's convolutional network, as one more row of the table that papers.py prints.

Needs `pip install torch`. Filters of three words run over fixed word vectors and are pooled by
their mean, as in the thesis, which used spaCy's.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from common import Task, ap_and_auc, concepts, document_sets, sampled
from torch import nn

from epidesk.text.tokens import split_words
from epidesk.text.vectors import shipped_vectors, unit_rows

FILTERS = 32
EPOCHS = 5
BATCH = 32
MOST_WORDS = 200


class Network(nn.Module):
    def __init__(self, vectors: np.ndarray) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(torch.from_numpy(vectors))
        self.filters = nn.Conv1d(vectors.shape[1], FILTERS, 3, padding=1)
        self.output = nn.Linear(FILTERS, 1)

    def forward(self, texts: list[torch.Tensor]) -> torch.Tensor:
        words = nn.utils.rnn.pad_sequence(texts, batch_first=True)
        is_word = (words > 0)[:, None]
        maps = self.filters(self.words(words).transpose(1, 2)).relu() * is_word
        return self.output(maps.sum(2) / is_word.sum(2))[:, 0]


def score(task: Task) -> tuple[float, float]:
    train, test = task.folds()[0]
    train = sampled(train, task.truth)
    numbers = {"": 0}
    texts = {}
    for row in [*train, *test]:
        words = split_words(task.texts[row])[:MOST_WORDS] or ["empty"]
        texts[row] = torch.tensor([numbers.setdefault(word, len(numbers)) for word in words])
    torch.manual_seed(0)
    network = Network(unit_rows(shipped_vectors(list(numbers))))
    optimiser = torch.optim.Adam(network.parameters(), lr=0.01)
    truth, random = torch.from_numpy(task.truth).float(), np.random.default_rng(0)
    for _ in range(EPOCHS):
        for batch in np.array_split(random.permutation(train), len(train) // BATCH):
            optimiser.zero_grad()
            scores = network([texts[row] for row in batch])
            nn.functional.binary_cross_entropy_with_logits(scores, truth[batch]).backward()
            optimiser.step()
    with torch.no_grad():
        batches = np.array_split(test, len(test) // BATCH)
        scores = torch.cat([network([texts[row] for row in batch]) for batch in batches])
    return ap_and_auc(task.truth[test], scores.numpy())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    columns = [
        np.mean([score(task) for task in tasks], axis=0)
        for tasks in (concepts(data), document_sets(data, "news"))
    ]
    cells = " | ".join(f"{ap:.2f} | {auc:.3f}" for ap, auc in columns)
    print(f"| CNN, mean pooling | {cells} |")


if __name__ == "__main__":
    main()
