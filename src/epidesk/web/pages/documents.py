"""A document beside its events, and lists of documents."""

import json
from collections.abc import Iterator

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse

from epidesk.desk import documents
from epidesk.desk.documents import DocumentView
from epidesk.desk.events.overlay import part_of
from epidesk.events.diseases import all_diseases
from epidesk.events.places import all_countries
from epidesk.store.events import StoredEvent
from epidesk.store.listing import DocumentFilter
from epidesk.web.parameters import CurrentDesk, Key, OptionalKey, PageNumber
from epidesk.web.rendering import Mark, highlight, render

router = APIRouter()

_KIND_OF_FIELD = {
    "disease": "disease",
    "subtype": "disease",
    "host": "disease",
    "country": "place",
    "place": "place",
    "date": "date",
}


@router.get("/documents")
def document_list(
    request: Request,
    desk: CurrentDesk,
    q: str | None = None,
    collection: str | None = None,
    without_event: bool = False,
    page: PageNumber = 1,
) -> HTMLResponse:
    wanted = DocumentFilter(q, collection, without_event)
    rows = documents.document_page(desk, wanted, page)
    collections = documents.status(desk).collections
    return render(request, "documents.html", rows=rows, wanted=wanted, collections=collections)


@router.get("/documents/{key}")
def document(
    request: Request,
    desk: CurrentDesk,
    key: Key,
    version: OptionalKey = None,
    event: OptionalKey = None,
) -> HTMLResponse:
    view = documents.view_document(desk, key, version)
    chosen = next((e for e in view.events if e.key == event), next(iter(view.events), None))
    marked = {
        part: highlight(part_of(view.document.content, part), _marks(view, chosen, part))
        for part in ("title", "text")
    }
    last_decision = view.decisions[-1].key if view.decisions else 0
    return render(
        request,
        "document.html",
        view=view,
        chosen=chosen,
        marked=marked,
        seen={"version": view.document.version, "decision": last_decision},
        diseases=all_diseases(),
        countries=all_countries(),
    )


def _marks(view: DocumentView, chosen: StoredEvent | None, part: str) -> Iterator[Mark]:
    if chosen is None:
        return
    for field, evidence in chosen.event["evidence"].items():
        if evidence["part"] == part:
            kind = _KIND_OF_FIELD.get(field, "count")
            yield Mark(evidence["start"], evidence["end"], f"evidence is-{kind} for-{field}")
    for mention in view.mentions:
        if mention["part"] == part:
            attributes = {
                "role": "button",
                "tabindex": "0",
                "title": mention["label"],
                "data-mention": json.dumps(mention),
            }
            yield Mark(mention["start"], mention["end"], f"mention {mention['kind']}", attributes)
