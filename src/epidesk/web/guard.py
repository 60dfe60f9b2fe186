"""What every request must pass, and the headers that every reply carries."""

import secrets
from urllib.parse import parse_qsl, urlencode

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from epidesk.readers.limits import MB, RECORD_BYTES, WHOLE_FILE_BYTES
from epidesk.web.failures import failure

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_SIGN_IN = "Open the sign-in link that `epidesk serve` printed. Each start makes a new one."


class Guard:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Cache-Control"] = "no-cache" if _is_static(scope) else "no-store"
            await send(message)

        # A form sends its empty fields too; they mean the same as none.
        query = parse_qsl(scope["query_string"].decode("latin-1"))
        scope["query_string"] = urlencode(query).encode()
        request = Request(scope)
        answer = self._refusal(request) or self._sign_in(request) or self._app
        await answer(scope, _within(receive, _body_limit(request)), send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        # Another name for this address is a page elsewhere trying DNS rebinding.
        if host.rsplit(":", 1)[0] not in ("127.0.0.1", "localhost"):
            return failure(request, 400, "EpiDesk answers only as 127.0.0.1 or localhost.")
        site = request.headers.get("sec-fetch-site", "none")
        changes = request.method not in ("GET", "HEAD")
        if origin not in (None, f"http://{host}") or (
            changes and site not in ("none", "same-origin")
        ):
            return failure(request, 403, "Requests from other sites are refused.")
        if not (_is_static(request.scope) or self._is_signed_in(request)):
            refusal = failure(request, 401, _SIGN_IN)
            refusal.headers["WWW-Authenticate"] = "Bearer"
            return refusal
        if int(request.headers.get("content-length", 0)) > _body_limit(request):
            return failure(request, 413, _too_large(_body_limit(request)))
        return None

    def _is_signed_in(self, request: Request) -> bool:
        if request.scope["path"] == "/signin":
            offered = request.query_params.get("token")
        else:
            bearer = request.headers.get("authorization", "").partition(" ")[2]
            offered = bearer or request.cookies.get(_cookie_name(request))
        return secrets.compare_digest((offered or "").encode(), self._token.encode())

    def _sign_in(self, request: Request) -> Response | None:
        if request.scope["path"] != "/signin":
            return None
        response = RedirectResponse("/", 303)
        response.set_cookie(_cookie_name(request), self._token, httponly=True, samesite="lax")
        return response


def _cookie_name(request: Request) -> str:
    # Browsers share cookies between ports, and two desks may be open at once.
    return f"epidesk-{request.scope['server'][1]}"


def _is_static(scope: Scope) -> bool:
    return bool(scope["path"].startswith("/static/"))


def _body_limit(request: Request) -> int:
    is_upload = request.headers.get("content-type", "").startswith("multipart/form-data")
    return WHOLE_FILE_BYTES if is_upload else RECORD_BYTES


def _too_large(limit: int) -> str:
    return f"The app takes at most {limit // MB} MB at once. `epidesk add` takes larger files."


def _within(receive: Receive, limit: int) -> Receive:
    """Holds the limit for a body that does not announce its length."""
    received = 0

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise HTTPException(413, _too_large(limit))
        return message

    return counted
