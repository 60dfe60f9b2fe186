"""The decision log."""

from fastapi import APIRouter

from epidesk.desk import decisions
from epidesk.desk.paging import PAGE_SIZE, Page
from epidesk.store.decisions import Decision
from epidesk.web.parameters import CurrentDesk, Key, PageNumber, PageSize

router = APIRouter(tags=["decisions"])


@router.get("/decisions")
def list_decisions(
    desk: CurrentDesk, page: PageNumber = 1, size: PageSize = PAGE_SIZE
) -> Page[Decision]:
    return decisions.log(desk, page, size)


@router.post("/decisions/{key}/undo")
def undo_decision(desk: CurrentDesk, key: Key) -> Decision:
    return decisions.undo(desk, key)
