"""The manual's pages, as a Markdown parser reads them."""

import re
import shlex
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
README = ROOT / "README.md"
# At the start of a line, or installed under a path as in a crontab or a service's unit.
_COMMAND = re.compile(r"(?:^(?:\$ )?|/bin/)epidesk( .*)?$", re.MULTILINE)


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def blocks(page, *languages):
    return [t.content for t in tokens(page) if t.type == "fence" and t.info in languages]


def inline(page, kind):
    return [child for t in tokens(page) for child in t.children or () if child.type == kind]


def commands(page, *languages):
    """The arguments of each `epidesk` line in these blocks."""
    text = "".join(blocks(page, *languages)).replace("\\\n", " ")
    return [shlex.split(re.split(" [|>] ", line)[0], True) for line in _COMMAND.findall(text)]


def links(page):
    return [token.attrs["href"] for token in inline(page, "link_open")] + [
        token.attrs["src"] for token in inline(page, "image")
    ]


def anchors(page):
    """As GitHub names them."""
    titles = [text.content for tag, text in pairwise(tokens(page)) if tag.type == "heading_open"]
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def name(page):
    return page.name
