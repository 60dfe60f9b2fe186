"""`epidesk topics …`: making and reviewing topics on a desk."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from epidesk.cli.shell import (
    AsJson,
    open_desk,
    print_json,
    print_table,
    print_text,
    say,
    showing_progress,
)

if TYPE_CHECKING:
    from epidesk.desk.workspace import Workspace

app = typer.Typer(help="Make topics, review them and export the results.", no_args_is_help=True)

TopicName = Annotated[str, typer.Argument(help="A topic's name or key.")]
TermFile = Annotated[Path | None, typer.Option(help="A term list: a text, CSV or Excel file.")]
Term = Annotated[list[str] | None, typer.Option(help="One term; can be repeated.")]
Collection = Annotated[
    list[str] | None, typer.Option(help="A collection to rank; can be repeated. By default, all.")
]
Item = Annotated[str, typer.Argument(help="As `topics show` lists it.")]
Show = Annotated[
    Literal["all", "unread", "relevant", "irrelevant", "unsure", "noted"],
    typer.Option(help="Which texts to give."),
]

_LINE_LENGTH = 300


def chosen_terms(file: Path | None, typed: list[str] | None) -> list[str]:
    from epidesk.errors import EpiDeskError
    from epidesk.readers.termlists import read_terms

    if file and not file.exists():
        raise EpiDeskError(f"There is no file {file}. To type terms, use --term for each")
    listed = read_terms(str(file), file.read_bytes()) if file else []
    if file and not listed:
        say(f"{file} holds no terms.")
    return listed + (typed or [])


def one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LINE_LENGTH else f"{line[:_LINE_LENGTH]}…"


def _open(context: typer.Context, topic: str) -> tuple["Workspace", int]:
    from epidesk.desk.topics.definitions import find_topic

    desk = open_desk(context)
    return desk, find_topic(desk, topic).key


def _report(desk: "Workspace", summary: str) -> None:
    from epidesk.desk.topics.relevance import refresh_relevance

    say(summary)
    with showing_progress() as progress:
        refresh_relevance(desk, progress)


@app.command("list")
def list_(context: typer.Context, as_json: AsJson = False) -> None:
    """List the team's topics and your own."""
    from epidesk.desk.topics.definitions import list_topics
    from epidesk.desk.topics.reviewing import topic_tally

    desk = open_desk(context)
    found = [(topic, topic_tally(desk, topic.key)) for topic in list_topics(desk)]
    if as_json:
        for topic, tally in found:
            print_json(asdict(topic) | asdict(tally))
        return
    print_table(
        ["Key", "Name", "Ranks", "Owner", "Terms", "Relevant", "Not relevant"],
        [
            (t.key, t.name, t.unit, t.owner or "team", len(t.terms), n.relevant, n.irrelevant)
            for t, n in found
        ],
    )


@app.command()
def add(
    context: typer.Context,
    name: str,
    terms: TermFile = None,
    term: Term = None,
    collection: Collection = None,
    sentences: Annotated[
        bool, typer.Option("--sentences", help="Rank sentences, not whole documents.")
    ] = False,
    personal: Annotated[bool, typer.Option("--personal", help="Only you will see it.")] = False,
    parent: Annotated[
        str | None, typer.Option("--from", help="Make it your own copy of this team topic.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make a topic."""
    from epidesk.desk.topics.definitions import add_topic, find_topic

    desk = open_desk(context)
    topic = add_topic(
        desk,
        name,
        unit="sentences" if sentences else "documents",
        collections=collection or (),
        terms=chosen_terms(terms, term),
        personal=personal,
        parent=find_topic(desk, parent).key if parent else None,
    )
    if as_json:
        print_json(asdict(topic))
    say(f"Made topic {topic.key}, “{topic.name}”, which ranks {topic.unit}")


@app.command()
def edit(
    context: typer.Context,
    topic: TopicName,
    name: Annotated[str | None, typer.Option(help="A new name.")] = None,
    terms: TermFile = None,
    term: Term = None,
    collection: Collection = None,
) -> None:
    """Rename a topic, or replace its terms or its collections."""
    from epidesk.desk.topics.definitions import edit_topic

    desk, key = _open(context, topic)
    listed = chosen_terms(terms, term) if terms or term else None
    given: dict[str, Any] = {"name": name, "terms": listed, "collections": collection}
    changes = {setting: value for setting, value in given.items() if value is not None}
    _report(desk, edit_topic(desk, key, **changes).details["summary"])


@app.command()
def remove(context: typer.Context, topic: TopicName) -> None:
    """Remove a topic. This can be undone in the decision log."""
    from epidesk.desk.topics.definitions import remove_topic

    say(remove_topic(*_open(context, topic)).details["summary"])


@app.command()
def show(
    context: typer.Context,
    topic: TopicName,
    only: Show = "unread",
    limit: Annotated[int, typer.Option(min=1, help="How many to give.")] = 20,
    as_json: AsJson = False,
) -> None:
    """List a topic's texts, best first."""
    from epidesk.desk.topics.ranking import rank_topic
    from epidesk.desk.topics.results import result_page

    desk, key = _open(context, topic)
    with showing_progress() as progress:
        rank_topic(desk, key, progress)
    page = result_page(desk, key, only, size=limit)
    if as_json:
        for entry in page.items:
            print_json(asdict(entry))
        return
    rows = [
        (
            entry.item,
            None if entry.score is None else f"{entry.score:.2f}",
            entry.verdict,
            one_line(entry.text if entry.position else entry.title or entry.text),
        )
        for entry in page.items
    ]
    print_table(["Item", "Score", "Verdict", "Text"], rows)
    say(f"{len(rows):,} of {page.total:,}")


@app.command()
def judge(
    context: typer.Context,
    topic: TopicName,
    item: Item,
    verdict: Annotated[Literal["relevant", "irrelevant", "unsure"], typer.Argument()],
    note: Annotated[str | None, typer.Option(help="A note to keep with the text.")] = None,
) -> None:
    """Say whether a text is relevant to a topic."""
    from epidesk.desk.topics import reviewing

    desk, key = _open(context, topic)
    if note is not None:
        reviewing.set_note(desk, key, item, note)
    _report(desk, reviewing.judge(desk, key, item, verdict).details["summary"])


@app.command("terms")
def terms_(context: typer.Context, topic: TopicName, as_json: AsJson = False) -> None:
    """Show how many texts hold each term, and terms that the list may lack."""
    from epidesk.desk.topics.insight import term_report

    with showing_progress() as progress:
        report = term_report(*_open(context, topic), progress)
    if as_json:
        print_json(asdict(report))
        return
    rows = [(each.term, each.hits, each.problem) for each in report.hits]
    rows += [(each.term, each.hits, f"suggested: {each.why}") for each in report.suggestions]
    print_table(["Term", "Hits", ""], rows)


@app.command("progress")
def progress_(context: typer.Context, topic: TopicName, as_json: AsJson = False) -> None:
    """Show what has been found, and an estimate of what is left."""
    from epidesk.desk.topics.insight import review_progress

    with showing_progress() as progress:
        left = review_progress(*_open(context, topic), progress)
    if as_json:
        print_json(asdict(left))
        return
    print_text(f"Read {left.read:,}, found {left.found:,}; {left.unread:,} unread.")
    if left.estimate is not None:
        print_text(f"About {left.estimate:,} more to find ({left.low:,} to {left.high:,}).")
    print_text(left.basis)


@app.command()
def export(
    context: typer.Context,
    topic: TopicName,
    file: Annotated[Path, typer.Argument(help="Ends in .csv, .xlsx, .jsonl or .pdf.")],
    only: Show = "all",
) -> None:
    """Write a topic's ranking, with its verdicts and notes, to a file."""
    from epidesk.desk.topics.results import result_table
    from epidesk.writers import save_table

    with showing_progress() as progress:
        save_table(result_table(*_open(context, topic), only, progress), file)
    say(f"Wrote {file}")
