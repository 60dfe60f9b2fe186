"""Commands that read files and need no desk."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from epidesk.batching import batches
from epidesk.cli.shell import (
    AsJson,
    Files,
    Jobs,
    finish,
    print_json,
    print_text,
    read_documents,
    showing_progress,
)
from epidesk.errors import Problem

app = typer.Typer()

DOCUMENTS_PER_BATCH = 50


@app.command()
def read(files: Files, as_json: AsJson = False) -> None:
    """Show the documents in files as EpiDesk reads them."""
    problems: list[Problem] = []
    with showing_progress() as progress:
        for done, document in enumerate(read_documents(files, problems), 1):
            progress("Reading", done, None)
            if as_json:
                print_json(document.as_json())
            else:
                facts = " · ".join(filter(None, (document.id, document.published, document.url)))
                print_text(f"# {document.title}\n{facts}\n\n{document.text}\n")
    finish(problems)


@app.command()
def extract(
    files: Files,
    as_json: AsJson = False,
    jobs: Jobs = 0,
    diseases: Annotated[
        Path | None, typer.Option(help="A table of your own disease names.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(help="The address of a Dask scheduler to run on.")
    ] = None,
) -> None:
    """Read disease, place, counts and date out of outbreak news."""
    from epidesk.desk.extraction import Recipe, describe, extract_batch, read_disease_names
    from epidesk.desk.parallel import map_on_cores

    problems: list[Problem] = []
    work = partial(extract_batch, Recipe(None, read_disease_names(diseases) if diseases else ()))
    stream = batches(read_documents(files, problems), DOCUMENTS_PER_BATCH)
    if scheduler:
        from epidesk.desk.cluster import map_on_cluster

        results = map_on_cluster(scheduler, work, stream)
    else:
        results = map_on_cores(work, stream, jobs)
    with showing_progress() as progress:
        readings = (reading for batch in results for reading in batch)
        for done, reading in enumerate(readings, 1):
            progress("Extracting", done, None)
            if isinstance(reading, Problem):
                problems.append(reading)
            elif as_json:
                print_json({"id": reading.id, "events": reading.events})
            else:
                lines = [describe(event) for event in reading.events] or ["no outbreak reported"]
                print_text("\n  ".join([reading.id, *lines]))
    finish(problems)
