"""What the readers of literature share: one shape of document for a paper from any database."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

from epidesk.document import Document
from epidesk.errors import EpiDeskError
from epidesk.readers.dates import date_or_none
from epidesk.readers.ids import make_id

_DOI = re.compile(r"10\.\d{4,9}/\S+")
_THOUSANDS = re.compile(r"(?<=\d)[,.'\s](?=\d{3}\b)")
_LABEL = re.compile(r"(?:^|(?<=[.?!)\]%] )|(?<=\n))([A-Z]{3}[A-Z ,/&()'-]{0,60}): ")
_CITATION_DATE = re.compile(r"[.;] ((?:1[89]|20)\d\d(?: [A-Z][a-z]{2}\b(?: \d\d?\b)?)?)")
_COMMON_LABEL = re.compile(r"BACKGROUND|OBJECTIVE|PURPOSE|AIM|METHOD|RESULT|FINDING|CONCLUSION")

Sections = list[dict[str, Any]]


def paper(
    format_: str,
    *,
    title: str,
    text: str,
    published: str | None,
    pmid: str | None,
    doi: str | None,
    url: str | None = None,
    journal: str | None = None,
    **details: Any,
) -> Document:
    """Details that are empty are left out of the metadata."""
    if not (title or text):
        raise EpiDeskError("it has neither a title nor an abstract")
    doi = doi_in(doi or "")
    if pmid:
        url = url or f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"
    elif doi:
        url = url or f"https://doi.org/{doi}"
    metadata = {"format": format_, "collection": "literature", "source": journal}
    details = metadata | {"journal": journal, "pmid": pmid, "doi": doi} | details
    # The title is part of an id, as the abstracts of one conference may share a DOI or a link.
    key = (doi, title.casefold()) if doi else (title, published or "", text, journal or "")
    return Document(
        id=pmid or make_id(None, *key),
        title=title,
        text=text,
        published=published,
        url=url,
        metadata={name: value for name, value in details.items() if value},
    )


def doi_in(text: str) -> str | None:
    match = _DOI.search(unquote(text))
    return match[0].rstrip(".,;").lower() if match else None


def pmid_in(text: str) -> str | None:
    match = re.fullmatch(r"(?:PMID:? ?)?([1-9]\d{0,8})(?:\.0)?", _THOUSANDS.sub("", text.strip()))
    return match[1] if match else None


def citation_date(citation: str) -> str | None:
    """From "Lancet. 2020 Feb 15;395(10223):497-506."."""
    match = _CITATION_DATE.search(citation)
    return date_or_none(match[1]) if match else None


def split_authors(authors: str) -> list[str]:
    names = authors.rstrip(".").split(";" if ";" in authors else ",")
    return [name.strip() for name in names if name.strip()]


def sectioned(parts: Iterable[tuple[str | None, str]]) -> tuple[str, Sections]:
    """A paragraph for each part, led by its label, and where each labelled one stands."""
    paragraphs: list[str] = []
    sections = []
    start = 0
    for label, words in parts:
        if words:
            paragraphs.append(f"{label}: {words}" if label else words)
            end = start + len(paragraphs[-1])
            if label:
                sections.append({"label": label, "start": start, "end": end})
            start = end + 2
    return "\n\n".join(paragraphs), sections


def find_sections(abstract: str) -> tuple[str, Sections]:
    """For formats that run a structured abstract together: "AIM: To ... METHODS: We ..."."""
    opening, *pieces = _LABEL.split(abstract)
    labels, texts = pieces[::2], [text.strip() for text in pieces[1::2]]
    if not any(map(_COMMON_LABEL.search, labels)) or not all(texts):
        return abstract, []
    return sectioned([(None, opening.strip()), *zip(labels, texts, strict=True)])
