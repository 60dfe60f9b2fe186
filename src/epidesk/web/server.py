"""Serving the app on loopback."""

import os
import secrets
import socket
import webbrowser
from collections.abc import Callable
from threading import Thread

import uvicorn

from epidesk.desk.workspace import Workspace
from epidesk.errors import EpiDeskError
from epidesk.web.app import create_app

USUAL_PORT = 8765


def listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = os.strerror(error.errno or 0).lower()
        raise EpiDeskError(f"Cannot listen on port {port}: {cause}") from error


def make_server(desk: Workspace, token: str, *, demo: bool = False) -> uvicorn.Server:
    # No access log: the sign-in link holds the token.
    config = uvicorn.Config(
        create_app(desk, token, demo=demo),
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)


def run(
    desk: Workspace,
    port: int | None,
    announce: Callable[[str], None],
    *,
    open_browser: bool,
    demo: bool = False,
) -> None:
    token = secrets.token_urlsafe(32)
    with listen(port) as listener:
        server = make_server(desk, token, demo=demo)
        link = f"http://127.0.0.1:{listener.getsockname()[1]}/signin?token={token}"
        announce(link)
        if open_browser:
            Thread(target=webbrowser.open, args=[link], daemon=True).start()
        server.run([listener])
