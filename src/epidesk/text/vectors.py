"""Word vectors: those that WordLlama ships."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

# No real word is longer; a pasted gene sequence or key would only cost time.
_LONGEST_WORD = 40


@cache
def _wordllama() -> tuple[Any, Vectors]:
    # Its files are read directly: importing the package would reconfigure the root logger.
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    locate = distribution("wordllama").locate_file
    pieces = str(locate("wordllama/tokenizers/l2_supercat_tokenizer_config.json"))
    weights = load_file(str(locate("wordllama/weights/l2_supercat_256.safetensors")))
    return Tokenizer.from_file(pieces).compile(), weights["embedding.weight"].astype(np.float32)


def shipped_vectors(words: Sequence[str]) -> Vectors:
    """A row for each word: the sum of its pieces' vectors, longer for a weightier word."""
    from scipy import sparse

    tokenizer, table = _wordllama()
    pieces = [
        tokenizer.encode(word[:_LONGEST_WORD], add_special_tokens=False).ids for word in words
    ]
    starts = np.cumsum([0, *map(len, pieces)])
    columns = np.array([piece for word in pieces for piece in word], dtype=np.int32)
    uses = sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, starts), shape=(len(words), len(table))
    )
    return np.asarray(uses @ table)


def unit_rows(vectors: Vectors) -> Vectors:
    """The rows scaled to length 1. A row of zeros stays so."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths, 1e-9)[:, None])
