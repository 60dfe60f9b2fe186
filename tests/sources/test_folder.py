import json
import os

import pytest

from epidesk.sources import HttpClient, folder


@pytest.fixture
def watch(collector, tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "SECONDS_TO_SETTLE", 0)
    return collector("folder", None, HttpClient(), path=str(tmp_path))


def test_each_file_is_read_once_and_a_bad_one_is_named_once(watch, tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "a.txt").write_text("Cholera in Haiti")
    (tmp_path / os.fsdecode(b"caf\xe9.txt")).write_text("Measles in Chad")
    (tmp_path / "b.pdf").write_bytes(b"%PDF-1.4 cut")
    (tmp_path / "c.txt.part").write_text("Still downloading")
    assert len(watch.fetch()) == 2
    assert ["b.pdf" in problem for problem in watch.problems] == [True]
    assert watch.fetch() == watch.problems == []


def test_a_file_that_is_growing_waits(watch, tmp_path, monkeypatch):
    (file := tmp_path / "a.txt").write_text("Cholera")
    with monkeypatch.context() as during:
        during.setattr(folder.time, "sleep", lambda _: file.write_text("Cholera: 41 cases"))
        assert watch.fetch() == []
    assert "41 cases" in watch.fetch()[0].text


def test_a_file_whose_writer_paused_is_read_again_as_the_same_document(watch, tmp_path):
    (file := tmp_path / "a.txt").write_text("Cholera in Haiti\n\nThere are")
    (half,) = watch.fetch()
    file.write_text("Cholera in Haiti\n\nThere are 41 cases.")
    (whole,) = watch.fetch()
    assert whole.id == half.id
    assert "41 cases" in whole.text


def test_a_long_file_that_is_interrupted_is_read_again(watch, tmp_path):
    lines = (json.dumps({"id": str(number), "text": "Words"}) for number in range(450))
    (tmp_path / "many.jsonl").write_text("\n".join(lines))
    assert [len(watch.fetch(stop_at=1)), len(watch.fetch())] == [200, 450]


def test_the_desk_and_what_lies_outside_are_never_read(watch, tmp_path):
    watched = tmp_path / "watched"
    (desk := watched / "desk").mkdir(parents=True)
    targets = [desk / "notes.txt", tmp_path / "outside.txt", watched / ".hidden.txt"]
    for number, target in enumerate(targets):
        target.write_text("Private words")
        (watched / f"link{number}.txt").symlink_to(target)
    (watched / "up").symlink_to(tmp_path)
    watch.settings, watch.private = {"path": str(watched)}, {"desk": str(desk)}
    assert watch.fetch() == watch.problems == []
    watch.settings = {"path": str(desk)}
    assert watch.fetch() == []
    assert "the desk's own" in watch.problems[0]


def test_a_folder_that_has_gone_is_a_failure(watch, tmp_path):
    watch.settings = {"path": str(tmp_path / "unmounted")}
    watch.fetch()
    assert "there is no folder" in watch.problems[0]
