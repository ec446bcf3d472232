"""Every request passes here first: pages, photos and Streamlit's socket alike."""

import asyncio
import ipaddress
import secrets
import socket
from string import Template
from urllib.parse import parse_qs

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from .._guarding import LARGEST_UPLOAD, is_loopback, is_same, refusal_of
from ._static import read_static

_LARGEST_REQUEST = 500_000
_SECONDS_BETWEEN_GUESSES = 1
_HEADERS = {
    # The browser itself then refuses to send anything to another site.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


class Gate:
    def __init__(self, app: ASGIApp, passphrase: str | None) -> None:
        self._app, self._passphrase = app, passphrase
        # Browsers share cookies between ports, so each run of the app names its own.
        self._cookie, self._key = f"lifelog-{secrets.token_hex(4)}", secrets.token_urlsafe(32)
        self._one_guess_at_a_time = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else await self._refusal(scope, receive)
        answer: ASGIApp = self._app if refusal is None else refusal if scope["type"] == "http" else WebSocketClose()
        await answer(scope, receive, send_with_headers)

    async def _refusal(self, scope: Scope, receive: Receive) -> Response | None:
        connection = HTTPConnection(scope)
        most_bytes = LARGEST_UPLOAD if scope["path"].startswith("/_stcore/upload_file/") else _LARGEST_REQUEST
        if refusal := refusal_of(connection.headers, self._is_our_name, most_bytes):
            return PlainTextResponse(*refusal)
        if self._passphrase is None or is_same(connection.cookies.get(self._cookie, ""), self._key):
            return None
        if scope.get("method") == "POST" and scope["path"] == "/unlock":
            return await self._unlock(Request(scope, receive), self._passphrase)
        return _lock_page("")

    def _is_our_name(self, name: str) -> bool:
        if is_loopback(name) or not self._passphrase:
            return is_loopback(name)
        computer = socket.gethostname().lower().partition(".")[0]
        return name in (computer, f"{computer}.local") or bool(ipaddress.ip_address(name))

    async def _unlock(self, request: Request, passphrase: str) -> Response:
        [guess, *_] = parse_qs((await request.body()).decode(errors="replace")).get("passphrase", [""])
        async with self._one_guess_at_a_time:
            if not is_same(guess, passphrase):
                await asyncio.sleep(_SECONDS_BETWEEN_GUESSES)
                return _lock_page("That is not the passphrase. Please try again.")
        response = RedirectResponse("/", 303)
        response.set_cookie(self._cookie, self._key, httponly=True, samesite="lax")
        return response


def _lock_page(message: str) -> Response:
    return HTMLResponse(Template(read_static("lock.html")).substitute(message=message), 401)
