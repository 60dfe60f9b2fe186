"""Emerging terms on a desk, as `desk.actor` sees them: decisions on terms may be private."""

from epidesk.desk.terms.backtests import backtest_desk
from epidesk.desk.terms.glossaries import Glossary, ListedTerm, glossary
from epidesk.desk.terms.lookup import Completion, Known, complete
from epidesk.desk.terms.ranking import freshness, rank_desk, refresh_terms
from epidesk.desk.terms.standing import Standing, standing_of
from epidesk.desk.terms.verdicts import acknowledge, reject, set_options
from epidesk.desk.terms.vocabularies import add_vocabulary

__all__ = [
    "Completion",
    "Glossary",
    "Known",
    "ListedTerm",
    "Standing",
    "acknowledge",
    "add_vocabulary",
    "backtest_desk",
    "complete",
    "freshness",
    "glossary",
    "rank_desk",
    "refresh_terms",
    "reject",
    "set_options",
    "standing_of",
]
