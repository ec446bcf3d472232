"""Adds photos without a terminal."""

import os
from datetime import date
from pathlib import Path

import streamlit as st

from feature_extraction._errors import FAILURES, InputError, explain
from feature_extraction._messages import tr
from lifelog.diary._household_diary import Doubt
from lifelog.diary._output.wording import long_date

from ._backend import Backend
from ._clock_doubt import ask_about_clock
from ._clock_questions import show_answered_questions, show_clock_questions
from ._fields import ask_day, ask_zone
from ._folders import cameras_on, choose_folder, disks
from ._import_job import ImportJob
from ._import_times import show_ends
from ._job_progress import show_messages, show_progress, start_job
from ._past_imports import show_corrections, show_past_imports, show_watched_folders
from ._phone_section import show_phones
from ._showing import on_edit, say, show_refusal


def show_import(backend: Backend) -> None:
    diary, job = backend.diary, backend.import_job
    st.header(tr("Add photos"), anchor=False)
    if diary.notice():
        st.write(tr("This is the sample diary, which real photos must not join. The Lifelog icon opens your own."))
        return
    if job and job.is_running:
        show_progress(job)
        return
    # In containers, so that the coming and going of one part does not fold up the others.
    with st.container():
        show_refusal()
        if doubt := diary.doubted_clock():
            ask_about_clock(backend, doubt)
        show_clock_questions(backend)
        if job and job.page == "import":
            _show_outcome(backend, job, doubt)
    with st.container():
        _show_form(backend)
    with st.container():
        show_phones(backend)
    show_past_imports(backend)
    show_watched_folders(diary)
    show_answered_questions(backend)


def _show_form(backend: Backend) -> None:
    diary = backend.diary
    likely = [*filter(os.path.isdir, diary.watched_folders()), *(own for disk in disks() for own in cameras_on(disk))]
    st.write(tr("Plug in the camera, and choose its folder. Nothing on the camera is changed."))
    label = tr("The camera's folder, or a Takeout zip")
    folder = choose_folder(label, "folder", likely, tr("Cameras, and folders nearby"), zips=True)
    go_ahead = st.container()
    with st.expander(tr("Time zone and date")):
        zone = ask_zone(tr("The wearer's time zone"), diary.zone_name())
        day = ask_day(tr("The day, for photos that have only a time"), None, date(2001, 1, 1), date.today())

    def add(chosen: Path) -> None:
        start_job(backend, lambda own: own.add_photos(chosen, timezone=zone, date=day), chosen)

    # Not a callback, which would add the folder that the box held before its last change.
    if go_ahead.button(tr("Add the photos"), type="primary"):
        with go_ahead:
            try:
                if not folder:
                    raise InputError(tr("Choose the camera's folder first."))
                if not (kind := diary.vet_source(folder)):
                    add(folder)
                    st.rerun()
                say(
                    tr("That is {kind}. Every picture in it would join the diary, now and each night.", kind=kind),
                    "warning",
                )
                st.button(tr("Add them all the same"), on_click=on_edit(add, folder))
            except FAILURES as error:
                say(explain(error), "warning")


def _show_outcome(backend: Backend, job: ImportJob, doubt: Doubt | None) -> None:
    show_messages(job)
    if job.to_confirm:
        st.write(tr("Nothing has been changed yet."))
        with st.container(horizontal=True):
            st.button(
                tr("Leave them as they are"), type="primary", on_click=setattr, args=(backend, "import_job", None)
            )
            st.button(tr("Lose them for good"), on_click=on_edit(start_job, backend, job.to_confirm))
    for past in backend.diary.past_imports(len(job.imports)):
        if past.whole.import_id in job.imports and not (doubt and doubt.part.import_id == past.whole.import_id):
            with st.container(border=True, key=f"new-import-{past.whole.import_id}"):
                show_ends(backend.diary.ends_of(past.whole))
                show_corrections(backend, past, "new")
    if job.days and not doubt and st.button(tr("Review {date}", date=long_date(job.days[-1])), type="primary"):
        st.switch_page(st.session_state["pages"]["review"], query_params={"day": job.days[-1]})
    if job.source and job.imports and not doubt and not backend.diary.is_on("nightly run"):
        st.page_link(st.session_state["pages"]["settings"], label=tr("Have this done every night →"))
