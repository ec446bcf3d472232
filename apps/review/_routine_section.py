"""The part of Settings that turns the nightly run and the backup on and off, and says when each last worked."""

from datetime import datetime
from functools import partial
from pathlib import Path

import streamlit as st

from feature_extraction._discovery import as_text
from feature_extraction._errors import InputError
from feature_extraction._messages import marked, tr
from lifelog.diary._app_diary import AppDiary
from lifelog.diary._household_diary import NIGHTLY_AT, Chore, Routine
from lifelog.diary._output.wording import clock_time, long_date

from ._backend import Backend
from ._folders import cameras_on, choose_folder, disks
from ._job_progress import show_messages, show_progress, start_job
from ._showing import on_edit, say

# By the chore, and whether it is on.
_STATES = {
    ("nightly run", True): marked("The nightly run is on"),
    ("nightly run", False): marked("The nightly run is off"),
    ("backup", True): marked("The backup is on"),
    ("backup", False): marked("The backup is off"),
}
_SWITCHES = {
    ("nightly run", True): marked("Turn the nightly run off"),
    ("nightly run", False): marked("Turn the nightly run on"),
    ("backup", True): marked("Turn the backup off"),
    ("backup", False): marked("Turn the backup on"),
}


def show_routine(backend: Backend) -> None:
    diary, job = backend.diary, backend.import_job
    st.header(tr("Every night"), anchor=False)
    if job and job.is_running:
        show_progress(job)
        return
    routine = diary.routine()
    with st.container():
        if job and job.page == "settings":
            show_messages(job)
        if routine.on and not routine.is_scheduled:
            say(tr("This computer is not set to start Lifelog at night, so nothing happens by itself."), "warning")
            st.button(tr("Set it again"), type="primary", on_click=on_edit(diary.turn, min(routine.on), True))
    if not diary.notice():
        with st.container(border=True, key="night"):
            _show_night(diary, routine)
        with st.container(border=True, key="backup"):
            _show_backup(backend, routine)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(tr("Check the diary"), on_click=on_edit(start_job, backend, AppDiary.check_and_tell, page="settings"))
        say(tr("It looks for damaged files, and repairs what it can."), "aside")


def _show_night(diary: AppDiary, routine: Routine) -> None:
    _show_state(routine, "nightly run", routine.night_worked)
    hour = clock_time(datetime.combine(datetime.now(), NIGHTLY_AT))
    say(
        tr("It adds new photos at {time}, or when the computer is next on, with the app open or closed.", time=hour),
        "aside",
    )
    _show_switch(diary, routine, "nightly run")


def _show_backup(backend: Backend, routine: Routine) -> None:
    def back_up(folder: Path, afresh: bool = False) -> None:
        start_job(backend, partial(AppDiary.back_up_into, place=folder, afresh=afresh), page="settings")

    backup = routine.backup
    _show_state(routine, "backup", backup.worked if backup else 0)
    if not backup:
        say(tr("It copies the diary to another disk after each night. Plug that disk in, and choose it."), "aside")
        _choose_backup(backend, tr("Turn the backup on"), turns_on=True)
        return
    say(tr("It is in {folder}.", folder=as_text(backup.folder)), "aside")
    if backup.failure:
        say(tr("The last try failed. {cause}", cause=backup.failure), "warning")
    with st.container(horizontal=True, gap="small"):
        st.button(tr("Back up now"), on_click=on_edit(back_up, backup.folder))
        _show_switch(backend.diary, routine, "backup")
    if backup.has_gone:
        say(tr("If the right disk is plugged in, and the old backup has gone from it, make a new one there."), "aside")
        st.button(tr("Start afresh"), on_click=on_edit(back_up, backup.folder, True))
    with st.expander(tr("Use another disk")):
        _choose_backup(backend, tr("Back up there"), turns_on=False)


def _choose_backup(backend: Backend, label: str, turns_on: bool) -> None:
    def start(place: Path | None) -> None:
        if place is None:
            raise InputError(tr("Choose the backup's disk first."))

        def work(diary: AppDiary) -> None:
            diary.back_up_into(place)
            if turns_on:
                diary.turn("backup", True)

        start_job(backend, work, page="settings")

    likely = [disk for disk in disks() if not cameras_on(disk)]
    place = choose_folder(tr("The backup's disk or folder"), "backup-folder", likely, tr("Disks, and folders nearby"))
    # Not a callback, which would use the folder that the box held before its last change.
    if st.button(label, type="primary" if turns_on else "secondary"):
        on_edit(start, place)()
        st.rerun()


def _show_state(routine: Routine, chore: Chore, worked: float) -> None:
    say(tr(_STATES[chore, chore in routine.on]), "large")
    if worked:
        moment = datetime.fromtimestamp(worked)
        last = tr("It last worked on {date}, at {time}.", date=long_date(moment.date()), time=clock_time(moment))
        is_by_hand = chore == "nightly run" and chore not in routine.on
        say(" ".join([last, tr("Adding photos yourself counts.")]) if is_by_hand else last)


def _show_switch(diary: AppDiary, routine: Routine, chore: Chore) -> None:
    is_on = chore in routine.on
    label = tr(_SWITCHES[chore, is_on])
    st.button(label, type="secondary" if is_on else "primary", on_click=on_edit(diary.turn, chore, not is_on))
