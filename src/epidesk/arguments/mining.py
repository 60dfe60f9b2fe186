"""From a text to its arguments: sections, then roles, then links and stances."""

from epidesk.arguments.argument import Arguments, Component, Relation
from epidesk.arguments.linear import shipped
from epidesk.arguments.links import Node, find_links
from epidesk.arguments.roles import find_roles, read_candidates
from epidesk.arguments.sections import shipped_sections
from epidesk.arguments.stances import stance


def find_arguments(text: str) -> Arguments:
    """The claims and premises of an English abstract, with or without headings, and their links."""
    candidates = read_candidates(text, shipped_sections())
    roles = find_roles(candidates, shipped("roles"))
    nodes = [Node(role, found) for role, found in zip(roles, candidates, strict=True) if role]
    components = tuple(_component(text, number, node) for number, node in enumerate(nodes, 1))
    relations = tuple(
        Relation(link.type, components[link.source].id, components[link.target].id)
        for link in find_links(nodes, shipped("links"))
    )
    return Arguments(components, relations)


def _component(text: str, number: int, node: Node) -> Component:
    start, end = node.candidate.statement.start, node.candidate.statement.end
    leaning = stance(text[start:end]) if node.type == "claim" else None
    return Component(f"T{number}", node.type, start, end, leaning)
