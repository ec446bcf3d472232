"""Everything else that can be done to an event."""

from collections.abc import Callable

import streamlit as st

from feature_extraction._errors import InputError
from lifelog.diary._edits import editing
from lifelog.diary._edits.erasing import UNTOUCHED, Erasure
from lifelog.diary._edits.history import read_edits
from lifelog.diary._output.pages import clock_time
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Event, read_event

from ._backend import Backend
from ._showing import on_edit, photo_url, say, show_heading, show_photos, show_refusal
from ._static import component


@st.dialog("Change this event", width="large", on_dismiss="rerun")
def change_event(backend: Backend, event_id: int) -> None:
    with backend.library() as library:
        try:
            event = read_event(library, event_id)
        except InputError:
            say("This event is no longer in the diary.")
            return
        with st.container(horizontal=True, vertical_alignment="center"):
            show_heading(event)
            privacy = "Not private" if event.private else "Mark as private"
            _finishing_button(backend, privacy, editing.set_event_private, event.id, not event.private)
            _finishing_button(backend, "Join with the next event", editing.merge_with_next, event.id)
        with st.container():
            show_refusal()
        photos, note, history, erase = st.tabs(["Photos", "Note", "History", "Erase"])
        with photos:
            _show_photos(backend, event)
        with note:
            st.write("A note is shown under the caption. It is saved as you type.")
            data = {"id": event.id, "route": "/_note", "label": "Note", "typed": event.note, "plain": True}
            component("typing")(key=f"note-{event.id}", data=data)
        with history:
            _show_history(backend, library, event)
        with erase:
            erasure = Erasure.of_event(library, event.id)
            say(f"This erases {erasure.describe(library)}, for good. It cannot be undone. {UNTOUCHED}")
            if st.checkbox("I am sure"):
                _finishing_button(backend, "Erase for good", erasure.carry_out)


def _finishing_button(backend: Backend, label: str, change: Callable[..., object], *arguments: object) -> None:
    """Closes the dialog, unless the change is refused."""
    if st.button(label):
        on_edit(backend, change, *arguments)()
        st.rerun(scope="fragment" if "refusal" in st.session_state else "app")


def _show_photos(backend: Backend, event: Event) -> None:
    key = f"picker-{event.id}"
    picked = st.session_state.get(key, {}).get("photo")
    photo = next((photo for photo in event.photos if photo.id == picked), (event.pictures or event.photos)[0])
    picture, buttons = st.columns([3, 2])
    with picture:
        show_photos([photo], event.private, "large")
    with buttons:
        is_main = photo in event.pictures[:1]
        choose = on_edit(backend, editing.choose_picture, photo.id)
        label = "This is the main picture" if is_main else "Make it the main picture"
        st.button(label, on_click=choose, disabled=is_main or (photo.private and not event.private))
        with st.container(horizontal=True):
            st.button("↺ Turn left", on_click=on_edit(backend, editing.turn_photo, photo.id, 90))
            st.button("↻ Turn right", on_click=on_edit(backend, editing.turn_photo, photo.id, -90))
        toggle = on_edit(backend, editing.set_photos_private, [photo.id], not photo.private)
        st.button("This photo is not private" if photo.private else "Make this photo private", on_click=toggle)
        if photo != event.photos[0]:
            _finishing_button(backend, "Start a new event at this photo", editing.split_before, photo.id)
    photos = [
        {"id": one.id, "url": photo_url(one), "time": clock_time(one.taken), "private": one.private or event.private}
        for one in event.photos
    ]
    component("picker")(key=key, data={"photos": photos, "picked": photo.id}, on_photo_change=lambda: None)


def _show_history(backend: Backend, library: Library, event: Event) -> None:
    edits = read_edits(library, event)
    if not edits:
        st.write("Nobody has changed this event yet.")
    for index, edit in enumerate(edits):
        with st.container(horizontal=True, vertical_alignment="center"):
            say(edit.describe())
            if edit.action == "confirmed" and edit.text and edit.text != event.caption:
                restore = on_edit(backend, editing.confirm, event.id, edit.text)
                st.button("Use this caption again", key=f"again-{index}", on_click=restore)
