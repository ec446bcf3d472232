"""Photos, downloads and what the typing box asks for. These go around Streamlit, so no rerun delays or breaks them."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import quote

from pydantic import BaseModel, Field, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from feature_extraction._errors import FAILURES, InputError, Unavailable, explain
from feature_extraction._messages import tr
from lifelog import Conflict
from lifelog.decoding._completion import Feedback
from lifelog.diary._app_diary import Box
from lifelog.research._document import Work

from ._backend import Backend
from ._recording_routes import playing_route, speaking_route


class _Typed(BaseModel):
    id: int = Field(ge=0, lt=2**62)
    text: str
    segments: tuple[str, ...] = Field((), max_length=100)
    photo: int = Field(0, ge=0, lt=2**62)
    editor: str = Field("", max_length=100)
    seen: str | None = None  # The confirmed caption, or the note, that this tab knows of.
    says_nothing: bool = False
    work: Work = Work()
    document: str = ""

    @property
    def box(self) -> Box:
        return Box(self.id, self.photo, self.editor)


def _jpeg(content: bytes | None) -> Response:
    if not content:
        return Response(status_code=404)
    # An erased photo must not live on in the browser's cache.
    return Response(content, media_type="image/jpeg", headers={"Cache-Control": "no-store"})


def _download(make: Callable[[Request], tuple[str, str, bytes]]) -> Callable[[Request], Response]:
    """Makes an endpoint of a function that gives a file's name, type and content."""

    def endpoint(request: Request) -> Response:
        headers = {"Cache-Control": "no-store"}
        try:
            name, kind, content = make(request)
        except FAILURES as error:
            return PlainTextResponse(explain(error), 404 if isinstance(error, InputError) else 503, headers)
        headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
        return Response(content, headers=headers, media_type=kind)

    return endpoint


def routes(backend: Backend) -> list[Route]:
    diary = backend.diary

    def photo(request: Request) -> Response:
        return _jpeg(diary.photo(request.path_params["digest"]))

    def face(request: Request) -> Response:
        return _jpeg(diary.face(min(request.path_params["id"], 2**62)))

    def book(request: Request) -> tuple[str, str, bytes]:
        job = backend.book_job
        if not (job and job.id == request.path_params["id"] and (content := job.content())):
            raise InputError(tr("This book is out of date. Go back to the app, and make it again."))
        name = tr("diary-{first}-to-{last}", first=job.first, last=job.last)
        return f"{name}.pdf", "application/pdf", content

    def desk_file(request: Request) -> tuple[str, str, bytes]:
        document, form = backend.desk.document, request.path_params["form"]
        if not document or document.id != request.path_params["id"]:
            raise InputError(tr("That document has been closed."))
        stem, languages = Path(document.name).stem, document.languages
        if form == "text":
            return f"{stem}.{languages.target if languages else 'captions'}.txt", "text/plain", document.as_text()
        if form == "tmx" and languages:
            return f"{stem}.tmx", "application/xml", document.as_tmx()
        if form == "log":
            return f"{stem}.log.csv", "text/csv", document.as_log()
        raise InputError(tr("That document cannot be saved in this form."))

    def complete(typed: _Typed) -> dict:
        return {"texts": diary.offers(typed.id, typed.text, typed.segments)}

    def keep_caption(typed: _Typed) -> None:
        diary.keep_typed(typed.box, typed.text)

    def keep_note(typed: _Typed) -> dict:
        return {"theirs": diary.keep_note(typed.box, typed.text, typed.seen or "")}

    def confirm(typed: _Typed) -> None:
        diary.confirm_typed(typed.box, typed.text, typed.seen or "", typed.says_nothing)

    def complete_piece(typed: _Typed) -> dict:
        return {"texts": [backend.desk.complete(typed.document, typed.id, Feedback(typed.text, typed.segments))]}

    def keep_piece(typed: _Typed, is_final: bool = False) -> None:
        backend.desk.keep(typed.document, typed.id, typed.text, typed.work, is_final)

    def posted(path: str, handler: Callable[[_Typed], dict | None]) -> Route:
        def handle(body: bytes) -> Response:
            try:
                return JSONResponse((handler(_Typed.model_validate_json(body)) or {}) | {"at": time.time()})
            except ValidationError:
                return JSONResponse({"error": tr("That is not text that can be stored.")}, 400)
            except Conflict as conflict:
                return JSONResponse({"error": str(conflict), "theirs": conflict.theirs}, 409)
            except (InputError, Unavailable) as error:
                return JSONResponse({"error": str(error)}, 400)
            except FAILURES as error:
                return JSONResponse({"error": tr("This is not saved yet. {cause}", cause=explain(error))}, 503)

        async def endpoint(request: Request) -> Response:
            return await run_in_threadpool(handle, await request.body())

        return Route(path, endpoint, methods=["POST"])

    return [
        Route("/_photo/{digest}", photo),
        Route("/_face/{id:int}", face),
        playing_route(diary, "/_recording/"),
        speaking_route(diary),
        Route("/_book/{id}", _download(book)),
        Route("/_desk/{id}/{form}", _download(desk_file)),
        posted("/_caption/complete", complete),
        posted("/_caption/keep", keep_caption),
        posted("/_caption/confirm", confirm),
        posted("/_note/keep", keep_note),
        posted("/_desk/complete", complete_piece),
        posted("/_desk/keep", keep_piece),
        posted("/_desk/confirm", partial(keep_piece, is_final=True)),
    ]
