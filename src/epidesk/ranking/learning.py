"""Logistic regression that corrects a given score, on labels that are few and lopsided."""

from dataclasses import dataclass

import numpy as np

from epidesk.ranking.arrays import Flags, Floats, Integers, Sparse, largest, sigmoid

# How much a miss costs against the size of the weights; scikit-learn calls it C. It starts
# lower, so that the first few decisions move the order towards their like without being learnt
# by heart. A rejection is worth less to that end than an acceptance.
_COST = 16.0
_HALF_COST_AT = 50
_REJECTION_WORTH = 0.2
# The sample of unread texts weighs as much as a few rejections, and less as real ones come.
_SAMPLE = 500
_SAMPLE_WEIGHT = 15.0
_SAMPLE_HALVES_AT = 200
# Together these weigh as much as one acceptance.
_STAND_INS = 30
_TOLERANCE = 0.003
_MOST_STEPS = 30


@dataclass(frozen=True, slots=True, eq=False)
class Examples:
    """The texts to learn from, whether each is taken as relevant, and what it costs to miss."""

    rows: Integers
    relevant: Flags
    costs: Floats


def choose_examples(rows: Integers, relevant: Flags, weights: Floats, opening: Floats) -> Examples:
    """The labelled texts, and unread ones to stand in for what the labels lack.

    A reviewer reads from the top, so the rejected texts are near misses. A sample of the unread,
    nearly all irrelevant, shows what an ordinary text is like. Until one is accepted, the best
    by the opening score stand in, or the rejections would only teach that the terms are bad.
    """
    is_unread = np.ones(len(opening), bool)
    is_unread[rows] = False
    unread = np.flatnonzero(is_unread)
    random = np.random.default_rng(0)
    sample = random.choice(unread, min(_SAMPLE, len(unread)), replace=False)
    best = sample[:0]
    if not relevant.any():
        shuffled = random.permutation(unread)
        best = shuffled[largest(opening[shuffled], _STAND_INS)]
        sample = np.setdiff1d(sample, best)
    each = _SAMPLE_WEIGHT / _SAMPLE / (1 + weights[~relevant].sum() / _SAMPLE_HALVES_AT)
    added = [len(best), len(sample)]
    relevant = np.concatenate([relevant, np.repeat([True, False], added)])
    weights = np.concatenate([weights, np.repeat([1 / _STAND_INS, each], added)])
    return Examples(np.concatenate([rows, best, sample]), relevant, _costs(relevant, weights))


def _costs(relevant: Flags, weights: Floats) -> Floats:
    accepted, rejected = weights[relevant].sum(), weights[~relevant].sum()
    evidence = accepted + _REJECTION_WORTH * rejected
    cost = _COST * evidence / (evidence + _HALF_COST_AT)
    # The rarer relevant texts are made to weigh as much as all the others.
    balance = np.sqrt(max(rejected / max(accepted, 1), 1))
    return np.asarray(cost * weights * np.where(relevant, balance, 1 / balance))


def fit_logistic(
    blocks: list[Sparse | Floats], offsets: Floats, examples: Examples
) -> list[Floats]:
    """Weights for each block's columns, to be added to `offsets`; a block has a row an example.

    This is Newton's method. scikit-learn's solvers take no offsets and no mix of dense and sparse.
    """
    from scipy.sparse.linalg import LinearOperator, cg

    cuts = np.cumsum([block.shape[1] for block in blocks])
    transposed = [block.T for block in blocks]
    signs = np.where(examples.relevant, 1, -1).astype(np.float32)
    costs = examples.costs.astype(np.float32)

    def forward(weights: Floats) -> Floats:
        parts = zip(blocks, np.split(weights, cuts[:-1]), strict=True)
        return np.asarray(sum(block @ part for block, part in parts))

    def backward(errors: Floats) -> Floats:
        return np.concatenate([block @ errors for block in transposed])

    def loss(weights: Floats, totals: Floats) -> float:
        return float(costs @ np.logaddexp(0, -signs * totals) + weights @ weights / 2)

    def newton_step(curvature: Floats, gradient: Floats) -> Floats:
        hessian = LinearOperator(
            (cuts[-1], cuts[-1]), lambda v: v + backward(curvature * forward(v)), dtype=np.float32
        )
        return np.asarray(cg(hessian, -gradient, rtol=0.1, maxiter=_MOST_STEPS)[0])

    weights: Floats = np.zeros(cuts[-1], np.float32)
    totals: Floats = offsets.astype(np.float32)
    for _ in range(_MOST_STEPS):
        misses = sigmoid(-signs * totals)
        step = newton_step(
            costs * misses * (1 - misses), weights - backward(costs * signs * misses)
        )
        change, before = forward(step), loss(weights, totals)
        while loss(weights + step, totals + change) > before:
            step, change = step / 2, change / 2
        weights, totals = weights + step, totals + change
        if before - loss(weights, totals) <= _TOLERANCE * before:
            break
    return np.split(weights, cuts[:-1])
