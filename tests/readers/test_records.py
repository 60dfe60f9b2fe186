"""JSON, CSV and Excel."""

import csv
import io
import json
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from readers.making import SAMPLES, changed, one, read, refusal, workbook

from epidesk.errors import EpiDeskError
from epidesk.readers.tables import read_tables

ROWS = list(csv.reader(io.StringIO(SAMPLES["reports.csv"])))
NOTES = [["Sent by the field office"], ["Do not edit"]]


def separated(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()


def lines(*records):
    return "\n".join(map(json.dumps, records))


@pytest.mark.parametrize("name", ["reports.csv", "reports.jsonl"])
def test_ids_stay_as_given_and_other_keys_are_metadata(name):
    reports = read(name)
    assert [report.id for report in reports] == ["007", "b-2", "c-3"]
    assert [report.published for report in reports] == ["2024-03-14", "2024-04-03", "2024-05-21"]
    assert reports[0].url == "https://news.example/measles"
    assert reports[0].metadata["country"] == "NA"


SAVED_TABLES = {
    "semicolons.csv": separated(ROWS, ";"),
    "tabs.txt": separated(ROWS, "\t"),
    "hint.csv": "sep=;\n" + separated(ROWS, ";"),
    "title.csv": separated([*NOTES, [], *ROWS], ";"),
    "gaps.csv": separated([ROWS[0], [], ROWS[1], [""] * 7, *ROWS[2:]]),
    "spaces.csv": SAMPLES["reports.csv"].replace(',"', ', "').replace(",NA", ", NA "),
    "capitals.csv": changed("reports.csv", "id,title,text,published", "ID,Title,TEXT,Published"),
    "day-first.csv": changed("reports.csv", "2024-04-03", "03/04/2024").replace(
        "2024-05-21", "21/05/2024"
    ),
    "month-first.csv": changed("reports.csv", "2024-04-03", "4/3/24").replace(
        "2024-05-21", "5/21/24"
    ),
    "plain.xlsx": workbook(ROWS),
    "offset.xlsx": workbook([*NOTES, *(["", *row] for row in ROWS)]),
    "cover.xlsx": workbook(NOTES, ROWS),
}


@pytest.mark.parametrize("name", SAVED_TABLES)
def test_a_table_as_people_save_it(name):
    assert read(name, SAVED_TABLES[name]) == read("reports.csv")


def test_excels_own_numbers_and_dates():
    report = one("a.xlsx", workbook([["id", "text", "date"], [7, "Six.", datetime(2024, 4, 3)]]))
    assert (report.id, report.published) == ("7", "2024-04-03")


def test_punctuation_in_a_single_column_is_no_separator():
    texts = ["Six cases; one death.", "No news.", "Nine cases."]
    assert [report.text for report in read("a.csv", "\n".join(["text", *texts]))] == texts


def test_a_long_sheet_without_a_header_is_named():
    *reports, problem = read("a.xlsx", workbook(ROWS, [["Aval", n] for n in range(20)]))
    assert len(reports) == 3
    assert problem.record == "sheet 2"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("town,cases\nAval,2", 'no column is headed "title" or "text"'),
        ("title,text\n", "a header but no rows"),
        ('title,text\nA,"never closed\nB,b', "row 2 opens a quotation mark"),
        ("title,text\nA,six, seven", "row 2: it has more cells than the header"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(content, cause):
    assert cause in refusal("a.csv", content)


def test_read_tables_names_the_file():
    with pytest.raises(EpiDeskError, match=r"a\.csv: .*neither"):
        read_tables("a.csv", b"\0\1\2")


def test_a_date_that_nothing_settles_is_named_and_the_text_is_kept():
    problem, report = read("a.csv", "text,date\nSix cases.,03/04/2018")
    assert problem.record == "row 2"
    assert "may be 2018-04-03 or 2018-03-04" in problem.cause
    assert (report.text, report.published) == ("Six cases.", None)


def test_a_later_line_settles_the_order_of_dates():
    records = [{"text": "Six.", "Date": date} for date in ("03/04/2018", "25/04/2018")]
    assert read("a.jsonl", lines(*records))[0].published == "2018-04-03"


@pytest.mark.parametrize("bad", ['{"text": "cut', "[1, 2", "7", '{"id": "a"}', '{"text": ["a"]}'])
@pytest.mark.parametrize("place", [0, 1])
def test_a_bad_line_is_named_and_the_rest_is_read(bad, place):
    content = SAMPLES["reports.jsonl"].split("\n")
    content.insert(place, bad)
    results = read("a.jsonl", "\n".join(content))
    assert results.pop(place).record == f"line {place + 1}"
    assert results == read("reports.jsonl")


@pytest.mark.parametrize("wrap", [lambda all_: all_, lambda all_: {"articles": all_}])
@pytest.mark.parametrize("indent", [None, 2])
def test_json_reads_as_json_lines_do(wrap, indent):
    records = [json.loads(line) for line in SAMPLES["reports.jsonl"].splitlines()]
    assert read("a.json", json.dumps(wrap(records), indent=indent)) == read("reports.jsonl")


WORDS = st.text(min_size=1).filter(str.strip)


@given(WORDS, st.text(), WORDS)
def test_json_keeps_every_character_as_offsets_point_into_it(id_, title, text):
    report = one("a.jsonl", lines({"id": id_, "title": title, "text": text}))
    assert (report.id, report.title, report.text) == (id_, title, text)


@given(
    st.lists(st.lists(st.text('ab é,;\t"\n').map(str.strip), min_size=3, max_size=3), max_size=5),
    st.sampled_from(",;\t"),
)
def test_any_cells_come_back_from_a_csv_file(rows, separator):
    table = [["id", "title", "text"], *rows]
    assert read_tables("a.csv", separated(table, separator).encode()) == [table]
