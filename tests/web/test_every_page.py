"""Each kind of page on the demo desk, at a laptop's and a phone's width, in light and dark."""

import re
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from epidesk.desk.briefings.drafts import create_draft
from epidesk.desk.briefings.periods import Period
from epidesk.desk.demo import open_demo
from support.browsing import open_page
from support.serving import serving


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    desk = open_demo(tmp_path_factory.mktemp("demo"))
    create_draft(desk, Period("2026-12-20", "2026-12-31"))
    with serving(desk, demo=True) as site:
        yield site


def kinds_of_page(page):
    """Follows links from the first page, and stops once at each kind of address."""
    waiting, kinds = ["/"], {"/"}
    while waiting:
        address = waiting.pop(0)
        assert page.goto(address).ok, address
        yield address
        for link in page.eval_on_selector_all(
            "a[href^='/']", "all => all.map(a => a.getAttribute('href'))"
        ):
            kind = re.sub(r"\d+", "1", urlsplit(link).path)
            if kind not in kinds and not kind.startswith("/api/"):
                kinds.add(kind)
                waiting.append(link)


@pytest.mark.parametrize(("width", "scheme"), [(1366, "light"), (390, "dark")])
def test_no_dead_link_no_overflow_and_no_serious_barrier(browser, demo, width, scheme):
    faults, visited = [], []
    with open_page(browser, demo, width) as page:
        page.emulate_media(color_scheme=scheme)
        page.goto(demo.sign_in_link)
        for address in kinds_of_page(page):
            visited.append(address)
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                faults.append((address, "wider than the window"))
            faults += [
                (address, found["id"], found["nodes"][0]["html"][:150])
                for found in Axe().run(page).response["violations"]
                if found["impact"] in ("serious", "critical")
            ]
    assert len(visited) > 20
    assert not faults, "\n".join(map(str, faults))
