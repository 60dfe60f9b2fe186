import gzip

import pytest

from epidesk.errors import EpiDeskError
from epidesk.sources.mesh import download_mesh
from loopback import Reply, Server

DESCRIPTORS = gzip.compress(b"<DescriptorRecordSet/>")
CONCEPTS = gzip.compress(b"<SupplementalRecordSet/>")


@pytest.fixture
def server():
    # Some servers call a .gz file's own packing a content encoding.
    concepts = Reply(CONCEPTS, headers={"Content-Encoding": "gzip"})
    with Server({"/desc2026.gz": Reply(DESCRIPTORS), "/supp2026.gz": concepts}) as server:
        yield server


def test_saves_both_files_after_a_broken_first_try(server, tmp_path):
    server.fail_next(Reply(DESCRIPTORS[:9], headers={"Content-Length": len(DESCRIPTORS)}))
    steps = []
    folder = tmp_path / "mesh"
    paths = download_mesh(server.client(), 2026, folder, server.url, lambda *s: steps.append(s))
    assert [path.read_bytes() for path in paths] == [DESCRIPTORS, CONCEPTS]
    assert sorted(folder.iterdir()) == paths
    assert steps[-1] == ("MeSH supplementary concepts", len(CONCEPTS), len(CONCEPTS))


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(status=404), "MeSH 2026 is not there"),
        (Reply("<h1>Moved</h1>"), "not a whole gzip file"),
        (Reply(), "not a whole gzip file"),
        (Reply(iter([DESCRIPTORS[:-5]])), "not a whole gzip file"),
        (Reply(headers={"Content-Length": 10**10}), "limit of 500 MB"),
    ],
)
def test_a_failed_download_leaves_the_earlier_file(server, tmp_path, reply, cause):
    earlier = tmp_path / "desc2026.gz"
    earlier.write_bytes(b"earlier")
    server.routes["/desc2026.gz"] = reply
    with pytest.raises(EpiDeskError, match=cause):
        download_mesh(server.client(), 2026, tmp_path, server.url)
    assert (list(tmp_path.iterdir()), earlier.read_bytes()) == ([earlier], b"earlier")


def test_a_folder_that_cannot_be_made_is_named(server, tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(EpiDeskError, match=r"taken.*could not be saved"):
        download_mesh(server.client(), 2026, tmp_path / "taken", server.url)
