"""A fictional news site with a feed. It honours If-None-Match."""

import io
import zlib
from xml.sax.saxutils import escape

from loopback.server import Reply, Server

_BACKGROUND = (
    "Health teams are visiting the affected districts, and laboratories in the capital are "
    "testing samples from each of them. The ministry asked people to boil their drinking water."
)


def article(cases, more=""):
    lead = f"A total of {cases} cases of cholera have been reported in Haiti since it began."
    rest = "".join(f"<p>Part {number}. {_BACKGROUND}</p>" for number in range(4))
    return page(f"<p>{lead}</p>{rest}{more}")


def page(content):
    return (
        "<html><head><title>Fictional news</title></head><body>"
        '<nav><a href="/privacy.pdf">Privacy</a></nav>'
        f"<main><article>{content}</article></main></body></html>"
    )


def pdf(text):
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(file := io.BytesIO(), invariant=True)
    canvas.drawString(40, 700, text)
    canvas.save()
    return Reply(file.getvalue(), content_type="application/pdf")


class NewsServer(Server):
    def __init__(self, **options):
        super().__init__({"/feed": self._feed}, **options)
        self.items = []

    def publish(self, name, content, day="02 Mar 2026", more=""):
        """List an item first in the feed, and serve `content` at /<name>."""
        self.routes[f"/{name}"] = content if isinstance(content, Reply) else Reply(content)
        self.items.insert(
            0,
            f"<item><title>Cholera {escape(name)}</title><link>/{escape(name)}</link>{more}"
            f"<description>A teaser.</description><pubDate>{day} 09:00 GMT</pubDate></item>",
        )

    def paths(self):
        """Those asked for since the last call."""
        asked, self.requests = self.requests, []
        return [request.path for request in asked]

    def answer(self, request):
        reply = super().answer(request)
        if reply.status != 200 or not isinstance(reply.body, str):
            return reply
        tag = f'"{zlib.crc32(reply.body.encode())}"'
        if request.headers.get("if-none-match") == tag:
            return Reply(status=304)
        return Reply(reply.body, 200, reply.content_type, {"ETag": tag} | reply.headers)

    def _feed(self, request):
        channel = f"<channel><title>RSS - all</title>{''.join(self.items)}</channel>"
        return Reply(f'<rss version="2.0">{channel}</rss>', content_type="application/rss+xml")
