"""Which statements are claims and which are premises."""

from collections.abc import Sequence
from dataclasses import dataclass

from epidesk.arguments.argument import ComponentType
from epidesk.arguments.clauses import Statement, read_statements
from epidesk.arguments.earlier_evidence import cites_evidence
from epidesk.arguments.heading_words import SECTIONS
from epidesk.arguments.headings import read_sentences
from epidesk.arguments.linear import Linear
from epidesk.arguments.sections import SectionModel
from epidesk.arguments.words import Wording, read_wording

ROLES: tuple[ComponentType | None, ...] = (None, "premise", "claim")
_BACKGROUND, _RESULTS, _CONCLUSIONS = map(SECTIONS.index, ("background", "results", "conclusions"))
# A sentence less likely than this to be a result or a conclusion is not looked at further.
_LEAST_CHANCE = 0.01
# In log odds. F1 is highest when a claim is accepted at a little under even odds.
_CLAIM_HEAD_START = 0.6
_CHANCE_STEPS = (0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A statement, with what the models know of it."""

    statement: Statement
    wording: Wording
    # The probability of each of SECTIONS.
    sections: list[float]
    # The text is a protocol: it has a discussion, but no findings to argue from.
    in_plan: bool
    # It sums up earlier studies, so it is a claim that this study's findings do not bear on.
    is_cited: bool


def read_candidates(text: str, model: SectionModel) -> list[Candidate]:
    sentences = read_sentences(text)
    if not sentences:
        return []
    wordings = [read_wording(text[sentence.start : sentence.end]) for sentence in sentences]
    is_plan = sum("will" in wording.words for wording in wordings) >= max(2, len(wordings) / 10)
    candidates = []
    for index, chances in enumerate(model.probabilities(text, sentences, wordings).tolist()):
        sentence = sentences[index]
        if chances[_BACKGROUND] > 0.5 and cites_evidence(text[sentence.start : sentence.end]):
            whole = Statement(sentence.start, sentence.end, sentence.start, contrasts=False)
            candidates.append(Candidate(whole, wordings[index], chances, is_plan, is_cited=True))
            continue
        if chances[_RESULTS] + chances[_CONCLUSIONS] < _LEAST_CHANCE:
            continue
        # A claim is shown by itself, so it must be a whole thought.
        statements = read_statements(text, sentence, chances[_CONCLUSIONS] > 0.5)
        for part in statements:
            is_whole = len(statements) == 1
            wording = wordings[index] if is_whole else read_wording(text[part.start : part.end])
            candidates.append(Candidate(part, wording, chances, is_plan, is_cited=False))
    return candidates


def find_roles(candidates: Sequence[Candidate], model: Linear) -> list[ComponentType | None]:
    scores = model.scores(role_features(candidates))
    scores[:, ROLES.index("claim")] += _CLAIM_HEAD_START
    return [ROLES[best] for best in scores.argmax(axis=1)]


def role_features(candidates: Sequence[Candidate]) -> list[list[str]]:
    rows, previous = [], ""
    for candidate in candidates:
        section = SECTIONS[candidate.sections.index(max(candidate.sections))]
        traits = [
            *candidate.wording.kinds,
            f"plan {candidate.in_plan}",
            f"after {previous}",
            f"contrasts {candidate.statement.contrasts}",
        ]
        row = ["#always", *_chances(candidate.sections), *candidate.wording.features]
        row += [f"#{scope} {trait}" for scope in ("any", section) for trait in traits]
        rows.append(row)
        previous = section
    return rows


def _chances(sections: Sequence[float]) -> list[str]:
    return [
        f"#{section} over {step}"
        for section, chance in zip(SECTIONS, sections, strict=True)
        for step in _CHANCE_STEPS
        if chance > step
    ]
