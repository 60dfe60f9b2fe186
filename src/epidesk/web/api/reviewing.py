"""Reviewing a topic: its queue, verdicts, results, progress and evaluation."""

from typing import Annotated, Literal

from fastapi import APIRouter, BackgroundTasks, Query, Request
from pydantic import BaseModel, Field
from starlette.responses import StreamingResponse

from epidesk.desk.paging import PAGE_SIZE, Page
from epidesk.desk.topics import insight, results, reviewing
from epidesk.desk.topics.cards import Card
from epidesk.desk.topics.entries import Entry
from epidesk.desk.topics.insight import MapPoint, TermReport
from epidesk.desk.topics.judgements import Verdict
from epidesk.desk.topics.relevance import refresh_unless_waiting
from epidesk.desk.topics.results import Show
from epidesk.desk.topics.reviewing import QUEUE_SIZE, Queue
from epidesk.ranking import Evaluation, Remaining
from epidesk.store.decisions import Decision
from epidesk.web.parameters import CurrentDesk, Key, PageNumber, PageSize
from epidesk.web.transfers import TABLE_RESPONSES, download_table
from epidesk.writers import Format

router = APIRouter(prefix="/topics/{key}")

QueueSize = Annotated[int, Query(ge=1, le=100)]
Offset = Annotated[int, Query(ge=0, le=10**9)]
Order = Literal["desc", "asc"]


class About(BaseModel):
    item: str = Field(description="As the queue or the results name it.")


class Judgement(About):
    verdict: Verdict


class Note(About):
    note: str | None


def keep_relevance_fresh(request: Request, desk: CurrentDesk, tasks: BackgroundTasks) -> None:
    """Any change may be one to the inbox's scores. They are renewed once the reply is sent."""
    if request.method != "GET":
        tasks.add_task(refresh_unless_waiting, desk)


@router.get("/queue")
def show_queue(
    desk: CurrentDesk, key: Key, size: QueueSize = QUEUE_SIZE, offset: Offset = 0
) -> Queue:
    """The best texts that have no verdict, ranked with every decision so far."""
    return reviewing.read_queue(desk, key, size, offset)


@router.get("/items/{item}")
def show_item(desk: CurrentDesk, key: Key, item: str) -> Card:
    return reviewing.read_card(desk, key, item)


@router.post("/judgements")
def judge(desk: CurrentDesk, key: Key, judgement: Judgement) -> Decision:
    """Answers at once; the topic is ranked again when it is next asked for."""
    return reviewing.judge(desk, key, judgement.item, judgement.verdict)


@router.post("/notes")
def set_note(desk: CurrentDesk, key: Key, note: Note) -> Decision:
    return reviewing.set_note(desk, key, note.item, note.note)


@router.get("/results")
def list_results(
    desk: CurrentDesk,
    key: Key,
    show: Show = "all",
    order: Order = "desc",
    page: PageNumber = 1,
    size: PageSize = PAGE_SIZE,
) -> Page[Entry]:
    return results.result_page(desk, key, show, page, size, lowest_first=order == "asc")


@router.get("/export", response_class=StreamingResponse, responses=TABLE_RESPONSES)
def export_results(
    desk: CurrentDesk, key: Key, show: Show = "all", format: Format = "csv"
) -> StreamingResponse:
    table = results.result_table(desk, key, show)
    return download_table(table, format, f"topic-{key}-{desk.now()[:10]}")


@router.get("/terms")
def show_terms(desk: CurrentDesk, key: Key) -> TermReport:
    return insight.term_report(desk, key)


@router.get("/progress")
def show_progress(desk: CurrentDesk, key: Key) -> Remaining:
    return insight.review_progress(desk, key)


@router.get("/evaluation")
def show_evaluation(desk: CurrentDesk, key: Key) -> Evaluation:
    return insight.evaluate_topic(desk, key)


@router.get("/map")
def show_map(desk: CurrentDesk, key: Key) -> list[MapPoint]:
    return insight.topic_map(desk, key)
