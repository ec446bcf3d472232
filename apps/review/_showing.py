"""Pieces that several pages show. Streamlit reads Markdown in most text, so users' text goes in as escaped HTML."""

from collections.abc import Callable, Sequence
from html import escape

import streamlit as st

from feature_extraction._discovery import as_text
from feature_extraction._errors import InputError
from lifelog.diary._output.pages import time_span
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Event, Photo

from ._backend import Backend

_STATUS = {"draft": "Draft", "unclear": "Unclear: what happened here?", "confirmed": "✓ Confirmed"}


def say(text: str, tone: str = "plain") -> None:
    st.html(f'<p class="said {tone}" dir="auto">{escape(as_text(text))}</p>')


def photo_url(photo: Photo) -> str:
    return f"/_photo/{photo.digest}?turn={photo.turn}"


def show_heading(event: Event, day: str = "") -> None:
    private = '<span class="mark">Private</span>' if event.private else ""
    status = f'<span class="mark {event.status}">{_STATUS[event.status]}</span>'
    st.html(f'<p class="when">{day} {time_span(event)} {status} {private}</p>')


def show_photos(photos: Sequence[Photo], hidden: bool = False, size: str = "") -> None:
    def picture(photo: Photo) -> str:
        image = f'<img src="{photo_url(photo)}" alt="A photo from {photo.taken:%H:%M}" loading="lazy">'
        if not (hidden or photo.private):
            return image
        return f'<label class="blurred"><input type="checkbox">{image}<span>Private: click to see</span></label>'

    st.html(f'<div class="photos {size}">{"".join(map(picture, photos))}</div>')


def on_edit(backend: Backend, change: Callable[..., object], *arguments: object) -> Callable[[], None]:
    """A button's callback, which makes one change to the library."""

    def callback() -> None:
        try:
            with backend.library() as library:
                change(library, *arguments)
        except InputError as error:
            st.session_state["refusal"] = str(error)

    return callback


def show_refusal() -> None:
    if refusal := st.session_state.pop("refusal", None):
        say(refusal, "warning floating")


def choose_day(days: Sequence[str], default: str) -> str:
    """The address holds it, so that it outlives a reload; the session does too, so that it outlives a page switch."""
    wanted = (st.query_params.get("day", ""), st.session_state.get("day", ""))
    day = next((day for day in wanted if day in days), default)
    go_to_day(day)
    return day


def go_to_day(day: str) -> None:
    st.session_state["day"] = day
    if st.query_params.get("day") != day:
        st.query_params["day"] = day


def show_notice(library: Library) -> None:
    if notice := library.setting("notice"):
        say(notice, "note")
