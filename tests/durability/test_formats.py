"""Every release leaves a desk in releases/, which all later ones must open whole."""

import json

import pytest

from durability.formats import RELEASES, migration_digests, read_back, signed_in
from durability.holdings import damage
from epidesk import Desk
from epidesk.desk.backups import restore

each_release = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda r: r.name)


@each_release
def test_all_that_people_stored_is_there_after_an_upgrade(release, tmp_path):
    restore(release / "desk.zip", tmp_path / "desk")
    desk = Desk(tmp_path / "desk")
    assert desk.allowed_hosts == ("intranet.example.org",)
    desk.reanalyse()
    with signed_in(desk) as client:
        for path, names, rows in json.loads((release / "expected.json").read_text("utf-8")):
            found = read_back(client, path, names)
            assert rows and [row for row in rows if row not in found] == [], path
        client.ok("POST /api/decisions/1/undo")
    assert damage(desk) == []


@each_release
def test_released_migrations_never_change(release):
    released = list(json.loads((release / "migrations.json").read_text()).items())
    assert list(migration_digests().items())[: len(released)] == released, "add a new one instead"
