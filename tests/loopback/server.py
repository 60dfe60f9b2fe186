"""A general server: set `routes`, or subclass and override `answer`."""

import contextlib
import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from epidesk.sources.network.http import HttpClient


class Clock:
    """Time that runs as usual, but leaps ahead where it is asked to sleep."""

    def __init__(self):
        self.sleeps = []

    def monotonic(self):
        return time.monotonic() + sum(self.sleeps)

    def sleep(self, seconds):
        self.sleeps.append(seconds)


@dataclass
class Request:
    method: str
    target: str
    path: str
    params: dict  # From the query and from a posted form.
    headers: dict  # With names in lower case.
    time: float


@dataclass
class Reply:
    body: object = b""  # Text, bytes, or an iterator of bytes, which is sent with no length.
    status: int = 200
    content_type: str = "text/html; charset=utf-8"
    headers: dict = field(default_factory=dict)
    raw: bool = False  # Whether the body is all that is sent, with no status line or headers.

    @classmethod
    def json(cls, value, status=200):
        return cls(json.dumps(value), status, "application/json")

    @classmethod
    def redirect(cls, location, status=302):
        return cls(status=status, headers={"Location": location})


class Server:
    """Use it in a `with` block. `routes` maps a path to a Reply or a function of the Request.

    `fault`, if set, sees each request first and may give a Reply in the server's place.
    """

    base_path = ""

    def __init__(self, routes=None, tls=None):
        self.routes = routes or {}
        self.requests = []
        self.fault = None
        self.clock = Clock()
        self._tls = tls

    def __enter__(self):
        self._httpd = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._httpd.owner = self
        if self._tls:
            self._httpd.socket = self._tls.wrap_socket(self._httpd.socket, server_side=True)
        self.port = self._httpd.server_port
        self.host = f"127.0.0.1:{self.port}"
        self.url = f"{'https' if self._tls else 'http'}://{self.host}{self.base_path}"
        threading.Thread(target=self._httpd.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._httpd.shutdown()
        self._httpd.server_close()

    def client(self, **options):
        """A client that may reach this server alone, looks up no name and does not sleep."""
        options.setdefault("resolve", lambda host: [host] if host == "127.0.0.1" else [])
        return HttpClient([self.host], clock=self.clock, **options)

    def fail_after(self, requests, reply=None):
        """Answer that many more requests, then fail until `fault` is set to None."""
        last = len(self.requests) + requests
        reply = reply or Reply(status=503)
        self.fault = lambda request: reply if len(self.requests) > last else None

    def fail_next(self, *replies):
        waiting = list(replies)
        self.fault = lambda request: waiting.pop(0) if waiting else None

    def most_requests_within(self, seconds):
        times = [request.time for request in self.requests]
        return max(sum(start <= t < start + seconds for t in times) for start in times)

    def answer(self, request):
        route = self.routes.get(request.path, Reply("No such page", 404))
        return route(request) if callable(route) else route


class _Handler(BaseHTTPRequestHandler):
    def _serve(self):
        owner = self.server.owner
        target = urlsplit(self.path)
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        params = dict(parse_qsl(target.query) + parse_qsl(form))
        headers = {name.lower(): value for name, value in self.headers.items()}
        now = owner.clock.monotonic()
        request = Request(self.command, self.path, target.path, params, headers, now)
        owner.requests.append(request)
        reply = (owner.fault and owner.fault(request)) or owner.answer(request)
        with contextlib.suppress(OSError):  # Clients hang up on replies that they refuse.
            self._send(reply)

    do_GET = do_POST = do_CONNECT = _serve

    def _send(self, reply):
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        length = {"Content-Length": len(body)} if isinstance(body, bytes) else {}
        if not reply.raw:
            self.send_response_only(reply.status)
            usual = {"Date": self.date_time_string(), "Content-Type": reply.content_type}
            for name, value in (usual | length | reply.headers).items():
                self.send_header(name, str(value))
            self.end_headers()
        for chunk in [body] if length else body:
            self.wfile.write(chunk)

    def log_message(self, *arguments):
        pass
