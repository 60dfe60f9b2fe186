"""One HTML file that needs nothing else, so it can be mailed."""

from markupsafe import Markup

from epidesk.charts.svg import to_svg
from epidesk.writers.papers import Block, Paper, Paragraph

_PAGE = Markup("""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ max-width: 46em; margin: 2em auto; padding: 0 1em; font: 15px/1.45 system-ui, sans-serif }}
body {{ color: #1c262c; background: #fff; overflow-wrap: anywhere }}
h2 {{ margin: 1.6em 0 0; border-bottom: 1px solid #dde2e6; color: #17657a }}
h3 {{ margin: 1.2em 0 0 }}
p {{ margin: .35em 0; white-space: pre-line }}
.small {{ color: #586770; font-size: 12px }}
svg {{ display: block; width: 100%; margin: .6em 0 }}
</style>
</head>
<body><main>
<h1>{title}</h1>
{blocks}
</main></body>
</html>
""")
_TAGS = {"section": "h2", "item": "h3"}


def render(paper: Paper) -> bytes:
    blocks = Markup("\n").join(map(_block, paper.blocks))
    return _PAGE.format(title=paper.title, blocks=blocks).encode(errors="replace")


def _block(block: Block) -> Markup:
    if not isinstance(block, Paragraph):
        return to_svg(block)
    link = (
        Markup(' <a href="{0}" rel="noreferrer">{0}</a>').format(block.link) if block.link else ""
    )
    tag = _TAGS.get(block.style, "p")
    return Markup('<{0} class="{1}" dir="auto">{2}{3}</{0}>').format(
        tag, block.style, block.text, link
    )
