"""Searching a desk, and reading its claims about a term."""

from dataclasses import asdict
from typing import Annotated, Literal

import typer

from epidesk.cli.shell import AsJson, open_desk, print_json, print_table, say

app = typer.Typer()


@app.command()
def search(
    context: typer.Context,
    query: Annotated[str, typer.Argument(help='Words, "phrases", prefix*, AND, OR, NOT, (…).')],
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="How many to show.")] = 20,
    collection: Annotated[str | None, typer.Option(help="Only this collection.")] = None,
    year: Annotated[int | None, typer.Option(min=1, help="Only this year.")] = None,
    source: Annotated[str | None, typer.Option(help="Only this source.")] = None,
    disease: Annotated[str | None, typer.Option(help="Only reports on this disease.")] = None,
    country: Annotated[str | None, typer.Option(help="Only reports on this country.")] = None,
    term: Annotated[str | None, typer.Option(help="Only those with this emerging term.")] = None,
    emerging: Annotated[
        Literal["any", "boost", "only"], typer.Option(help="Documents with emerging terms.")
    ] = "any",
    synonyms: Annotated[bool, typer.Option(help="Also find a heading's synonyms.")] = True,
    order: Annotated[Literal["best", "newest"], typer.Option(help="What comes first.")] = "best",
    as_json: AsJson = False,
) -> None:
    """Search the desk's documents, best first."""
    from epidesk.desk.search import Wanted, search_page

    wanted = Wanted(
        query, collection, year, source, disease, country, term, emerging, synonyms, order
    )
    results = search_page(open_desk(context), wanted, size=limit)
    hits = results.hits.items
    if as_json:
        for hit in hits:
            print_json(asdict(hit))
        return
    for found in results.recognised:
        if found.kind not in ("known", "supplementary"):
            say(f"{found.kind.capitalize()} term: {found.term}")
        if found.synonyms and synonyms:
            say(f"“{found.typed}” also finds: {', '.join(found.synonyms)}")
    if hits:
        print_table(("Id", "Published", "Title"), ((h.id, h.published, h.title) for h in hits))
    say(f"{len(hits):,} of {results.hits.total:,} shown" if hits else "Nothing found")
