"""Logistic regression that corrects a given score, on labels that are few and lopsided."""

from dataclasses import dataclass

import numpy as np

from epidesk.ranking.arrays import Flags, Floats, Integers, Sparse, sigmoid

_FIT = 8.0
_BALANCE = 0.5
_BACKGROUND = 500
_BACKGROUND_WEIGHT = 15.0
_BACKGROUND_FADE = 200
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
    sample = random.choice(unread, min(_BACKGROUND, len(unread)), replace=False)
    best = sample[:0]
    if not relevant.any():
        shuffled = random.permutation(unread)
        best = shuffled[np.argsort(-opening[shuffled], kind="stable")][
            : min(_STAND_INS, len(unread) // 2)
        ]
        sample = np.setdiff1d(sample, best)
    each = _BACKGROUND_WEIGHT / _BACKGROUND / (1 + weights[~relevant].sum() / _BACKGROUND_FADE)
    rows = np.concatenate([rows, best, sample])
    relevant = np.concatenate([relevant, np.ones(len(best), bool), np.zeros(len(sample), bool)])
    weights = np.concatenate(
        [weights, np.full(len(best), 1 / _STAND_INS), np.full(len(sample), each)]
    )
    odds = max(weights[~relevant].sum() / max(weights[relevant].sum(), 1), 1)
    return Examples(
        rows,
        relevant,
        _FIT * weights * np.where(relevant, odds**_BALANCE, 1) / odds ** (_BALANCE / 2),
    )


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

    weights, totals = np.zeros(cuts[-1], np.float32), offsets.astype(np.float32)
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
