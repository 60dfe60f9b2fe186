import stat
import subprocess
from zipfile import ZipFile

import pytest

from epidesk import Desk
from epidesk.desk.backups import back_up, restore
from epidesk.desk.collecting.fetching import remove_source
from epidesk.desk.locks import any_held
from epidesk.errors import EpiDeskError
from support.commands import command
from support.reports import THREE
from support.serving import eventually


@pytest.fixture
def saved(desk, tmp_path):
    desk.add_documents(THREE)
    desk.correct(1, cases=7)
    (desk.folder / "settings.toml").write_text('allowed_hosts = ["wiki.example.org"]')
    back_up(desk, tmp_path / "desk.zip")
    return tmp_path / "desk.zip"


def test_everything_comes_back(desk, saved, tmp_path, cli):
    cli("--desk", tmp_path / "new", "restore", saved)
    again = Desk(tmp_path / "new", actor="ana")
    assert again.events() == desk.events() and again.status()["decisions"] == 1
    assert again.allowed_hosts == ("wiki.example.org",)
    assert [hit["id"] for hit in again.search("measles")] == ["nigeria"]
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600


def test_a_backup_amid_a_write_holds_what_was_committed(desk, saved, tmp_path):
    with desk.writing() as db:
        db.execute("UPDATE events SET state = 'gone'")
        back_up(desk, saved)
    restore(saved, tmp_path / "new")
    assert len(Desk(tmp_path / "new").events()) == 3


def test_a_desk_is_replaced_only_on_request_and_then_kept(desk, saved):
    desk.correct(1, cases=8)
    with pytest.raises(EpiDeskError, match="--replace"):
        restore(saved, desk.folder)
    aside = restore(saved, desk.folder, replace=True)
    cases = [Desk(folder).events(country="HT")[0]["cases"] for folder in (desk.folder, aside)]
    assert cases == [7, 8]


def test_a_damaged_backup_changes_nothing(desk, saved, tmp_path):
    whole = saved.read_bytes()
    with ZipFile(tmp_path / "hollow.zip", "w") as archive:
        archive.writestr("desk.sqlite", "no database " * 99)
    hollow = (tmp_path / "hollow.zip").read_bytes()
    for damaged in (whole[:2000], whole[:500] + bytes(500) + whole[1000:], hollow):
        saved.write_bytes(damaged)
        with pytest.raises(EpiDeskError, match=r"desk\.zip"):
            restore(saved, desk.folder, replace=True)
    assert len(desk.events()) == 3


def test_backup_overwrites_nothing_but_a_backup(desk, saved, tmp_path, cli):
    with pytest.raises(EpiDeskError, match="not an earlier backup"):
        back_up(desk, desk.folder / "desk.sqlite")
    assert "no desk" in cli("--desk", tmp_path / "typo", "backup", saved, status=1).err


def test_a_damaged_desk_does_not_replace_the_last_good_backup(desk, saved):
    good = saved.read_bytes()
    with desk.reading() as db:
        [[page]] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'versions'")
        [[size]] = db.execute("PRAGMA page_size")
    with (desk.folder / "desk.sqlite").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    with pytest.raises(EpiDeskError, match=r"desk\.zip was not written: .* damaged"):
        back_up(desk, saved)
    assert saved.read_bytes() == good
    restore(saved, desk.folder, replace=True)
    assert len(desk.events()) == 3


def test_a_desk_that_is_being_served_is_not_replaced(desk, saved):
    remove_source(desk, 1)
    with subprocess.Popen(
        command("serve", "--no-browser", "--port", 0), stderr=subprocess.DEVNULL
    ) as server:
        try:
            eventually(lambda: any_held(desk.folder) or server.poll() is not None)
            with pytest.raises(EpiDeskError, match="in use"):
                restore(saved, desk.folder, replace=True)
        finally:
            server.kill()
    assert restore(saved, desk.folder, replace=True)
