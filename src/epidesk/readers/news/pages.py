"""Web pages: the article without the site around it.

trafilatura finds the article. Its text is then taken from the page itself, since trafilatura's
own drops empty cells and repeats or reorders short passages.
"""

import re
import warnings
from collections import Counter
from urllib.parse import urlsplit

from epidesk.document import Document
from epidesk.errors import EpiDeskError
from epidesk.readers import html_tags, limits
from epidesk.readers.ids import make_id
from epidesk.readers.incoming import Incoming, Results
from epidesk.readers.markup import Block, Element, blocks_of, joined, parse_html
from epidesk.readers.news import promed, who
from epidesk.readers.news.page_dates import publication_date
from epidesk.readers.typography import squeezed
from epidesk.urls import is_web_url

with warnings.catch_warnings():
    # Its downloader, which is never used, asks for a SOCKS library.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")
_OWN_ADDRESS = (
    "//link[@rel='canonical']/@href",
    "//meta[@property='og:url']/@content",
    "//meta[@name='DC.identifier']/@content",
)


def read(incoming: Incoming) -> Results:
    html = incoming.text(limits.RECORD_BYTES)
    root = parse_html(html)
    limits.check_page_elements(sum(1 for _ in root.iter()))
    blocks = blocks_of(root)
    url = incoming.url or _own_address(root, html)
    whole = joined(blocks)
    if promed.is_post(whole):
        yield from promed.split_if_post(Document(make_id(url, whole), text=whole, url=url))
        return
    about = trafilatura.extract_metadata(html, extensive=False)
    title = _title(squeezed(about.title or ""), blocks, root)
    article = _article(blocks, html)
    text = joined([block for block in article if block.text != title] or article)
    if not text:
        raise EpiDeskError("the page has no text; if a script fills it, print it to PDF")
    report = who.url_name(url or "")
    source = who.SOURCE if report else about.sitename
    yield Document(
        id=report or make_id(url, title, text),
        title=title,
        text=text,
        published=publication_date(root, blocks, article, title, url),
        url=url,
        metadata={"format": "html"} | ({"source": source} if source else {}),
    )


def _title(found: str, blocks: list[Block], root: Element) -> str:
    """A heading that the window's title repeats is the title without its site or section."""
    window = squeezed(root.findtext(".//title") or "")
    headings = [block.text for block in blocks if block.element.tag in ("h1", "h2", "h3")]
    inner = [text for text in headings if text in found and text in window]
    longest = max(inner, key=len, default="")
    return longest if found not in headings and len(longest) > 0.6 * len(found) else found


def _own_address(root: Element, html: str) -> str | None:
    stated = [str(found).strip() for path in _OWN_ADDRESS for found in root.xpath(path)]
    for address in stated + _SAVED_FROM.findall(html[:2000]):
        if address.startswith("/entity/csr/don/"):  # WHO's old site states only a path
            return "https://www.who.int" + address.removeprefix("/entity").removesuffix(
                "index.html"
            )
        # Some sites name their home page on every page, which would give all one id.
        if is_web_url(address) and (urlsplit(address).path.strip("/") or urlsplit(address).query):
            return address
    return None


def _article(blocks: list[Block], html: str) -> list[Block]:
    extracted = trafilatura.extract(html, include_comments=False) or ""
    keys = {_key(line) for line in extracted.split("\n")} - {""}
    found = [
        _key(block.text) in keys or _key(block.text.split("\n")[0]) in keys for block in blocks
    ]
    prose = [n for n, block in enumerate(blocks) if found[n] and block.is_prose]
    if not prose:
        return [block for block in blocks if not _is_navigation(block)]
    body = set(_container([blocks[n] for n in prose]).iter())
    parents = {blocks[n].element.getparent() for n in prose}

    def belongs(number: int, block: Block) -> bool:
        if block.element not in body:  # a lead paragraph may stand apart
            return found[number] and block.is_prose and not _is_navigation(block)
        if _is_navigation(block):
            return False
        is_amid = prose[0] < number < prose[-1]
        is_sibling = block.element.getparent() in parents and block.element.tag != "div"
        is_heading = block.element.tag in html_tags.HEADINGS and any(found[number + 1 : number + 2])
        is_table = block.element.tag == "table"
        return found[number] or is_table or (is_amid and (is_sibling or is_heading))

    return [block for number, block in enumerate(blocks) if belongs(number, block)]


def _key(text: str) -> str:
    """Its first letters, which trafilatura's layout leaves as they are."""
    return "".join(filter(str.isalpha, text[:200]))[:40]


def _container(prose: list[Block]) -> Element:
    """The innermost element around nearly all of the prose."""
    sizes: Counter[Element] = Counter()
    for block in prose:
        own = [block.element] if block.element.tag in ("div", "td", "body") else []
        sizes.update(dict.fromkeys([*own, *block.element.iterancestors()], len(block.text)))
    enough = 0.9 * sum(len(block.text) for block in prose)
    large = [element for element, size in sizes.items() if size >= enough] or [prose[0].element]
    return max(large, key=lambda element: sum(1 for _ in element.iterancestors()))


def _is_navigation(block: Block) -> bool:
    if (
        block.linked_characters > 0.7 * len(block.text)
        and block.element.tag not in html_tags.HEADINGS
    ):
        return True
    around = (block.element, *block.element.iterancestors("nav", "footer"))
    return any(element.tag in ("nav", "footer") for element in around)
