"""The manual's links lead somewhere, and its references are current."""

import re
import runpy
from urllib.parse import unquote, urlsplit

import pytest
from docs.pages import MANUAL, README, ROOT, anchors, links, name


def local_links(page):
    for link in map(urlsplit, links(page)):
        if not link.scheme:
            yield (page.parent / unquote(link.path)).resolve() if link.path else page, link.fragment


@pytest.mark.parametrize("page", [README, *MANUAL], ids=name)
def test_links_resolve(page):
    for target, anchor in local_links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target.name}#{anchor}"


def test_every_page_can_be_reached_from_the_readme():
    reached = [README]
    for page in reached:
        reached += {target for target, _ in local_links(page) if target in MANUAL} - {*reached}
    assert [page.name for page in MANUAL if page not in reached] == []


def test_pages_that_the_code_names_exist():
    folders = [ROOT / folder for folder in ("src", "scripts", "benchmarks")]
    paths = [p for f in folders for p in f.rglob("*") if p.suffix in (".py", ".txt", ".html")]
    named = {page for p in paths for page in re.findall(r"\bdocs/\S+\.md", p.read_text("utf-8"))}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_references_are_current():
    for page, text in runpy.run_path(ROOT / "scripts/write_reference.py")["references"]().items():
        assert page.read_text("utf-8") == text, "Run: python scripts/write_reference.py"
