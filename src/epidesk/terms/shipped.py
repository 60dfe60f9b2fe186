"""Weights for a vocabulary or a corpus that has too little to learn from.

scripts/train_emerging.py makes them, from PubMed abstracts and MeSH, both by the US National
Library of Medicine.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from epidesk.terms.candidates import Floats
from epidesk.terms.network import Network

PATH = Path(__file__).with_name("weights.npz")
# The form score that these networks take comes from the shipped form weights.
FORM = "form.shipped"

_NETWORKS = ("likeness", "history")
_ARRAYS = ("mean", "scale", "hidden", "output")


@dataclass(frozen=True, slots=True)
class Shipped:
    # They saw no document or heading from after this year.
    year: int
    form: Floats
    likeness: Network
    history: Network

    def save(self) -> None:
        arrays = {"year": np.array(self.year), "form": self.form.astype(np.float16)}
        for name in _NETWORKS:
            for field in ("names", *_ARRAYS):
                arrays[f"{name}.{field}"] = np.array(getattr(getattr(self, name), field))
        np.savez_compressed(PATH, allow_pickle=False, **arrays)


def shipped_as_of(year: int | None) -> Shipped | None:
    """None if they saw what came after this year."""
    shipped = _load()
    return shipped if year is None or shipped.year <= year else None


@cache
def _load() -> Shipped:
    with np.load(PATH) as arrays:
        networks = [
            Network(
                tuple(arrays[f"{name}.names"].tolist()),
                *(arrays[f"{name}.{field}"] for field in _ARRAYS),
            )
            for name in _NETWORKS
        ]
        return Shipped(int(arrays["year"]), arrays["form"].astype(np.float32), *networks)
