"""What each telling word of a clause says: good, bad, alike or nothing found."""

from collections.abc import Iterable
from enum import Enum, auto

from epidesk.arguments.stance_tags import Clause, Token

_DENIAL_REACH = 9
_OUTCOME_REACH = 7
_OUTCOME_ENDS = frozenset({"against", "whom", "more", "less", "praise", "turn", "denial", "same"})


class Cue(Enum):
    GOOD = auto()
    BAD = auto()
    # "Well tolerated" and "without more bleeding" count only when nothing else is said.
    SAFE = auto()
    NO_HARM = auto()
    ALIKE = auto()
    NOTHING = auto()


def cues_of(clause: Clause) -> dict[int, Cue]:
    """By the telling word's place in the clause."""
    if _calls_for_research(clause):
        return {}
    cues = {}
    for index, token in enumerate(clause):
        if "open" in token.tags:
            break
        if token.tags and (cue := _cue(clause, index)):
            cues[index] = cue
    return cues


def _calls_for_research(clause: Clause) -> bool:
    """ "Larger trials of its benefit are needed" has not found a benefit."""
    opening = [token.text for token in clause[:4]]
    if {"this", "our", "these", "the", "present"} & set(opening):
        return False
    return any("research" in token.tags for token in clause[:6]) and _has(clause, "needed")


def _cue(clause: Clause, index: int) -> Cue | None:
    tags = clause[index].tags
    if "same" in tags:
        return None if _is_denied(clause, index) else Cue.ALIKE
    if "nothing" in tags:
        return Cue.NOTHING
    if tags & {"praise", "advice", "safe"}:
        return _praise(clause, index)
    if "blame" in tags:
        if _is_denied(clause, index):
            return Cue.NO_HARM
        return Cue.GOOD if _has(clause[max(0, index - 2) : index], "less") else Cue.BAD
    if tags & {"less", "more"}:
        return _movement(clause, index)
    if "cause" in tags:
        return _causation(clause, index)
    if "effect" in tags and _is_denied(clause, index):
        is_aside = _has(clause[max(0, index - _DENIAL_REACH) : index], "without")
        return Cue.NO_HARM if is_aside else Cue.NOTHING
    return None


def _praise(clause: Clause, index: int) -> Cue | None:
    tags, before = clause[index].tags, clause[max(0, index - 3) : index]
    is_matched = "as" in [token.text for token in before] and "as" in [
        token.text for token in clause[index + 1 : index + 5]
    ]
    if _is_denied(clause, index):
        return Cue.BAD if is_matched or tags & {"advice", "safe"} else Cue.NOTHING
    if is_matched or _has(before, "same"):
        return Cue.ALIKE
    if before and before[-1].text == "less":
        return Cue.BAD
    if before and before[-1].text in ("minimal", "limited", "marginal"):
        return Cue.NOTHING
    if clause[index].text == "the efficacy of":
        return Cue.GOOD if any(_confirms(token) for token in before) else None
    return Cue.SAFE if "safe" in tags else Cue.GOOD


def _confirms(token: Token) -> bool:
    return token.text.startswith(("confirm", "demonstrat", "support", "show"))


def _movement(clause: Clause, index: int) -> Cue | None:
    token, after = clause[index], clause[index + 1 : index + 1 + _OUTCOME_REACH]
    if after and after[0].tags & {"praise", "advice", "safe", "blame"}:
        return None
    if after and after[0].text.startswith(
        ("dos", "risk" if token.text in ("high", "low") else "dos")
    ):
        return None
    is_adjective = token.text in ("high", "low", "minimal")
    outcome = _outcome(after[:3] if is_adjective else after)
    if not outcome and not is_adjective:
        outcome = _outcome(reversed(clause[max(0, index - _OUTCOME_REACH) : index]))
    if not outcome and "curbs" in token.tags:
        outcome = "harm"
    is_good = (outcome == "harm") == ("less" in token.tags)
    if _is_denied(clause, index):
        return Cue.NO_HARM if outcome and not is_good else None if is_adjective else Cue.NOTHING
    if _has(clause[max(0, index - 3) : index], "same"):
        return Cue.ALIKE
    # In "a greater reduction in pain", the reduction alone tells.
    if not outcome or (_has(clause[max(0, index - 2) : index], "less") and not is_good):
        return None
    return Cue.GOOD if is_good else Cue.BAD


def _causation(clause: Clause, index: int) -> Cue | None:
    after = clause[index + 1 : index + 1 + _OUTCOME_REACH]
    if _is_denied(clause, index):
        return Cue.NO_HARM if _outcome(after) == "harm" else None
    return Cue.BAD if _outcome(after) == "harm" else None


def _outcome(tokens: Iterable[Token]) -> str | None:
    for token in tokens:
        if token.tags & _OUTCOME_ENDS:
            return None
        if "good" in token.tags or "harm" in token.tags:
            return "good" if "good" in token.tags else "harm"
    return None


def _is_denied(clause: Clause, index: int) -> bool:
    for place in reversed(range(max(0, index - _DENIAL_REACH), index)):
        token = clause[place]
        if "denial" in token.tags:
            return not (place and clause[place - 1].text == "or")
        if token.text in (",", "and") and clause[index - 1].text != "or":
            break
    return any(token.text == "neither" for token in clause[:3])


def _has(tokens: Iterable[Token], tag_or_word: str) -> bool:
    return any(tag_or_word in token.tags or token.text == tag_or_word for token in tokens)
