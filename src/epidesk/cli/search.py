"""Searching a desk."""

from dataclasses import asdict
from typing import Annotated

import typer

from epidesk.cli.shell import AsJson, open_desk, print_json, print_table

app = typer.Typer()


@app.command()
def search(
    context: typer.Context,
    query: Annotated[str, typer.Argument(help="Words, or a phrase in quotation marks.")],
    limit: Annotated[int, typer.Option(min=1, help="How many to show.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Search the desk's documents, best first."""
    from epidesk.desk.search import search

    hits = search(open_desk(context), query, limit)
    if as_json:
        for hit in hits:
            print_json(asdict(hit))
    else:
        print_table(("Id", "Published", "Title"), ((h.id, h.published, h.title) for h in hits))
