"""Adding documents, and the sources."""

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse

from epidesk.desk import documents
from epidesk.desk.collecting.fetching import list_sources
from epidesk.sources import KINDS
from epidesk.web.parameters import CurrentDesk
from epidesk.web.rendering import render

router = APIRouter()


@router.get("/add")
def add(request: Request, desk: CurrentDesk) -> HTMLResponse:
    collections = documents.status(desk).collections
    return render(
        request, "add.html", empty=False, sources=list_sources(desk), collections=collections
    )


@router.get("/sources")
def sources(request: Request, desk: CurrentDesk) -> HTMLResponse:
    return render(request, "sources.html", sources=list_sources(desk), kinds=KINDS)
