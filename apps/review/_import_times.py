"""Shows an import's first and last photo, asks about a clock that looks wrong, and takes the true time."""

from datetime import date, datetime, timedelta
from functools import partial

import streamlit as st

from feature_extraction._errors import FAILURES, InputError, explain
from feature_extraction._reporting import counted
from lifelog.diary._app_diary import AppDiary
from lifelog.diary._household_diary import Doubt, End, Part
from lifelog.diary._output.wording import clock_time, date_span, long_date

from ._backend import Backend
from ._job_progress import start_job
from ._showing import on_edit, say, show_photos

_WHY = {
    "behind": "These photos are dated long ago.",
    "ahead": "These photos are dated later than when they were added.",
    "as before": "This camera's clock was wrong last time.",
}


def describe(part: Part) -> str:
    return f"{counted(part.photos, 'photo')}, {date_span(part.first_day, part.last_day)}"


def show_ends(ends: list[End]) -> None:
    with st.container(horizontal=True, gap="small"):
        for title, end in zip(("First", "Last") if ends[1:] else ("Taken",), ends, strict=True):
            with st.container(gap="small", width="stretch"):
                show_photos([end.photo] if end.photo else [], end.is_hidden)
                say(f"{title}: {_when(end.taken, end.time_is_known)}")


def ask_about_clock(backend: Backend, doubt: Doubt) -> None:
    part = doubt.part
    with st.container(border=True, key="doubt"):
        say("Is the camera's clock right?", "large")
        say(_WHY[doubt.kind])
        show_ends(backend.diary.ends_of(part))
        if doubt.likely_start:
            say(f"If it is still out by as much as last time, the first was taken on {_when(doubt.likely_start)}.")
        with st.container(horizontal=True, gap="small"):
            if doubt.likely_start:
                st.button("Correct them like that", on_click=on_edit(_move, backend, part, doubt.likely_start))
            if st.button("The times are wrong", key="wrong-doubt"):
                correct_times(backend, part, doubt)
            label = "The times shown are right" if doubt.likely_start else "That is right"
            st.button(label, on_click=on_edit(backend.diary.vouch_for_clock, part.import_id))


@st.dialog("When was this photo really taken?", on_dismiss="rerun")
def correct_times(backend: Backend, offered: Part, doubt: Doubt | None = None) -> None:
    try:
        parts = backend.diary.parts_of(offered.import_id)
        part = offered
        if len(parts) > 1:
            at = parts.index(offered) if offered in parts else 0
            part = st.selectbox("Which photos are wrong?", parts, at, format_func=describe, filter_mode=None)
        first = backend.diary.ends_of(part)[0]
        show_photos([first.photo] if first.photo else [], first.is_hidden)
        say(f"It is dated {_when(first.taken, first.time_is_known)}." + " The others move with it." * (part.photos > 1))
        is_far_out = bool(doubt and doubt.kind == "behind" and part == offered)
        _ask_for_start(backend, part, first, is_far_out)
    except FAILURES as error:
        say(explain(error), "warning")


def _ask_for_start(backend: Backend, part: Part, first: End, is_far_out: bool) -> None:
    """A clock that was reset says nothing of the day or the hour, so neither is offered."""
    latest = date.today() + timedelta(days=1)  # The wearer may be east of this computer.
    with st.form(f"start-{part}", border=False):
        shown = None if is_far_out else min(first.taken.date(), date.today())
        day = st.date_input("The true day (year, month, day)", shown, date(1970, 1, 2), latest)
        clock = first.taken.time()
        if first.time_is_known:
            clock = st.time_input("The true time", None if is_far_out else clock, step=60)
        if st.form_submit_button("Move the photos", type="primary"):
            if day is None or clock is None:
                raise InputError("Give the day and the time. A guess at the time will do.")
            _move(backend, part, datetime.combine(day, clock))
            st.rerun()


def _move(backend: Backend, part: Part, start: datetime) -> None:
    work = partial(AppDiary.move_to, part=part, start=start)
    start_job(backend, work, even_if_lost=partial(work, even_if_lost=True))


def _when(moment: datetime, time_is_known: bool = True) -> str:
    return f"{long_date(str(moment.date()))}, {clock_time(moment) if time_is_known else 'time unknown'}"
