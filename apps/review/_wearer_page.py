"""The wearer's view: one event at a time, and nothing that can change the diary."""

import streamlit as st

from lifelog.diary._output.pages import days_beside, long_date, time_span
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Event, list_days, read_day

from ._backend import Backend
from ._showing import choose_day, go_to_day, photo_url
from ._static import component

DRAFTS_SETTING = "wearer_sees_drafts"
DRAFT_CHOICES = {
    "marked": "Show them, marked as drafts",
    "photos": "Show their photos, but leave out the words",
    "nothing": "Leave them out altogether",
}
_MOST_IN_SEQUENCE = 24


def show_wearers_view(backend: Backend, library: Library) -> None:
    _show_day(backend)
    st.page_link(st.session_state["pages"]["review"], label="For the caregiver")


# A view that is left open must soon drop what has since been made private.
@st.fragment(run_every=5)
def _show_day(backend: Backend) -> None:
    with backend.library() as library:
        drafts = library.setting(DRAFTS_SETTING) or "marked"
        confirmed = "SELECT DISTINCT day FROM events WHERE status = 'confirmed' ORDER BY day"
        days = library.column(confirmed) if drafts == "nothing" else list_days(library)
        if not days:
            st.header("There are no days to look back on yet.", anchor=False)
            return
        day = choose_day(days, days[-1])
        events = [event for event in read_day(library, day, include_private=False) if event.pictures]
    earlier, later = days_beside(day, days)
    component("viewer")(
        key="viewer",
        data={
            "day": long_date(day),
            "earlier": earlier,
            "later": later,
            "events": [_slide(event, drafts) for event in events if event.status == "confirmed" or drafts != "nothing"],
        },
        on_day_change=lambda: go_to_day(st.session_state["viewer"]["day"]),
    )


def _slide(event: Event, drafts: str) -> dict:
    telling = [photo for photo in event.photos if not photo.is_blank] or event.pictures
    has_words = event.status == "confirmed" or (event.status == "draft" and drafts == "marked")
    return {
        "id": event.id,
        "when": time_span(event),
        "picture": photo_url(event.pictures[0]),
        "sequence": [photo_url(photo) for photo in telling[:: -(-len(telling) // _MOST_IN_SEQUENCE)]],
        "words": "\n".join(filter(None, [event.caption if has_words else "", event.note])),
        "draft": has_words and event.status == "draft",
    }
