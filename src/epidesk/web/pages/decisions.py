"""The decision log."""

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse

from epidesk.desk import log
from epidesk.web.api.decisions import WantedLines
from epidesk.web.parameters import CurrentDesk, PageNumber
from epidesk.web.rendering import render

router = APIRouter()


@router.get("/decisions")
def decision_log(
    request: Request, desk: CurrentDesk, wanted: WantedLines, page: PageNumber = 1
) -> HTMLResponse:
    rows, choices = log.log_page(desk, wanted, page), log.log_choices(desk)
    return render(request, "decisions.html", rows=rows, wanted=wanted, choices=choices)
