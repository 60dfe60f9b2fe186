"""A server that behaves like the API of ClinicalTrials.gov. Its studies are fictional."""

import re

from loopback.server import Reply, Server

_PAGING = ("pageToken", "pageSize", "countTotal")
_DATES = {
    "StudyFirstPostDate": "studyFirstPostDateStruct",
    "LastUpdatePostDate": "lastUpdatePostDateStruct",
}


def study(number, posted="2020-01-15", updated=None, title="A fictional trial of zorbamycin"):
    return {
        "protocolSection": {
            "identificationModule": {"nctId": f"NCT{number:08}", "briefTitle": title},
            "statusModule": {
                "studyFirstPostDateStruct": {"date": posted},
                "lastUpdatePostDateStruct": {"date": updated or posted},
            },
            "descriptionModule": {"briefSummary": "Does zorbamycin shorten fever?"},
        }
    }


class TrialsServer(Server):
    """`query.term` matches titles. Clear `tokens` to make them expire.

    Studies whose NCT number is in `withheld` are counted but never sent.
    """

    base_path = "/api/v2"

    def __init__(self, studies=()):
        super().__init__()
        self.studies = list(studies)
        self.tokens = {}
        self.withheld = set()

    def answer(self, request):
        if request.path != f"{self.base_path}/studies":
            return super().answer(request)
        params = request.params
        search = {name: value for name, value in params.items() if name not in _PAGING}
        start = 0
        if "pageToken" in params:
            start, first_search = self.tokens.get(params["pageToken"], (0, None))
            if search != first_search:
                return Reply("Incorrect pageToken", 400, "text/plain")
        try:
            found = [each for each in self.studies if _matches(each["protocolSection"], search)]
        except ValueError as error:
            return Reply(str(error), 400, "text/plain")
        end = start + min(int(params.get("pageSize", 10)), 1000)
        reply = {"studies": [each for each in found[start:end] if not self._is_withheld(each)]}
        if params.get("countTotal") == "true" and not start:
            reply["totalCount"] = len(found)
        # As on the real service, a full page has a token even if nothing follows.
        if end <= len(found):
            reply["nextPageToken"] = f"token{len(self.requests)}"
            self.tokens[reply["nextPageToken"]] = (end, search)
        return Reply.json(reply)

    def _is_withheld(self, study):
        return study["protocolSection"]["identificationModule"]["nctId"] in self.withheld


def _matches(protocol, search):
    identity, term = protocol["identificationModule"], search.get("query.term", "")
    if term.count("(") != term.count(")"):
        raise ValueError("Error parsing query in Other terms: a bracket is not closed")
    if "filter.ids" in search and identity["nctId"] not in search["filter.ids"].split(","):
        return False
    for clause in filter(None, search.get("filter.advanced", "").split(" AND ")):
        match = re.fullmatch(r"AREA\[(\w+)\]RANGE\[(\d{4}-\d\d-\d\d),MAX\]", clause)
        if not match or match[1] not in _DATES:
            raise ValueError("Error parsing query in advanced filter")
        if protocol["statusModule"][_DATES[match[1]]]["date"] < match[2]:
            return False
    return term.lower() in identity.get("briefTitle", term).lower()
