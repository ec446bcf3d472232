"""The part of Settings that turns the nightly run and the backup on and off, and says when each last worked."""

from datetime import datetime
from functools import partial
from pathlib import Path

import streamlit as st

from feature_extraction._discovery import as_text
from feature_extraction._errors import InputError
from lifelog.diary._app_diary import AppDiary
from lifelog.diary._household_diary import NIGHTLY_AT, Chore, Routine
from lifelog.diary._output.wording import clock_time, long_date

from ._backend import Backend
from ._folders import cameras_on, choose_folder, disks
from ._job_progress import show_messages, show_progress, start_job
from ._showing import on_edit, say


def show_routine(backend: Backend) -> None:
    diary, job = backend.diary, backend.import_job
    st.header("Every night", anchor=False)
    if job and job.is_running:
        show_progress(job)
        return
    routine = diary.routine()
    with st.container():
        if job and job.page == "settings":
            show_messages(job)
        if routine.on and not routine.is_scheduled:
            say("This computer is not set to start Lifelog at night, so nothing happens by itself.", "warning")
            st.button("Set it again", type="primary", on_click=on_edit(diary.turn, min(routine.on), True))
    if not diary.notice():
        with st.container(border=True, key="night"):
            _show_night(diary, routine)
        with st.container(border=True, key="backup"):
            _show_backup(backend, routine)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Check the diary", on_click=on_edit(start_job, backend, AppDiary.check_and_tell, page="settings"))
        say("It looks for damaged files, and repairs what it can.", "aside")


def _show_night(diary: AppDiary, routine: Routine) -> None:
    _show_state(routine, "nightly run", routine.night_worked)
    hour = clock_time(datetime.combine(datetime.now(), NIGHTLY_AT))
    say(f"It adds new photos at {hour}, or when the computer is next on, with the app open or closed.", "aside")
    _show_switch(diary, routine, "nightly run")


def _show_backup(backend: Backend, routine: Routine) -> None:
    def back_up(folder: Path, afresh: bool = False) -> None:
        start_job(backend, partial(AppDiary.back_up_into, place=folder, afresh=afresh), page="settings")

    backup = routine.backup
    _show_state(routine, "backup", backup.worked if backup else 0)
    if not backup:
        say("It copies the diary to another disk after each night. Plug that disk in, and choose it.", "aside")
        _choose_backup(backend, "Turn the backup on", turns_on=True)
        return
    say(f"It is in {as_text(backup.folder)}.", "aside")
    if backup.failure:
        say(f"The last try failed. {backup.failure}", "warning")
    with st.container(horizontal=True, gap="small"):
        st.button("Back up now", on_click=on_edit(back_up, backup.folder))
        _show_switch(backend.diary, routine, "backup")
    if backup.has_gone:
        say("If the right disk is plugged in, and the old backup has gone from it, make a new one there.", "aside")
        st.button("Start afresh", on_click=on_edit(back_up, backup.folder, True))
    with st.expander("Use another disk"):
        _choose_backup(backend, "Back up there", turns_on=False)


def _choose_backup(backend: Backend, label: str, turns_on: bool) -> None:
    def start(place: Path | None) -> None:
        if place is None:
            raise InputError("Choose the backup's disk first.")

        def work(diary: AppDiary) -> None:
            diary.back_up_into(place)
            if turns_on:
                diary.turn("backup", True)

        start_job(backend, work, page="settings")

    likely = [disk for disk in disks() if not cameras_on(disk)]
    place = choose_folder("The backup's disk or folder", "backup-folder", likely, "Disks, and folders nearby")
    # Not a callback, which would use the folder that the box held before its last change.
    if st.button(label, type="primary" if turns_on else "secondary"):
        on_edit(start, place)()
        st.rerun()


def _show_state(routine: Routine, chore: Chore, worked: float) -> None:
    say(f"The {chore} is {'on' if chore in routine.on else 'off'}", "large")
    if worked:
        moment = datetime.fromtimestamp(worked)
        by_hand = " Adding photos yourself counts." * (chore == "nightly run" and chore not in routine.on)
        say(f"It last worked on {long_date(str(moment.date()))}, at {clock_time(moment)}.{by_hand}")


def _show_switch(diary: AppDiary, routine: Routine, chore: Chore) -> None:
    is_on = chore in routine.on
    label = f"Turn the {chore} {'off' if is_on else 'on'}"
    st.button(label, type="secondary" if is_on else "primary", on_click=on_edit(diary.turn, chore, not is_on))
