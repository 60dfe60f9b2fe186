"""Learning from the terms that people acknowledged or rejected."""

from typing import Any

import numpy as np

from epidesk.terms.candidates import Floats
from epidesk.terms.features import Features
from epidesk.terms.tokens import Mask, Places

# A term just like many decided ones moves by this much, in log odds.
_PULL = 4.0
_PENALTY = 2.0
# People judge the top of the list, so a decided term is described by how it differs from that.
_TOP = 1000


def decision_effect(
    features: Features, marks: Any, odds: Floats, rows: Places, acknowledged: Mask
) -> Floats:
    """What to add to each candidate's log odds, given the decisions on these rows.

    A ridge regression on wording and use, apart from the networks: among their tens of thousands
    of examples a few decisions would count for nothing.
    """
    from scipy.sparse import csr_matrix, hstack
    from sklearn.linear_model import Ridge
    from sklearn.preprocessing import normalize

    top = np.argsort(-odds, kind="stable")[:_TOP]
    columns = [(c - c[top].mean()) / max(c[top].std(), 0.1) for c in features.values()]
    use = normalize(np.column_stack(columns)) / 2
    wording = normalize(marks)
    examples = hstack([csr_matrix(use[rows]), wording[rows]], "csr")
    model = Ridge(_PENALTY, fit_intercept=False).fit(
        examples, np.where(acknowledged, _PULL, -_PULL)
    )
    of_use, of_wording = np.split(model.coef_, [use.shape[1]])
    return np.asarray(use @ of_use + wording @ of_wording, np.float32)
