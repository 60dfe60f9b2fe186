"""A collection is the same one however its name is typed."""

import pytest

from epidesk.desk.arguments import WantedClaims, argument_tree
from epidesk.desk.documents import document_page
from epidesk.desk.search import Wanted, search_page
from epidesk.desk.terms.citations import documents_to_cite
from epidesk.desk.terms.discovery import Interest, what_is_new
from epidesk.desk.topics.definitions import add_topic
from epidesk.store.listing import DocumentFilter
from support.reports import NO_NEWS, THREE

TYPED = " Club  News"


@pytest.mark.parametrize("named_by", ["the user", "the file"])
def test_the_name_that_documents_were_added_under_finds_them(desk, named_by):
    if named_by == "the user":
        desk.add_documents([NO_NEWS], TYPED)
    else:
        desk.add_documents([NO_NEWS | {"collection": TYPED}])
    found = {
        "status": desk.status()["collections"].get("club news"),
        "list": document_page(desk, DocumentFilter(collection=TYPED)).total,
        "search": search_page(desk, Wanted("chess", TYPED)).hits.total,
        "claims": argument_tree(desk, WantedClaims("chess club", TYPED)).documents,
        "what is new": what_is_new(desk, Interest(collection=TYPED, until="2026")).documents,
    }
    assert found == dict.fromkeys(found, 1)
    assert documents_to_cite(desk, None, TYPED, None) == [1]
    assert add_topic(desk, "Chess", collections=[TYPED]).collections == ("club news",)


def test_what_a_file_calls_literature_in_capitals_is_not_read_for_outbreaks(desk):
    desk.add_documents([THREE[0] | {"collection": "Literature"}])
    assert (desk.status()["collections"], desk.events()) == ({"literature": 1}, [])
