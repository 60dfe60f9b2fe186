"""Listing, reading, merging and splitting outbreaks."""

from fastapi import APIRouter
from pydantic import BaseModel

from epidesk.desk.outbreaks import regrouping, viewing
from epidesk.desk.outbreaks.viewing import OutbreakView, Overview
from epidesk.desk.paging import PAGE_SIZE, Page
from epidesk.store.decisions import Decision
from epidesk.store.outbreaks import Outbreak
from epidesk.web.parameters import BodyKey, CurrentDesk, Key, PageNumber, PageSize, WantedEvents

router = APIRouter(tags=["outbreaks"])


class Merge(BaseModel):
    other: BodyKey


class Split(BaseModel):
    events: list[BodyKey]


@router.get("/outbreaks")
def list_outbreaks(
    desk: CurrentDesk, wanted: WantedEvents, page: PageNumber = 1, size: PageSize = PAGE_SIZE
) -> Page[Outbreak]:
    """Those with an event that passes the filters, the last reported first."""
    return viewing.outbreak_page(desk, wanted, page, size)


@router.get("/outbreaks/overview")
def show_overview(desk: CurrentDesk, wanted: WantedEvents) -> Overview:
    return viewing.view_overview(desk, wanted)


@router.get("/outbreaks/{key}")
def show_outbreak(desk: CurrentDesk, key: Key) -> OutbreakView:
    return viewing.view_outbreak(desk, key)


@router.post("/outbreaks/{key}/merges")
def merge_outbreaks(desk: CurrentDesk, key: Key, merge: Merge) -> Decision:
    return regrouping.merge(desk, key, merge.other)


@router.post("/outbreaks/{key}/splits")
def split_outbreak(desk: CurrentDesk, key: Key, split: Split) -> Decision:
    return regrouping.split(desk, key, split.events)
