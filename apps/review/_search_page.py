"""Finds events by what was seen and by what was written."""

import streamlit as st

from feature_extraction._reporting import Reporter
from lifelog.diary._output.wording import long_date

from ._backend import Backend
from ._showing import say, show_heading, show_photos


class _Warnings(Reporter):
    def warn(self, message: str) -> None:
        say(message, "warning")


def show_search(backend: Backend) -> None:
    st.header("Search", anchor=False)
    with st.form("search", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        example = "When did we go to the beach?"
        query = st.text_input("What are you looking for?", st.session_state.get("searched", ""), placeholder=example)
        st.form_submit_button("Search", type="primary")
    st.session_state["searched"] = query
    if not query.strip():
        return
    with st.spinner("Looking…"):
        results = backend.diary.find(query, _Warnings())
    if not results:
        st.write("Nothing was found. Try other words.")
    for found in results:
        event = found.event
        with st.container(border=True):
            with st.container(horizontal=True, vertical_alignment="center"):
                show_heading(event, f"{long_date(event.day)},")
                if st.button("Open this day", key=f"open-{event.id}"):
                    st.switch_page(st.session_state["pages"]["review"], query_params={"day": event.day})
            show_photos(list(dict.fromkeys(filter(None, [found.photo, *event.pictures])))[:3])
            say(event.caption, "large")
            if event.note:
                say(event.note, "aside")
