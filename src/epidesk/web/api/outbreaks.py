"""Listing, reading, assessing, merging and splitting outbreaks."""

from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from epidesk.desk.outbreaks import assessing, regrouping, viewing
from epidesk.desk.outbreaks.standing import IHR_QUESTIONS
from epidesk.desk.outbreaks.viewing import OutbreakView, Overview
from epidesk.desk.paging import PAGE_SIZE, Page
from epidesk.store.decisions import Decision
from epidesk.store.outbreaks import Outbreak
from epidesk.store.overview import OutbreakFilter
from epidesk.web.parameters import BodyKey, CurrentDesk, Key, PageNumber, PageSize, WantedEvents

router = APIRouter(tags=["outbreaks"])

WantedOutbreaks = Annotated[OutbreakFilter, Depends()]


class Assessment(BaseModel):
    values: dict[str, str | None] = Field(
        description=f"Some of state, owner and, as yes, no or null, {', '.join(IHR_QUESTIONS)}.",
        examples=[{"state": "verifying", "serious": "yes"}],
    )
    seen: int | None = Field(None, description="A decision. A later change is then a conflict.")
    reports: int | None = Field(None, description="If it now has more, a new state is a conflict.")


class NewNote(BaseModel):
    note: str


class Merge(BaseModel):
    other: BodyKey


class Split(BaseModel):
    events: list[BodyKey]


@router.get("/outbreaks")
def list_outbreaks(
    desk: CurrentDesk,
    wanted: WantedEvents,
    own: WantedOutbreaks,
    page: PageNumber = 1,
    size: PageSize = PAGE_SIZE,
) -> Page[Outbreak]:
    """Those with an event that passes the filters, the last reported first."""
    return viewing.outbreak_page(desk, wanted, own, page, size)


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


@router.post("/outbreaks/{key}/assessments")
def assess_outbreak(desk: CurrentDesk, key: Key, given: Assessment) -> Decision:
    return assessing.assess(desk, key, given.values, given.seen, given.reports)


@router.post("/outbreaks/{key}/notes")
def add_note(desk: CurrentDesk, key: Key, new: NewNote) -> Decision:
    return assessing.add_note(desk, key, new.note)
