"""One person, for the wearer to read: their picture, who they are, and the times together. It changes nothing."""

from html import escape

import streamlit as st

from lifelog.diary._output.wording import long_date

from ._backend import Backend
from ._showing import say, show_faces, show_photos


def show_person(backend: Backend) -> None:
    _show_times(backend)
    st.page_link(st.session_state["pages"]["remember"], label="Back to my days")


# A page that is left open must soon drop what has since been made private.
@st.fragment(run_every=5)
def _show_times(backend: Backend) -> None:
    person = next((own for own in backend.diary.people() if str(own._id) == st.query_params.get("person")), None)
    if person is None:
        say("This person is not in the diary.", "large")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        show_faces([person._face_id] if person._face_id else [], "large")
        who = f'<p class="said large" dir="auto">{escape(person.relation)}</p>'
        st.html(f'<h1 dir="auto">{escape(person.name)}</h1>{who}')
    times = backend.diary.wearers_times_with(person)
    if not times:
        say("The diary has no times together to show yet.", "large")
    for at, (event, caption, is_checked) in enumerate(times):
        if at < 2:
            st.header("Earlier times" if at else "The last time together", anchor=False)
        with st.container(border=True):
            mark = "" if is_checked else ' <span class="mark draft">Draft: this may be wrong</span>'
            st.html(f'<p class="when">{long_date(event.day)}{mark}</p>')
            show_photos(event.pictures[:3])
            say(caption, "large")
