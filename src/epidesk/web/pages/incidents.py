"""The incident sheet: uploading it, its rows, and retraining."""

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse

from epidesk.desk.incidents import sheets
from epidesk.events.places import all_countries
from epidesk.web.parameters import CurrentDesk, OptionalKey, PageNumber
from epidesk.web.rendering import render

router = APIRouter()


@router.get("/incidents")
def incidents(
    request: Request,
    desk: CurrentDesk,
    sheet: OptionalKey = None,
    only_problems: bool = False,
    page: PageNumber = 1,
) -> HTMLResponse:
    listed = sheets.list_sheets(desk)
    # A sheet that has just been removed gives way to the newest.
    shown = next((one for one in listed if one.key == sheet), listed[0] if listed else None)
    return render(
        request,
        "incidents.html",
        sheets=listed,
        shown=shown,
        rows=shown and sheets.sheet_rows(desk, shown.key, only_problems, page),
        only_problems=only_problems,
        country_names={land.code: land.name for land in all_countries()},
    )
