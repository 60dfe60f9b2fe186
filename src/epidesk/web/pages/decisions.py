"""The decision log."""

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse

from epidesk.desk import decisions
from epidesk.web.parameters import CurrentDesk, PageNumber
from epidesk.web.rendering import render

router = APIRouter()


@router.get("/decisions")
def log(request: Request, desk: CurrentDesk, page: PageNumber = 1) -> HTMLResponse:
    return render(request, "decisions.html", rows=decisions.log(desk, page))
