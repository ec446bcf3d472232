"""The small pages that are no part of Streamlit: how they are filled in, and what they are told of a browser."""

from urllib.parse import parse_qsl

from jinja2 import Environment, FunctionLoader
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from ._static import read_static

_TEMPLATES = Environment(loader=FunctionLoader(read_static), autoescape=True)
# By a word of the User-Agent header. Recent iPads say that they are Macs.
_KINDS = {
    "iPad": "An iPad",
    "iPhone": "An iPhone",
    "Android": "An Android device",
    "CrOS": "A Chromebook",
    "Macintosh": "An iPad or a Mac",
    "Windows": "A Windows computer",
}


def plain_page(template: str, status: int, **values: object) -> Response:
    return HTMLResponse(_TEMPLATES.get_template(template).render(**values), status)


async def posted_form(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace")))


def kind_of_device(request: Request) -> str:
    agent = request.headers.get("user-agent", "")
    return next((kind for word, kind in _KINDS.items() if word in agent), "A device")
