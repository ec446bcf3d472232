"""Answers a question, or finds events by what was seen and by what was written."""

import streamlit as st

from feature_extraction._messages import tr
from feature_extraction._reporting import Reporter
from lifelog.diary._output.wording import capitalised, long_date
from lifelog.diary._recordings_diary import Recordings

from ._backend import Backend
from ._recordings import show_spoken_note
from ._showing import open_event, say, show_heading, show_photos


class _Warnings(Reporter):
    def warn(self, message: str) -> None:
        say(message, "warning")


def show_search(backend: Backend) -> None:
    st.header(tr("Ask or search"), anchor=False)
    # Streamlit forgets a box on another page, and a default that changes would make it a new box.
    st.session_state.setdefault("query", st.session_state.get("searched", ""))
    with st.form("search", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        query = st.text_input(
            tr("What are you looking for?"), key="query", placeholder=tr("When did we go to the beach?")
        )
        st.form_submit_button(tr("Search"), type="primary")
    st.session_state["searched"] = query
    if not query.strip():
        return
    with st.spinner(tr("Looking…")):
        answer, results = backend.diary.answer_or_search(query, _Warnings())
    if answer or not results:
        say(answer or tr("Nothing was found. Try other words."), "large")
    for found in results:
        event = found.event
        with st.container(border=True):
            with st.container(horizontal=True, vertical_alignment="center"):
                show_heading(event, f"{capitalised(long_date(event.day))},")
                if st.button(tr("Open this day"), key=f"open-{event.id}"):
                    open_event(event)
            show_photos(list(dict.fromkeys(filter(None, [found.photo, *event.pictures])))[:3])
            say(event.caption, "large")
            if event.note:
                say(event.note, "aside")
            for note in backend.diary.recordings_on(event.day).get(event.id, Recordings()).notes:
                show_spoken_note(note, with_words=True)
