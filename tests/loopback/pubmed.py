"""A server that behaves like NCBI's E-utilities for PubMed. Its papers are fictional."""

import re
from dataclasses import dataclass
from xml.sax.saxutils import escape

from loopback.server import Reply, Server

CAP = 9_999
_TOO_MANY = (
    "Search Backend failed: For PubMed, ESearch can only retrieve the first 9,999 records "
    "matching the query."
)


@dataclass
class Paper:
    pmid: int
    entered: str = "2020-01-15"
    title: str = "A fictional trial of zorbamycin"
    changed: str | None = None
    abstract: str = "Zorbamycin shortened fever."

    def xml(self):
        return (
            f'<PubmedArticle><MedlineCitation><PMID Version="1">{self.pmid}</PMID><Article>'
            f"<Journal><JournalIssue><PubDate><Year>{self.entered[:4]}</Year></PubDate>"
            "</JournalIssue><Title>Fictional Medicine</Title></Journal>"
            f"<ArticleTitle>{escape(self.title)}</ArticleTitle>"
            f"<Abstract><AbstractText>{escape(self.abstract)}</AbstractText></Abstract>"
            "</Article></MedlineCitation></PubmedArticle>"
        )


class PubMedServer(Server):
    """A search matches words of titles, [uid] and [edat], joined by AND or by OR.

    `over_cap` is "cut" (silently) or "error". PMIDs in `withheld` are listed but never sent.
    More requests in a second than NCBI allows get a 429, and are counted in `refused`.
    """

    base_path = "/entrez/eutils"

    def __init__(self, papers=(), over_cap="cut", key=None, knows_id_ranges=True):
        super().__init__()
        self.papers = list(papers)
        self.over_cap = over_cap
        self.key = key
        self.knows_id_ranges = knows_id_ranges
        self.withheld = set()
        self.refused = 0

    def answer(self, request):
        key = request.params.get("api_key")
        if key and key != self.key:
            return Reply.json({"error": "API key invalid", "api-key": key}, 400)
        if sum(request.time - other.time < 1 for other in self.requests[-11:]) > (10 if key else 3):
            self.refused += 1
            return Reply.json({"error": "API rate limit exceeded"}, 429)
        if request.params.get("db") != "pubmed":
            return Reply("Unknown database", 400, "text/plain")
        if request.path == f"{self.base_path}/esearch.fcgi":
            return _xml("eSearchResult", self._search(request.params))
        if request.path == f"{self.base_path}/efetch.fcgi":
            return self._fetch(request)
        return super().answer(request)

    def _search(self, params):
        papers = self.papers
        if "mindate" in params:
            first, last = (params[name].replace("/", "-") for name in ("mindate", "maxdate"))
            by_change = params["datetype"] == "mdat"
            papers = [
                p for p in papers if first <= ((by_change and p.changed) or p.entered) <= last
            ]
        for clause in re.sub("[()]", "", params["term"]).split(" AND "):
            tests = [self._test(term) for term in clause.split(" OR ")]
            papers = [paper for paper in papers if any(test(paper) for test in tests)]
        start, most = int(params.get("retstart", 0)), int(params.get("retmax", 20))
        if start >= CAP or (self.over_cap == "error" and most and len(papers) > CAP):
            return f"<ERROR>{_TOO_MANY}</ERROR>"
        ids = sorted((paper.pmid for paper in papers), reverse=True)[:CAP][start : start + most]
        listed = "".join(f"<Id>{pmid}</Id>" for pmid in ids)
        return f"<Count>{len(papers)}</Count><RetMax>{len(ids)}</RetMax><IdList>{listed}</IdList>"

    def _test(self, term):
        if match := re.fullmatch(r"(\d+)(?::(\d+))?\[uid\]", term):
            first, last = int(match[1]), int(match[2] or match[1])
            is_ignored = match[2] and not self.knows_id_ranges
            return lambda paper: is_ignored or first <= paper.pmid <= last
        if match := re.fullmatch(r"([\d-]+):([\d-]+)\[edat\]", term.replace("/", "-")):
            return lambda paper: match[1] <= paper.entered <= match[2]
        return lambda paper: term.lower() in paper.title.lower()

    def _fetch(self, request):
        ids = set(map(int, request.params["id"].split(",")))
        if request.method == "GET" and len(ids) > 200:
            return Reply(status=414)
        ids -= self.withheld
        return _xml("PubmedArticleSet", "".join(p.xml() for p in self.papers if p.pmid in ids))


def _xml(root, content):
    return Reply(f'<?xml version="1.0" ?>\n<{root}>{content}</{root}>', content_type="text/xml")
