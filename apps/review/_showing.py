"""Pieces that several pages show. Streamlit reads Markdown in most text, so users' text goes in as escaped HTML."""

from collections.abc import Callable, Sequence
from html import escape

import streamlit as st

from feature_extraction._discovery import as_text
from feature_extraction._errors import FAILURES, explain
from lifelog.diary._output.wording import clock_time, time_span
from lifelog.diary._store.records import Event, Photo

_STATUS = {
    "draft": "Draft",
    "unclear": "Unclear: what happened here?",
    "confirmed": "✓ Confirmed",
    "changed": "Changed: confirm your new words",
}


def say(text: str, tone: str = "plain") -> None:
    st.html(f'<p class="said {tone}" dir="auto">{escape(as_text(text))}</p>')


def photo_url(photo: Photo) -> str:
    return f"/_photo/{photo.digest}?turn={photo.turn}"


def show_heading(event: Event, day: str = "") -> None:
    private = '<span class="mark">Private</span>' if event.private else ""
    kind = "changed" if event.status == "confirmed" and event.typed else event.status
    status = f'<span class="mark {kind}">{_STATUS[kind]}</span>'
    status = '<span class="mark">Left out</span>' if event.left_out else status
    st.html(f'<p class="when">{day} {time_span(event)} {status} {private}</p>')


def show_photos(photos: Sequence[Photo], hidden: bool = False, size: str = "") -> None:
    def picture(photo: Photo) -> str:
        image = f'<img src="{photo_url(photo)}" alt="A photo from {clock_time(photo.taken)}" loading="lazy">'
        if not (hidden or photo.private):
            return image
        return f'<label class="blurred"><input type="checkbox">{image}<span>Private: click to see</span></label>'

    st.html(f'<div class="photos {size}">{"".join(map(picture, photos))}</div>')


def show_faces(face_ids: Sequence[int], size: str = "") -> None:
    images = "".join(f'<img src="/_face/{face_id}" alt="A face from the photos">' for face_id in face_ids)
    st.html(f'<div class="faces {size}">{images}</div>', width="content")


def unquoted(folder: str) -> str:
    """A path that was copied from a file manager may come in quotes."""
    return folder.strip().strip("\"'")


def on_edit(change: Callable[..., object], *arguments: object, **keywords: object) -> Callable[[], None]:
    """Makes a button's callback, which makes one change to the diary."""

    def callback() -> None:
        try:
            change(*arguments, **keywords)
        except FAILURES as error:
            st.session_state["refusal"] = explain(error)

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


def open_event(event: Event) -> None:
    """Goes to the event's card on the Review page. Call it from a page's body, since a callback cannot switch pages."""
    st.switch_page(st.session_state["pages"]["review"], query_params={"day": event.day, "event": str(event.id)})


def box_data(event: Event, route: str, read_at: float) -> dict:
    """Gives what every text box must know of its event. `read_at` is from before the event was read."""
    return {"id": event.id, "photo": event.photos[len(event.photos) // 2].id, "route": route, "readAt": read_at}
