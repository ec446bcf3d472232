"""Photos, and what the typing box asks for. These go around Streamlit, so that no keystroke waits for a rerun."""

import sqlite3
from collections.abc import Callable
from functools import partial

from pydantic import BaseModel, Field, ValidationError
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from feature_extraction._errors import InputError, Unavailable
from lifelog.decoding._completion import Feedback
from lifelog.diary._edits import editing
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import read_event
from lifelog.research._document import Work

from ._backend import Backend


class _Typed(BaseModel):
    id: int = Field(ge=0, lt=2**62)
    text: str
    segments: tuple[str, ...] = Field((), max_length=100)
    seen: str | None = None  # The confirmed caption that this tab knows of.
    work: Work = Work()
    document: str = ""


def routes(backend: Backend) -> list[Route]:
    def photo(request: Request) -> Response:
        with backend.library() as library:
            digest = library.value("SELECT digest FROM photos WHERE digest = ?", request.path_params["digest"])
            if digest is None or not (path := library.copy_path(digest)).is_file():
                return Response(status_code=404)
        # An erased photo must not live on in the browser's cache.
        return Response(path.read_bytes(), media_type="image/jpeg", headers={"Cache-Control": "no-store"})

    def complete(library: Library, typed: _Typed) -> Response:
        return JSONResponse(
            {"texts": backend.reviewer.complete(library, typed.id, Feedback(typed.text, typed.segments))}
        )

    def keep_caption(library: Library, typed: _Typed) -> Response:
        editing.keep_typed(library, typed.id, typed.text)
        return JSONResponse({})

    def keep_note(library: Library, typed: _Typed) -> Response:
        editing.write_note(library, typed.id, typed.text)
        return JSONResponse({}, background=BackgroundTask(backend.follow_edits, read_event(library, typed.id).day))

    def confirm(library: Library, typed: _Typed) -> Response:
        with library.transaction():
            event = read_event(library, typed.id)
            if event.status == "confirmed" and event.caption not in (typed.seen, typed.text):
                return JSONResponse({"theirs": event.caption})
            editing.confirm(library, event.id, typed.text)
        return JSONResponse({}, background=BackgroundTask(backend.follow_edits, event.day))

    def complete_piece(_: Library, typed: _Typed) -> Response:
        text = backend.desk.complete(typed.document, typed.id, Feedback(typed.text, typed.segments))
        return JSONResponse({"texts": [text]})

    def keep_piece(_: Library, typed: _Typed, is_final: bool = False) -> Response:
        backend.desk.keep(typed.document, typed.id, typed.text, typed.work, is_final)
        return JSONResponse({})

    def posted(path: str, handler: Callable[[Library, _Typed], Response]) -> Route:
        def handle(body: bytes) -> Response:
            try:
                with backend.library() as library:
                    return handler(library, _Typed.model_validate_json(body))
            except ValidationError:
                return JSONResponse({"error": "That is not text that can be stored."}, 400)
            except (InputError, Unavailable) as error:
                return JSONResponse({"error": str(error)}, 400)
            except (OSError, sqlite3.DatabaseError) as error:
                return JSONResponse({"error": f"The library could not be written: {error}."}, 503)

        async def endpoint(request: Request) -> Response:
            return await run_in_threadpool(handle, await request.body())

        return Route(path, endpoint, methods=["POST"])

    return [
        Route("/_photo/{digest}", photo),
        posted("/_caption/complete", complete),
        posted("/_caption/keep", keep_caption),
        posted("/_caption/confirm", confirm),
        posted("/_note/keep", keep_note),
        posted("/_desk/complete", complete_piece),
        posted("/_desk/keep", keep_piece),
        posted("/_desk/confirm", partial(keep_piece, is_final=True)),
    ]
