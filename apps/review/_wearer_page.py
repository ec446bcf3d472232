"""The wearer's view: one event at a time, and nothing that can change the diary."""

from html import escape

import streamlit as st

from lifelog.diary._output.wording import days_beside, long_date, time_span
from lifelog.diary._store.records import Event

from ._backend import Backend
from ._showing import choose_day, go_to_day, photo_url
from ._static import component

_MOST_IN_SEQUENCE = 24


def show_wearers_view(backend: Backend) -> None:
    _show_day(backend)
    if people := [person for person in backend.diary.people() if person._face_id]:
        links = (
            f'<a href="person?person={own._id}" target="_self">'
            f'<img src="/_face/{own._face_id}" alt="">{escape(own.name)}</a>'
            for own in people
        )
        st.html(f'<nav class="faces people" aria-label="People">{"".join(links)}</nav>')
    st.page_link(st.session_state["pages"]["review"], label="For the caregiver")


# A view that is left open must soon drop what has since been made private.
@st.fragment(run_every=5)
def _show_day(backend: Backend) -> None:
    days = backend.diary.wearers_days()
    if not days:
        st.header("There are no days to look back on yet.", anchor=False)
        return
    day = choose_day(days, days[-1])
    earlier, later = days_beside(day, days)
    component("viewer")(
        key="viewer",
        data={
            "day": long_date(day),
            "earlier": earlier,
            "later": later,
            "events": [_slide(event, caption) for event, caption in backend.diary.wearers_events(day)],
        },
        on_day_change=lambda: go_to_day(st.session_state["viewer"]["day"]),
    )


def _slide(event: Event, caption: str) -> dict:
    telling = [photo for photo in event.photos if not photo.is_blank] or event.pictures
    return {
        "id": event.id,
        "when": time_span(event),
        "picture": photo_url(event.pictures[0]),
        "sequence": [photo_url(photo) for photo in telling[:: -(-len(telling) // _MOST_IN_SEQUENCE)]],
        "words": "\n".join(filter(None, [caption, event.note])),
        "draft": bool(caption) and event.status == "draft",
    }
