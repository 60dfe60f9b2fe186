import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from readers.making import workbook

from epidesk import EpiDeskError
from epidesk.readers.termlists import read_terms, split_terms

TERMS = ["brib*", "kick back", "café", "-football"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "brib*\nkick back\ncafé\n-football\n"),
        ("a.txt", "# Gifts, and so on\r\n\r\n brib* \r\nkick  back\r\ncafé\r\nCAFÉ\r\n-football"),
        ("a.txt", 'brib*, "kick back"; café\t-"football"'),
        ("a.txt", "1. brib*\n2) kick back\n• café\n* -football"),
        ("a.txt", "- brib*\n- kick back\n- café\n- -football"),
        ("a.txt", "Terms:\n- brib*\n- kick back\n- café\n- -football"),
        ("a.txt", 'brib* OR "kick back" OR café\n-football'),
        ("a.txt", '(brib* OR "kick back" OR café) NOT football'),
        ("a.txt", "Include:\nbrib*\nkick back\ncafé\n\nExclude:\nfootball"),
        ("a.csv", "brib*\nkick back\ncafé\n-football\n"),
        ("a.csv", "Compliance list\nTerm\nbrib*\nkick back\ncafé\n-football\n"),
        ("a.csv", "brib*,kick back,café,-football\n"),
        ("a.csv", "Term,Note\nbrib*,any form\nkick back,\ncafé,x\n-football,sport\n"),
        ("a.CSV", "Our list;\n;\nKEYWORDS;Exclude\nbrib*;football\nkick back;\n;\ncafé;\n"),
        ("a.csv", "term,type\nbrib*,include\nkick back,\ncafé,Include\nfootball,exclude\n"),
        ("a.csv", "term,exclude\nbrib*,no\nkick back,\ncafé,FALSE\nfootball,yes\n"),
        ("a.txt", "Term\tNote\nbrib*\tone, two\nkick back\t\ncafé\tx\n-football\t\n"),
        ("a.txt", "No\tTerm\n1\tbrib*\n\tkick back\n3\tcafé\n4\t-football\n"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_lists_as_people_type_them(name, text, encoding):
    assert read_terms(name, text.encode(encoding)) == TERMS


def test_a_workbook():
    rows = [["Compliance list"], [], ["No.", "Search terms"], *enumerate([*TERMS, 911])]
    assert read_terms("list.xlsx", workbook(rows)) == [*TERMS, "911"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,3-butadiene, benzene", ["1,3-butadiene", "benzene"]),
        ('"pay, then play"', ["pay then play"]),
        ("gift\nword\nphrase\nbribe", ["gift", "word", "phrase", "bribe"]),
        ("exclude\nterms\nharm", ["exclude", "terms", "harm"]),
        ("gift, word, NOT shop, bribe", ["gift", "word", "NOT shop", "bribe"]),
        (
            'cholera[tiab] OR "Vibrio cholerae"[Mesh] NOT (hog OR fowl)',
            ["cholera", "Vibrio cholerae", "-hog", "-fowl"],
        ),
        ("add or remove\nnot responsible", ["add or remove", "not responsible"]),
        ("DO NOT RESUSCITATE", ["DO NOT RESUSCITATE"]),
        ("bribe\nNOT football", ["bribe", "NOT football"]),
        ("keyword", ["keyword"]),
        ("query\ngift", ["query", "gift"]),
        ("Gift\nTerms\nBribe", ["Gift", "Terms", "Bribe"]),
        ("Terms\nbribe", ["bribe"]),
        ("Term\tExclude\tNote", []),
        ("```text\nbribe\n```", ["bribe"]),
        ("\n \n# nothing\n", []),
    ],
)
def test_typed_text(text, expected):
    assert split_terms(text) == expected


def test_a_query_with_and_is_refused():
    with pytest.raises(EpiDeskError, match=r"a\.txt: .*AND"):
        read_terms("a.txt", b"(cholera OR typhoid) AND water")


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", b"PK\x03\x04 cut short"])
def test_a_file_of_another_kind_is_named(data):
    with pytest.raises(EpiDeskError, match=r"list\.txt"):
        read_terms("list.txt", data)


WORDS = st.text("bcdxyzé*", min_size=2, max_size=6).filter(lambda word: word[0] != "*")
LISTS = st.lists(st.lists(WORDS, min_size=1, max_size=3).map(" ".join), min_size=1, unique=True)


@given(LISTS, st.sampled_from(["\n", "\r\n", ", ", ";", "\n\n"]))
def test_terms_come_back_from_text(terms, separator):
    assert read_terms("a.txt", separator.join(terms).encode()) == terms


@given(LISTS, st.sampled_from(",;\t"))
def test_terms_come_back_from_a_table(terms, separator):
    file = io.StringIO()
    rows = [["Note", "Term"], *(["a, b; c", term] for term in terms)]
    csv.writer(file, delimiter=separator).writerows(rows)
    assert read_terms("a.csv", file.getvalue().encode()) == terms


@given(
    st.binary(max_size=80) | st.text(max_size=80).map(str.encode), st.sampled_from(["a", "a.csv"])
)
def test_any_file_gives_terms_or_a_message(data, name):
    try:
        terms = read_terms(name, data)
    except EpiDeskError as error:
        assert name in str(error)
    else:
        assert all(term == term.strip() != "" for term in terms)
