"""Every request to the server passes here first."""

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from .._guarding import LARGEST_UPLOAD, is_loopback, is_same, refusal_of

LARGEST_JSON = 64 << 10
_OPEN_TO_ALL = ("/", "/docs", "/openapi.json")  # They describe the API, and hold nothing of anyone's.


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] == "http" and (refusal := self._refusal(scope["path"], Headers(scope=scope))):
            message, status = refusal
            answer = JSONResponse(
                {"detail": message}, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None
            )
        await answer(scope, receive, send)

    def _refusal(self, path: str, headers: Headers) -> tuple[str, int] | None:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if (
            self._token
            and path not in _OPEN_TO_ALL
            and not (scheme.lower() == "bearer" and is_same(given, self._token))
        ):
            return "Send the server's token, in the header 'Authorization: Bearer TOKEN'.", 401
        most_bytes = LARGEST_UPLOAD if path == "/media-sessions" else LARGEST_JSON
        return refusal_of(headers, lambda name: bool(self._token) or is_loopback(name), most_bytes)
