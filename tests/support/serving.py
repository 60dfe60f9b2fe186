"""The app on a real loopback port."""

import time
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Thread

import httpx

from epidesk.web.server import listen, make_server

TOKEN = "token-of-the-tests"


@dataclass(frozen=True)
class Site:
    url: str
    token: str = TOKEN

    @property
    def sign_in_link(self):
        return f"{self.url}/signin?token={self.token}"


class Client(httpx.Client):
    def ok(self, request, body=None, **options):
        """The JSON reply to a request such as "POST /api/fetch", which must succeed."""
        reply = self.request(*request.split(" ", 1), json=body, **options)
        assert reply.is_success, f"{request}: {reply.status_code} {reply.text}"
        return reply.json()

    def finished(self, job):
        """The job once it has ended."""
        return eventually(
            lambda: (now := self.ok(f"GET /api/jobs/{job['key']}"))["summary"] and now
        )


def eventually(ask, seconds=180):
    """The first true answer. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (answer := ask()):
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.02)
    return answer


@contextmanager
def serving(desk, **options):
    with listen(0) as listener:
        server = make_server(desk, TOKEN, **options)
        thread = Thread(target=server.run, args=[[listener]], daemon=True)
        site = Site(f"http://127.0.0.1:{listener.getsockname()[1]}")
        thread.start()
        eventually(lambda: server.started or not thread.is_alive())
        try:
            yield site
        finally:
            server.should_exit = True
            thread.join()


def client_for(site, token=None):
    headers = {"Authorization": f"Bearer {token or site.token}"}
    return Client(base_url=site.url, headers=headers, timeout=180, trust_env=False)
