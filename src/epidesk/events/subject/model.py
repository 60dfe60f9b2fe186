"""The weights by which a subject is chosen, which scripts/train_subject.py fits.

An option's score is the sum of its features' weights, and a softmax turns scores into chances.
"""

import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from epidesk.events.choice.chooser import Option, Value, likeliest, log_odds

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Source = TypeVar("Source")


class Pick(NamedTuple, Generic[Source]):
    value: Value
    source: Source | None
    chance: float
    # How often such a pick was right on reports that were not trained on.
    confidence: float


@dataclass(frozen=True, slots=True)
class FieldModel:
    weights: dict[str, float]
    calibration: list[float]

    def pick(self, options: list[Option[Source]], footing: float = 1.0) -> Pick[Source]:
        """`footing` is the chance of the earlier pick that this one rests on."""
        weight = self.weights.get
        scores = [sum(filter(None, map(weight, option.features))) for option in options]
        best = likeliest(options, scores)
        own, earlier, bias = self.calibration
        odds = math.exp(own * log_odds(best.chance) + earlier * log_odds(footing) + bias)
        return Pick(best.value, best.source, best.chance, odds / (1 + odds))


SubjectModel = dict[str, FieldModel]


@cache
def load_model(path: Path = WEIGHTS_FILE) -> SubjectModel:
    return {field: FieldModel(**terms) for field, terms in json.loads(path.read_bytes()).items()}
