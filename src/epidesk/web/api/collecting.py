"""Adding documents and fetching from sources. These answer at once with a job to follow."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from pydantic import BaseModel, Field

from epidesk.desk.collecting import adding, fetching
from epidesk.desk.collecting.intake import Item
from epidesk.desk.jobs import get_job, recent_jobs
from epidesk.sources.keys import without_keys
from epidesk.store.jobs import Job
from epidesk.store.sources import Source
from epidesk.web.access import ADMINS_ONLY
from epidesk.web.parameters import BodyKey, CurrentDesk, Jobs, Key
from epidesk.web.transfers import Uploads

router = APIRouter(tags=["collecting"])


class Pasted(BaseModel):
    text: str
    title: str | None = None
    published: str | None = None
    url: str | None = None
    collection: str | None = None


class Address(BaseModel):
    url: str = Field(max_length=4000)
    collection: str | None = None


class NewSource(BaseModel):
    kind: str = Field(examples=["pubmed"])
    settings: dict[str, str | None] = {}
    name: str | None = Field(None, max_length=200)
    collection: str | None = None


class Fetch(BaseModel):
    sources: list[BodyKey] = Field([], description="Or all.")


def _start_adding(
    desk: CurrentDesk, jobs: Jobs, title: str, items: Iterable[Item], collection: str | None
) -> Job:
    work = partial(adding.add_items, desk, items, adding.collection_name(collection))
    return jobs.start(f"Add {title}", work)


@router.post("/documents/files", status_code=202)
def add_files(
    desk: CurrentDesk,
    jobs: Jobs,
    files: list[UploadFile],
    collection: Annotated[str | None, Form()] = None,
) -> Job:
    uploads = Uploads(files)
    title = uploads.names[0] if len(files) == 1 else f"{len(files):,} files"
    return _start_adding(desk, jobs, title, adding.read_uploads(uploads), collection)


@router.post("/documents/text", status_code=202)
def add_text(desk: CurrentDesk, jobs: Jobs, pasted: Pasted) -> Job:
    items = adding.read_pasted(pasted.text, pasted.title, pasted.published, pasted.url)
    return _start_adding(desk, jobs, "pasted text", items, pasted.collection)


@router.post("/documents/url", status_code=202)
def add_url(desk: CurrentDesk, jobs: Jobs, address: Address) -> Job:
    url = adding.web_address(address.url)
    items = adding.read_addresses([url], desk.allowed_hosts)
    return _start_adding(desk, jobs, without_keys(url), items, address.collection)


@router.get("/sources")
def list_sources(desk: CurrentDesk) -> list[Source]:
    return fetching.list_sources(desk)


@router.post("/sources", status_code=201, dependencies=ADMINS_ONLY)
def add_source(desk: CurrentDesk, source: NewSource) -> Source:
    return fetching.add_source(desk, source.kind, source.settings, source.name, source.collection)


@router.delete("/sources/{key}", dependencies=ADMINS_ONLY)
def remove_source(desk: CurrentDesk, key: Key) -> Source:
    return fetching.remove_source(desk, key)


@router.post("/fetch", status_code=202)
def fetch(desk: CurrentDesk, jobs: Jobs, wanted: Fetch) -> Job:
    return jobs.start("Fetch what is new", partial(fetching.fetch, desk, wanted.sources))


@router.get("/jobs")
def list_jobs(desk: CurrentDesk) -> list[Job]:
    return recent_jobs(desk)


@router.get("/jobs/{key}")
def show_job(desk: CurrentDesk, key: Key) -> Job:
    return get_job(desk, key)
