"""A server that behaves like WHO's OData API. Its reports are fictional."""

import operator
import random
import re
from datetime import datetime, timedelta

from loopback.server import Reply, Server

DATE = "PublicationDateAndTime"
_COMPARISON = re.compile(r"(\w+) (eq|ne|lt|le|gt|ge) (null|'(?:[^']|'')*'|\d{4}-[\d:T.-]+Z)")


def who_report(number, time=None, **fields):
    """Report `number`; unless a time is given, a higher number is a day later."""
    time = time or f"{datetime(2010, 1, 1) + timedelta(days=number):%Y-%m-%dT%H:%M:%SZ}"
    name = f"{time[:4]}-DON{number}"
    return {
        "UrlName": name,
        "ItemDefaultUrl": f"/{name}",
        "DonId": name,
        "Title": f"Cholera – Haiti (fictional report {number})",
        "UseOverrideTitle": False,
        "OverrideTitle": "",
        "TitleSuffix": "",
        "Summary": f"Haiti has reported {number + 10} cases of cholera, including 2 deaths.",
        "Overview": "<p>This report is fictional.</p>",
        "PublicationDate": time,
        DATE: time,
        "LastModified": time,
    } | fields


class WhoServer(Server):
    """`dialect` says what becomes of queries beyond $top, $skip, a single $orderby and one
    comparison of the publication time: "odata" honours them, "refusing" answers 400, and
    "ignoring" leaves them out.

    Rows that the order leaves tied are shuffled anew for each request that skips
    `unstable_from` rows or more, so that pages repeat some and miss others.
    """

    base_path = "/api/news/diseaseoutbreaknews"

    def __init__(self, reports=(), dialect="odata", page_size=100, unstable_from=1100):
        super().__init__()
        self.reports = list(reports)
        self.dialect = dialect
        self.page_size = page_size
        self.unstable_from = unstable_from
        self._random = random.Random(0)

    def answer(self, request):
        if request.path != self.base_path:
            return super().answer(request)
        query = request.params if self.dialect == "odata" else _simple_part(request.params)
        top, skip = int(query.get("$top", 50)), int(query.get("$skip", 0))
        if top > 100 or (self.dialect == "refusing" and query != request.params):
            return Reply.json({"error": {"message": "The query is not valid."}}, 400)
        try:
            rows = list(filter(_condition(query.get("$filter")), self.reports))
        except ValueError as error:
            return Reply.json({"error": {"message": str(error)}}, 400)
        if skip >= self.unstable_from:
            self._random.shuffle(rows)
        for order in reversed(query.get("$orderby", "Title").split(",")):
            field, *direction = order.split()
            rows.sort(key=lambda row: row.get(field) or "", reverse=direction == ["desc"])
        end = skip + min(top, self.page_size)
        reply = {"value": rows[skip:end]}
        if query.get("$count") == "true":
            reply["@odata.count"] = len(rows)
        if end < len(rows):
            reply["@odata.nextLink"] = f"{self.url}?$skip={end}"
        return Reply.json(reply)


def _simple_part(query):
    simple = {name: query[name] for name in ("$top", "$skip") if name in query}
    if "$orderby" in query:
        simple["$orderby"] = query["$orderby"].split(",")[0]
    if re.fullmatch(rf"{DATE} \w\w \d\S+", query.get("$filter", "")):
        simple["$filter"] = query["$filter"]
    return simple


def _condition(text):
    """A test of rows for comparisons joined by `and`, or by `or` in brackets or alone."""
    if not text:
        return lambda row: True
    clauses = [
        [_comparison(part) for part in re.sub(r"^\((.*)\)$", r"\1", clause).split(" or ")]
        for clause in text.split(" and ")
    ]
    return lambda row: all(any(test(row) for test in clause) for clause in clauses)


def _comparison(text):
    match = _COMPARISON.fullmatch(text)
    if not match:
        raise ValueError(f"Syntax error in {text!r}.")
    field, name, value = match.groups()
    if value == "null":
        return lambda row: (row.get(field) is None) == (name == "eq")
    value = value[1:-1].replace("''", "'") if value.startswith("'") else value
    return lambda row: row.get(field) is not None and getattr(operator, name)(row[field], value)
