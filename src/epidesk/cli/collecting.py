"""Commands that bring documents onto a desk."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from epidesk.cli.shell import (
    AsJson,
    Jobs,
    finish,
    open_desk,
    print_json,
    print_table,
    print_text,
    say,
    showing_progress,
)
from epidesk.errors import EpiDeskError
from epidesk.urls import is_web_url

if TYPE_CHECKING:
    from epidesk.desk.collecting.intake import Outcome

app = typer.Typer()
sources = typer.Typer(help="List, add and remove the sources that `fetch` asks.")
app.add_typer(sources, name="sources", no_args_is_help=True)

Collection = Annotated[
    str | None, typer.Option(help="news, literature, trials, or a name of your own.")
]


@app.command()
def add(
    context: typer.Context,
    targets: Annotated[list[str], typer.Argument(help="Files, folders or web addresses.")],
    collection: Collection = None,
    jobs: Jobs = 0,
    as_json: AsJson = False,
) -> None:
    """Add documents to the desk and analyse them."""
    from epidesk.desk.collecting.adding import add_items, read_targets

    desk = open_desk(context)
    # Whoever runs commands here is the operator, so a host that they name is allowed.
    named = [urlsplit(target).netloc.rpartition("@")[2] for target in targets if is_web_url(target)]
    items = read_targets(targets, [*desk.allowed_hosts, *named])
    with showing_progress() as progress:
        outcome = add_items(desk, items, collection, progress, jobs)
    _report(outcome, as_json)


@app.command()
def fetch(
    context: typer.Context,
    keys: Annotated[
        list[int] | None, typer.Argument(help="Only the sources with these keys.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Bring what is new from every source."""
    from epidesk.desk.collecting import fetching

    with showing_progress() as progress:
        outcome = fetching.fetch(open_desk(context), keys or (), progress)
    _report(outcome, as_json)


@app.command()
def status(context: typer.Context, as_json: AsJson = False) -> None:
    """Say where the desk is and what it holds."""
    from epidesk.desk import documents

    held = documents.status(open_desk(context))
    if as_json:
        print_json(asdict(held))
        return
    print_text(f"{held.folder}\n{held.documents:,} documents")
    for name, number in held.collections.items():
        print_text(f"  {number:,} in {name}")
    print_text(f"{held.events:,} events\n{held.decisions:,} decisions")


@sources.command("list")
def list_sources(context: typer.Context, as_json: AsJson = False) -> None:
    """Show each source with its last success and last error."""
    from epidesk.desk.collecting import fetching

    listed = fetching.list_sources(open_desk(context))
    if as_json:
        for source in listed:
            print_json(asdict(source))
    else:
        print_table(
            ("Key", "Name", "Collection", "Last success", "Last error"),
            ((s.key, s.name, s.collection, s.last_success, s.last_error) for s in listed),
        )


@sources.command("add")
def add_source(
    context: typer.Context,
    kind: Annotated[str, typer.Argument(help="who, pubmed or trials.")],
    settings: Annotated[
        list[str] | None, typer.Argument(help="Settings, such as query=mpox since=2024.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="What to call it.")] = None,
    collection: Collection = None,
) -> None:
    """Add a source, such as a saved PubMed query."""
    from epidesk.desk.collecting import fetching

    pairs = [setting.partition("=") for setting in settings or ()]
    if loose := [typed for typed, equals, _ in pairs if not equals]:
        raise EpiDeskError(f"Write each setting as name=value, such as query={loose[0]!r}")
    typed = {setting: value for setting, _, value in pairs}
    source = fetching.add_source(open_desk(context), kind, typed, name, collection)
    say(f"Added source {source.key}, {source.name}. Run `epidesk fetch` to ask it.")


@sources.command("remove")
def remove_source(
    context: typer.Context, key: Annotated[int, typer.Argument(help="As `sources list` shows it.")]
) -> None:
    """Remove a source. The documents that it brought stay."""
    from epidesk.desk.collecting import fetching

    say(f"Removed {fetching.remove_source(open_desk(context), key).name}")


def _report(outcome: "Outcome", as_json: bool) -> None:
    if as_json:
        print_json(asdict(outcome))
    say(str(outcome))
    finish(outcome.problems)
