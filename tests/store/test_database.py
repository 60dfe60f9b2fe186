import sqlite3
from contextlib import closing

import pytest

from epidesk import Desk
from epidesk.errors import EpiDeskError
from support.reports import THREE


def test_a_desk_from_a_newer_release_is_refused_untouched(desk):
    path = desk.folder / "desk.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(EpiDeskError, match="newer EpiDesk"):
        Desk(desk.folder)
    assert path.read_bytes() == before


def test_another_programs_file_is_refused(tmp_path):
    (tmp_path / "desk.sqlite").write_text("a shopping list\n" * 100)
    with pytest.raises(EpiDeskError, match="not an EpiDesk database"):
        Desk(tmp_path)


@pytest.mark.parametrize(
    "statement",
    ["DELETE FROM decisions", "UPDATE decisions SET actor = ''", "UPDATE versions SET text = ''"],
)
def test_decisions_and_versions_cannot_change(desk, statement):
    desk.add_documents(THREE[:1])
    desk.correct(1, cases=1)
    with pytest.raises(sqlite3.IntegrityError), desk.writing() as db:
        db.execute(statement)


def test_a_failed_transaction_leaves_nothing(desk):
    with pytest.raises(KeyError), desk.writing() as db:
        db.execute("DELETE FROM sources")
        raise KeyError
    with desk.reading() as db:
        assert db.execute("SELECT count(*) FROM sources").fetchone()[0] == 1
