import json
import random

import pytest

from epidesk.events.choice.chooser import Chooser, Option
from epidesk.events.choice.fitting import Lesson, fit_calibration, fit_chooser


def test_a_chooser_learns_what_only_two_features_together_tell():
    """The total is right in a yearly report, and the new count in a weekly one."""
    offers = {kind: [["total", kind], ["new", kind]] for kind in ("yearly", "weekly")}
    lessons = [Lesson(offers["yearly"], [True, False]), Lesson(offers["weekly"], [False, True])]
    chooser = Chooser(json.loads(json.dumps(fit_chooser(lessons * 30))))
    for kind, right in (("yearly", "total"), ("weekly", "new")):
        best = chooser.ranked([Option(features[0], None, features) for features in offers[kind]])[0]
        assert best.value == right
        assert best.chance > 0.8


def test_calibration_tempers_an_overconfident_chooser():
    chance = random.Random(0)
    curve = fit_calibration([(0.99, 1.0, chance.random() < 0.7) for _ in range(2000)])
    weights = {"asked": ["x"], "linear": {}, "questions": [[0]], "leaves": [[0, 0]]}
    assert Chooser(weights | {"calibration": curve}).confidence(0.99) == pytest.approx(
        0.7, abs=0.03
    )
