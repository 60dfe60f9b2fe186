import pytest
from hypothesis import given
from hypothesis import strategies as st

from epidesk.urls import is_front_page, is_web_url, normalise_url

ITEM = "https://www.who.int/emergencies/disease-outbreak-news/item/"

# Each row lists addresses of one page; no two rows are the same page.
PAGES = [
    [
        "https://example.org/news/a",
        "http://WWW.Example.ORG:80/news/a/",
        " <https://example.org./news/%61#top> ",
        "https://example.org/news/a?utm_source=mail&fbclid=1",
        "www.example.org/news/a",
        "example.org/news/a",
    ],
    ["https://example.org/news/A"],
    ["https://example.org/news%2Fa", "https://example.org/news%2fa"],
    ["https://example.org:8443/news/a"],
    ["https://example.org/news/a?ua=1"],
    ["https://example.org/choléra au", "https://example.org/chol%C3%A9ra%20au"],
    ["https://example.org/?id=1&p=2", "https://example.org?p=2&id=1&"],
    ["https://example.org/?id=1&id=2"],
    ["https://example.org/?id=2&id=1"],
    ["https://example.org/#/report/1"],
    ["https://example.org/#/report/2"],
    ["http://[::1]:81/a"],
    ["http://[::1:81]/a"],
    [
        "http://www.who.int/csr/don/02-May-2018-fever-ruritania/en/",
        "http://who.int/entity/csr/don/02-may-2018-fever-ruritania/en/index.html",
        ITEM + "02-may-2018-fever-ruritania-en",
        ITEM + "02-may-2018-fever-ruritania?ua=1",
    ],
    ["http://www.who.int/csr/don/02-may-2018-fever-ruritania/fr/"],
    [ITEM + "2024-DON540", ITEM + "2024-don540/"],
    [ITEM + "polio-(WPV1)", ITEM + "polio-%28WPV1%29"],
    ["http://apps.who.int/iris/a.pdf?ua=1", "http://apps.who.int/iris/a.pdf>"],
    [
        "http://apps.who.int/iris/bitstream/10665/111/1/week9.pdf",
        "http://apps.who.int/iris/bitstream/handle/10665/111/week9.pdf?sequence=1",
        "https://apps.who.int/iris/bitstream/handle/10665/111/week9.pdf;jsessionid=A1?ua=1",
        "https://iris.who.int/bitstream/handle/10665/111/week9.pdf",
    ],
    ["https://iris.who.int/bitstream/handle/10665/112/week9.pdf"],
    [
        "http://www.promedmail.org/post/5770330",
        "http://promedmail.org/post/20180426.5770330",
        "http://promedmail.org/post/201804265770330",
        "http://www.promedmail.org/direct.php?id=20180426.5770330",
        "https://promedmail.org/promed-post/?id=&id=5770330",
        "https://promedmail.org/promed-post?id=5770330",
    ],
    ["https://promedmail.org/promed-post?place=5770330,98"],
    ["http://www.promedmail.org/direct.php?id=20030210.0357"],
    ["http://www.promedmail.org/direct.php?id=20040129.0357"],
    ["http://www.promedmail.org/", "www.promedmail.org"],
    ["report.pdf"],
]


@pytest.mark.parametrize("addresses", PAGES, ids=lambda addresses: addresses[0])
def test_addresses_of_one_page_share_a_key(addresses):
    assert len({normalise_url(address) for address in addresses}) == 1


def test_different_pages_have_different_keys():
    assert len({normalise_url(addresses[0]) for addresses in PAGES}) == len(PAGES)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "example.org",
        "http://",
        "ftp://example.org/a",
        "javascript:alert(1)",
        "http://[::1",
        "http://example.org:port/",
        "http://example.org is down",
        "http://example.org/a\nb",
    ],
)
def test_other_texts_are_not_web_urls(text):
    assert not is_web_url(text)


def test_a_front_page_has_no_path_and_no_query_but_for_tracking():
    assert is_front_page("http://example.org/?utm_source=mail#top")
    assert not is_front_page("http://example.org/?id=1")
    assert not is_front_page("http://example.org/news")


def test_web_urls():
    assert is_web_url(" HTTPS://example.org/a b\n")
    assert is_web_url("http://[::1]:8000")


@given(st.sampled_from(["", "http://", "www.", "https://example.org/", ITEM]), st.text())
def test_any_text_has_a_key_that_is_a_web_url_only_if_it_looks_like_one(start, rest):
    key = normalise_url(start + rest)
    assert is_web_url(key) or key in start + rest
