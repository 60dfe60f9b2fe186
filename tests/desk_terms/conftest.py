import shutil
from copy import copy

import pytest

from epidesk import Desk
from epidesk.desk.demo import open_demo


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    return open_demo(tmp_path_factory.mktemp("terms")).folder


@pytest.fixture
def desk(tmp_path, demo_folder):
    """A copy of the demo, with its list made."""
    return Desk(shutil.copytree(demo_folder, tmp_path / "desk"), actor="ana")


@pytest.fixture
def colleague(desk):
    other = copy(desk)
    other.actor = "ben"
    return other


@pytest.fixture
def key_of(desk):
    """The first document of a collection whose title holds some words."""

    def find(collection, words):
        query = "SELECT key FROM documents WHERE collection = ? AND title LIKE ? ORDER BY key"
        with desk.reading() as db:
            return db.execute(query, (collection, f"%{words}%")).fetchone()[0]

    return find
