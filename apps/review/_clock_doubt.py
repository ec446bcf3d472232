"""Asks about an import whose times are possible, but look wrong."""

import streamlit as st

from feature_extraction._messages import marked, tr
from lifelog.diary._household_diary import Doubt

from ._backend import Backend
from ._import_times import correct_times, move, show_ends, worded
from ._past_imports import confirm_undoing
from ._showing import on_edit, say

_WHY = {
    "behind": marked("These photos are dated long ago."),
    "ahead": marked("These photos are dated later than when they were added."),
    "as before": marked("This camera's clock was wrong last time."),
}


def ask_about_clock(backend: Backend, doubt: Doubt) -> None:
    diary, part, likely_start = backend.diary, doubt.part, doubt.likely_start
    with st.container(border=True, key="doubt"):
        say(tr("Is the camera's clock right?"), "large")
        say(tr(_WHY[doubt.kind]))
        show_ends(diary.ends_of(part))
        if likely_start:
            when = worded(likely_start)
            say(tr("If it is still out by as much as last time, the first was taken on {when}.", when=when))
            st.button(tr("Correct them like that"), type="primary", on_click=on_edit(move, backend, part, likely_start))
        # A key for each import, so that a second tap cannot answer the next question.
        with st.container(horizontal=True, gap="small"):
            if st.button(tr("The times are wrong"), key=f"wrong-doubt-{part.import_id}"):
                correct_times(backend, part, is_far_out=doubt.kind == "behind")
            label = tr("The clock is right now") if likely_start else tr("That is right")
            st.button(label, key=f"right-{part.import_id}", on_click=on_edit(diary.vouch_for_clock, part.import_id))
            if st.button(tr("Undo"), key=f"undo-doubt-{part.import_id}"):
                confirm_undoing(backend, diary.past_import(part.import_id))
