import random

import numpy as np
import pytest

from epidesk import EpiDeskError
from epidesk.ranking import Features, Ranker
from support.invented_texts import invented

TEXTS, TRUTH = invented(120)
LABELS = dict(enumerate(TRUTH[:30]))


def scores(texts) -> np.ndarray:
    return Ranker(texts, ["brib*", "secret cash"]).scores(LABELS)


@pytest.fixture(scope="module")
def trained() -> Features:
    """Enough text to train on. Made-up words keep company only within their own group."""
    chance = random.Random(0)
    groups = [[f"q{chance.getrandbits(24):x}z" for _ in range(10)] for _ in range(30)]
    return Features.prepare(" ".join(chance.sample(groups[n % 30], 9)) for n in range(6000))


def test_saved_features_give_the_same_scores(tmp_path):
    Features.prepare(TEXTS, [f"key{n}" for n in range(120)]).save(tmp_path / "f.npz")
    loaded = Features.load(tmp_path / "f.npz")
    assert loaded.keys[-1] == "key119"
    assert scores(loaded).tolist() == scores(TEXTS).tolist()


def test_adding_texts_equals_preparing_them_together():
    grown = Features.prepare([]).extended(TEXTS[:3]).extended([]).extended(TEXTS[3:])
    assert scores(grown) == pytest.approx(scores(TEXTS), abs=1e-3)


@pytest.mark.parametrize("size", [7, 60])
def test_counting_in_blocks_changes_nothing(monkeypatch, size):
    whole = Features.prepare(TEXTS)
    monkeypatch.setattr("epidesk.ranking.features._TEXTS_AT_ONCE", size)
    blocks = Features.prepare(TEXTS)
    assert blocks.grams.tolist() == whole.grams.tolist()
    assert (blocks.counts != whole.counts).nnz == 0


def test_a_subset_equals_preparing_it_alone():
    features = Features.prepare(["Other words, and a bribery.", *reversed(TEXTS)])
    assert scores(features.subset(range(120, 0, -1))) == pytest.approx(scores(TEXTS), abs=1e-3)


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b"text"])
def test_a_damaged_file_is_refused(tmp_path, damage):
    path = tmp_path / "f.npz"
    Features.prepare(TEXTS).save(path)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(EpiDeskError, match="cannot be read"):
        Features.load(path)


def test_trained_vectors_find_the_words_that_keep_a_terms_company(trained):
    term = trained.words[0]
    best = np.argsort(-Ranker(trained, [term]).scores({}))[:200]
    assert (best % 30 == 0).all()


def test_a_few_new_texts_keep_the_trained_vectors_and_many_renew_them(trained, tmp_path):
    trained.save(tmp_path / "f.npz")
    text = f"novelword {' '.join(trained.words[:8])}"
    few = Features.load(tmp_path / "f.npz").extended([text] * 10)
    assert np.array_equal(few.stem_vectors[:-1], trained.stem_vectors)
    assert not few.stem_vectors[-1].any()
    assert few.extended([text] * 2000).stem_vectors[-1].any()
