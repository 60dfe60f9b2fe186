"""Which component supports or attacks which."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from epidesk.arguments.argument import ComponentType, RelationType
from epidesk.arguments.cue_words import TOPICS
from epidesk.arguments.linear import Linear
from epidesk.arguments.roles import Candidate

LINK_TYPES: tuple[RelationType | None, ...] = (None, "support", "attack")
LEAST_CHANCE = 0.35
# Only so many claims are weighed for a component, which keeps a long text linear.
_CLAIMS_BEFORE, _CLAIMS_AFTER = 3, 6


@dataclass(frozen=True, slots=True)
class Node:
    type: ComponentType
    candidate: Candidate


@dataclass(frozen=True, slots=True)
class Link:
    type: RelationType
    # Places in the list of nodes.
    source: int
    target: int


def find_links(nodes: Sequence[Node], model: Linear) -> list[Link]:
    """Each node's likeliest link, unless that is unlikely or would close a circle."""
    offers = []
    for source, options in enumerate(link_features(nodes)):
        if options:
            chances = model.probabilities(options.values())[:, 1:]
            row, column = divmod(int(chances.argmax()), chances.shape[1])
            kind: RelationType = "attack" if column else "support"
            offers.append((float(chances.max()), Link(kind, source, list(options)[row])))
    links, roots = [], list(range(len(nodes)))
    for chance, link in sorted(offers, key=lambda offer: -offer[0]):
        if chance >= LEAST_CHANCE and _root(roots, link.target) != link.source:
            roots[link.source] = link.target
            links.append(link)
    return sorted(links, key=lambda link: link.source)


def _root(roots: list[int], node: int) -> int:
    while roots[node] != node:
        roots[node] = node = roots[roots[node]]
    return node


def link_features(nodes: Sequence[Node]) -> Iterator[dict[int, list[str]]]:
    """For each node, its possible targets and the features of a link to each."""
    claims = [index for index, node in enumerate(nodes) if node.type == "claim"]
    stems = [node.candidate.wording.stems for node in nodes]
    for source, node in enumerate(nodes):
        place = bisect_left(claims, source)
        near = claims[max(0, place - _CLAIMS_BEFORE) : place + _CLAIMS_AFTER]
        shared = {claim: stems[source] & stems[claim] for claim in near if claim != source}
        options = {
            target: _to_claim(node, nodes[target], rank, len(near)) + _overlap(target, shared)
            for rank, target in enumerate(near)
            if target != source
        }
        for target, features in options.items():
            features.append(f"{node.type} forward {target > source}")
        if source and (_qualifies(node) or source - 1 in options):
            options.setdefault(source - 1, []).extend(_to_previous(node, nodes[source - 1]))
        if node.type == "claim":
            options = {t: [f"claim: {name}" for name in names] for t, names in options.items()}
        yield options


def _qualifies(node: Node) -> bool:
    return node.candidate.statement.contrasts or "however" in node.candidate.wording.words


def _to_claim(source: Node, target: Node, rank: int, claims: int) -> list[str]:
    own, other = source.candidate.wording.kinds, target.candidate.wording.kinds
    return [
        "to claim",
        f"rank {min(rank, 3)} of {min(claims, 4)}",
        f"last {rank == claims - 1}",
        f"source qualifies {_qualifies(source)}",
        f"target qualifies {_qualifies(target)}",
        *(f"source {kind}" for kind in own),
        *(f"target {kind}" for kind in other),
        *(f"{topic} {topic in own} {topic in other}" for topic in TOPICS & (own | other)),
    ]


def _overlap(target: int, shared: dict[int, set[str]]) -> list[str]:
    rivals = [stems for claim, stems in shared.items() if claim != target]
    count, most = len(shared[target]), max(map(len, rivals), default=0)
    alone = len(shared[target].difference(*rivals))
    features = [f"shares over {step}" for step in (0, 1, 2, 4) if count > step]
    if rivals:
        features += [f"leads by {max(-2, min(2, count - most))}", f"alone {min(alone, 3)}"]
    return features


def _to_previous(source: Node, target: Node) -> list[str]:
    together = source.candidate.statement.sentence == target.candidate.statement.sentence
    opening = source.candidate.wording.words[0] if _qualifies(source) else "plain"
    return [
        f"previous {target.type} together {together} qualifies {_qualifies(source)}",
        f"previous qualifies {_qualifies(source)}",
        f"previous {opening} together {together}",
        *(f"previous {kind} {_qualifies(source)}" for kind in source.candidate.wording.kinds),
    ]
