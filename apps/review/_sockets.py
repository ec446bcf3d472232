"""Streamlit's open sockets, each of which passed the gate only when it was opened."""

import asyncio
from contextlib import suppress

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SERVICE_RESTART = 1012  # The close code that asks a tab to connect again.


class OpenSockets:
    """Passes sockets on to an app, and can make them all come through the gate again."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._closing = asyncio.Event()

    def close_all(self) -> None:
        """A tab that may still connect does so by itself, and keeps its session."""
        self._closing.set()
        self._closing = asyncio.Event()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        closing = self._closing

        async def close() -> None:
            await closing.wait()
            with suppress(OSError, RuntimeError):  # The tab has closed it first.
                await send({"type": "websocket.close", "code": _SERVICE_RESTART})

        async def receive_while_open() -> Message:
            message = await receive()
            return {"type": "websocket.disconnect", "code": _SERVICE_RESTART} if closing.is_set() else message

        async def send_while_open(message: Message) -> None:
            if not closing.is_set():
                await send(message)

        closer = asyncio.create_task(close())
        try:
            await self._app(scope, receive_while_open, send_while_open)
        finally:
            closer.cancel()
