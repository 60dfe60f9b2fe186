"""The list of briefings, and the page on which one is edited or read."""

from collections import Counter

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse

from epidesk.desk.briefings import drafts
from epidesk.desk.briefings.content import SECTIONS
from epidesk.desk.briefings.layout import describe_figure
from epidesk.desk.outbreaks.curves import curves
from epidesk.desk.outbreaks.world_map import world_map
from epidesk.web.parameters import CurrentDesk, Key, PageNumber
from epidesk.web.rendering import render

router = APIRouter()


@router.get("/briefings")
def briefing_list(request: Request, desk: CurrentDesk, page: PageNumber = 1) -> HTMLResponse:
    return render(request, "briefings.html", rows=drafts.list_briefings(desk, page))


@router.get("/briefings/{key}")
def briefing(request: Request, desk: CurrentDesk, key: Key) -> HTMLResponse:
    found = drafts.get_briefing(desk, key)
    countries = Counter(i.country for i in found.content.items if i.country and i.included)
    return render(
        request,
        "briefing.html",
        briefing=found,
        sections=SECTIONS,
        world=world_map(countries, "outbreak"),
        curves=curves,
        describe_figure=describe_figure,
    )
