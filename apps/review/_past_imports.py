"""The folded parts of Add photos: what was added before, and the folders that are watched."""

from functools import partial

import streamlit as st

from feature_extraction._discovery import as_text
from feature_extraction._reporting import counted
from lifelog.diary._app_diary import AppDiary
from lifelog.diary._household_diary import PastImport
from lifelog.diary._output.wording import date_span, long_date

from ._backend import Backend
from ._import_times import correct_times
from ._job_progress import start_job
from ._showing import on_edit, say

_AT_ONCE = 7


def show_past_imports(backend: Backend) -> None:
    def turn_to(skip: int) -> None:
        st.session_state["imports-skipped"] = skip

    skipped = st.session_state.get("imports-skipped", 0)
    listed = backend.diary.past_imports(_AT_ONCE + 1, skipped)
    if not (listed or skipped):
        return
    with st.expander("Photos added before"):
        for past in listed[:_AT_ONCE]:
            with st.container(border=True, gap="small", key=f"import-{past.whole.import_id}"):
                _show_import(past)
                show_corrections(backend, past, "listed")
        with st.container(horizontal=True):
            if skipped:
                st.button("← Later ones", on_click=turn_to, args=(skipped - _AT_ONCE,))
            if listed[_AT_ONCE:]:
                st.button("Earlier ones →", on_click=turn_to, args=(skipped + _AT_ONCE,))


def show_corrections(backend: Backend, past: PastImport, where: str) -> None:
    key = f"{where}-{past.whole.import_id}"
    with st.container(horizontal=True, gap="small"):
        if st.button("The times are wrong", key=f"wrong-{key}"):
            correct_times(backend, past.whole)
        if st.button("Undo", key=f"undo-import-{key}"):
            confirm_undoing(backend, past)


def show_watched_folders(diary: AppDiary) -> None:
    if not (folders := diary.watched_folders()):
        return
    with st.expander("Watched folders"):
        if diary.is_on("nightly run"):
            st.write("New photos in these are added each night.")
        else:
            st.write("The nightly run adds new photos from these. Turn it on under **Settings**.")
        for folder in folders:
            with st.container(border=True, gap="small"):
                say(as_text(folder))
                st.button("Stop watching", key=f"stop-{str(folder)!a}", on_click=on_edit(diary.stop_watching, folder))


@st.dialog("Take these photos out?", on_dismiss="rerun")
def confirm_undoing(backend: Backend, past: PastImport) -> None:
    _show_import(past)
    st.write("They leave the diary, but for those that someone has worked on. You can add them again.")
    if st.button("Take them out", type="primary"):
        work = partial(AppDiary.take_back, past=past)
        on_edit(start_job, backend, work, even_if_lost=partial(work, even_if_lost=True))()
        st.rerun()


def _show_import(past: PastImport) -> None:
    say(f"{counted(past.whole.photos, 'photo')}, {date_span(past.whole.first_day, past.whole.last_day)}")
    origin = "a phone" if past.is_from_phone else as_text(past.source)
    say(f"From {origin}, added on {long_date(str(past.made.date()))}.", "aside")
