"""The claims that a desk's documents make about a term, as people have corrected them."""

from epidesk.desk.arguments.corrections import Passage, dismiss, link_premise, regroup
from epidesk.desk.arguments.tree import ArgumentTree, WantedClaims, argument_tree

__all__ = [
    "ArgumentTree",
    "Passage",
    "WantedClaims",
    "argument_tree",
    "dismiss",
    "link_premise",
    "regroup",
]
