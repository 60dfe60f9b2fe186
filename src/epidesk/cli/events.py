"""Commands on the event table."""

from pathlib import Path
from typing import Annotated

import typer

from epidesk.cli.shell import open_desk, say, showing_progress

app = typer.Typer()


@app.command()
def export(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="Ends in .csv, .xlsx, .jsonl or .pdf.")],
    query: Annotated[str | None, typer.Option(help="Words that the report must hold.")] = None,
    disease: Annotated[str | None, typer.Option(help="A disease, by any of its names.")] = None,
    country: Annotated[str | None, typer.Option(help="A country's name or code.")] = None,
    region: Annotated[str | None, typer.Option(help="A WHO region, such as AFRO.")] = None,
    source: Annotated[str | None, typer.Option(help="A source, such as who.int.")] = None,
    since: Annotated[str | None, typer.Option(help="Published on or after this date.")] = None,
    until: Annotated[str | None, typer.Option(help="Published on or before this date.")] = None,
) -> None:
    """Write the event table to a file."""
    from epidesk.desk.events.table import export_table
    from epidesk.store.event_table import EventFilter
    from epidesk.writers import save_table

    wanted = EventFilter(query, disease, country, region, source, since=since, until=until)
    save_table(export_table(open_desk(context), wanted), file)
    say(f"Wrote {file}")


@app.command()
def reanalyse(context: typer.Context) -> None:
    """Read every report again. People's decisions stay."""
    from epidesk.desk.events import analysis
    from epidesk.desk.upkeep import catch_up

    desk = open_desk(context)
    with showing_progress() as progress:
        number = analysis.reanalyse(desk, progress, everything=True)
        catch_up(desk, progress)
    say(f"Read {number:,} reports again")
