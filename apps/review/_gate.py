"""Every request passes here first: pages, photos and Streamlit's socket alike."""

import ipaddress
import socket

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from feature_extraction._errors import FAILURES, explain
from lifelog.diary._app_diary import AppDiary

from .._guarding import LARGEST_UPLOAD, is_loopback, refusal_of
from ._roles import WEARERS_PAGE, Role, Roles
from ._sockets import OpenSockets
from ._wearer_routes import HEARING, is_for_the_wearer, wearers_routes

_LARGEST_REQUEST = 500_000
_LARGEST_RECORDING = 4 << 20  # Some browsers ignore the bit rate that they are asked for.
_HEADERS = {
    # The browser itself then refuses to send anything to another site.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


class Gate:
    """Lets a caregiver reach everything, the wearer only the wearer's routes, and anyone else only the lock."""

    def __init__(self, app: ASGIApp, diary: AppDiary, passphrase: str | None) -> None:
        self._app, self._is_on_network = app, bool(passphrase)
        self._sockets = OpenSockets(app)
        self._roles = Roles(diary, passphrase, on_handover=self._sockets.close_all)
        # An app of their own, so that no path of the wearer's can fall through to Streamlit.
        self._wearers_app = Starlette(routes=wearers_routes(diary))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                # Otherwise the Back button would bring up a caregiver's page without asking the gate.
                if "html" in headers.get("content-type", "") or is_for_the_wearer(scope["path"]):
                    headers["Cache-Control"] = "no-store"
                if scope["path"] == WEARERS_PAGE and scope.get("auth") is Role.WEARER:
                    self._roles.renew(HTTPConnection(scope), headers)
            await send(message)

        try:
            answer = self._app if scope["type"] == "lifespan" else await self._answerer(scope, receive)
        except FAILURES as error:
            answer = PlainTextResponse(explain(error), 503)
        if scope["type"] == "websocket":
            answer = self._sockets if answer is self._app else WebSocketClose()
        await answer(scope, receive, send_with_headers)

    async def _answerer(self, scope: Scope, receive: Receive) -> ASGIApp:
        connection, path = HTTPConnection(scope), scope["path"]
        if refusal := refusal_of(connection.headers, self._is_our_name, _most_bytes(path)):
            return PlainTextResponse(*refusal)
        role = scope["auth"] = await self._roles.role_of(connection)
        if scope["type"] == "http" and (door := await self._roles.door(Request(scope, receive), role)):
            return door
        if role is Role.STRANGER:
            return self._roles.lock_page(path)
        if is_for_the_wearer(path):
            return self._wearers_app
        return self._app if role is Role.CAREGIVER else _turned_back(connection.headers)

    def _is_our_name(self, name: str) -> bool:
        if is_loopback(name) or not self._is_on_network:
            return is_loopback(name)
        computer = socket.gethostname().lower().partition(".")[0]
        return name in (computer, f"{computer}.local") or bool(ipaddress.ip_address(name))


def _most_bytes(path: str) -> int:
    if path.startswith("/_stcore/upload_file/"):
        return LARGEST_UPLOAD
    return _LARGEST_RECORDING if path == HEARING else _LARGEST_REQUEST


def _turned_back(headers: Headers) -> Response:
    if "text/html" in headers.get("accept", ""):
        return RedirectResponse(WEARERS_PAGE, 303)
    return PlainTextResponse("This device shows the diary, and cannot change it.", 403)
