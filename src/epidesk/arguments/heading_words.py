"""The words that the headings of structured abstracts are made of."""

from typing import Literal

Section = Literal["background", "methods", "results", "conclusions", "other"]

_WORDS: dict[Section, str] = {
    "background": """aim aims background context goal goals hypothesis importance introduction
        objective objectives purpose purposes question questions rationale""",
    "methods": """animals approach criteria design eligibility exposure exposures extraction
        intervention interventions material materials measure measurement measurements measures
        method methodology methods outcome outcomes participants patients population procedure
        procedures sample search selection setting settings sources subjects""",
    "results": "finding findings observations result results synthesis",
    "conclusions": """conclusion conclusions discussion implication implications interpretation
        interpretations recommendations relevance significance""",
    "other": """abbreviations copyright disclosure disclosures funding identifier keywords
        registration registry""",
}
SECTIONS: tuple[Section, ...] = tuple(_WORDS)
SECTION_OF_WORD = {word: section for section, words in _WORDS.items() for word in words.split()}

# Part of a heading, but no sign of its section.
_FILLERS = """abstract analysis and author authors case classification clinical collection data
    evidence for key level limitation limitations main major number nursing of practice primary
    principal research reviewer reviewers s secondary source statement strategy study summary the
    trial trials unlabelled words"""
FILLERS = frozenset(_FILLERS.split())
