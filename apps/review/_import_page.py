"""Adds photos without a terminal."""

import getpass
import os
import string
from datetime import date
from pathlib import Path
from zoneinfo import available_timezones

import streamlit as st

from feature_extraction._discovery import as_text, check_source
from feature_extraction._errors import InputError
from lifelog.diary._output.wording import long_date

from ._backend import Backend
from ._clock_questions import show_clock_questions
from ._import_job import ImportJob
from ._phone_section import show_phones
from ._showing import say, unquoted

_MOST_MESSAGES = 50


def show_import(backend: Backend) -> None:
    st.header("Add photos", anchor=False)
    if backend.diary.notice():
        st.write("This is the sample diary, which real photos must not join. Run `lifelog review` to open your own.")
    elif backend.import_job and backend.import_job.is_running:
        show_progress(backend.import_job)
    else:
        if backend.import_job:
            _show_outcome(backend.import_job)
        show_clock_questions(backend)
        _show_form(backend)
        show_phones(backend)


def _show_form(backend: Backend) -> None:
    likely = [*filter(os.path.isdir, backend.diary.watched_folders()), *_cards()]
    st.session_state.setdefault("folder", as_text(likely[0]) if likely else "")
    st.write("Plug in the camera, and choose its folder. Nothing on the camera is changed.")
    typed = unquoted(st.text_input("The camera's folder", key="folder"))
    folder = Path(typed).expanduser() if typed else Path.home()
    st.selectbox(
        "Or find it",
        list(dict.fromkeys(map(as_text, [*likely, folder.parent, *_subfolders(folder)]))),
        index=None,
        placeholder="Cameras, and folders nearby",
        key="nearby",
        on_change=lambda: st.session_state.update(folder=st.session_state["nearby"] or typed, nearby=None),
    )
    with st.expander("Time zone and date"):
        zones = sorted(available_timezones())
        known = backend.diary.zone_name()
        zone = st.selectbox("The wearer's time zone", zones, zones.index(known) if known in zones else None)
        day = st.date_input("The day, for photos that have only a time", None, date(2001, 1, 1), "today")
    if st.button("Add the photos", type="primary"):
        if not typed:
            raise InputError("Choose the camera's folder first.")
        check_source(folder)
        backend.import_job = ImportJob(
            backend.diary, lambda own: own.add_photos(folder, timezone=zone, date=day), folder
        )
        st.rerun()


@st.fragment(run_every=0.5)
def show_progress(job: ImportJob) -> None:
    if not job.is_running:
        st.rerun()
    counts = f": {job.done:,} of {job.total:,}" if job.total else "…"
    st.progress(min(job.done / max(job.total, 1), 1.0), job.step + counts)
    st.write("Keep the camera plugged in. " * bool(job.source) + "You can use the other pages meanwhile.")


def _show_outcome(job: ImportJob) -> None:
    if job.days and st.button(f"Review {long_date(job.days[-1])}", type="primary"):
        st.switch_page(st.session_state["pages"]["review"], query_params={"day": job.days[-1]})
    for tone, message in job.messages[-_MOST_MESSAGES:]:
        say(message, tone)
    if len(job.messages) > _MOST_MESSAGES:
        say(f"There were {len(job.messages) - _MOST_MESSAGES:,} more messages before these.")
    st.divider()


def _cards() -> list[Path]:
    """Mounted drives that are laid out as a camera's."""
    mounts = [Path("/Volumes"), *(Path(root, getpass.getuser()) for root in ("/media", "/run/media"))]
    drives = [drive for mount in mounts for drive in _subfolders(mount)]
    drives += [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:] if os.name == "nt"]
    return [folder for drive in drives for folder in _subfolders(drive) if folder.name in ("DCIM", "DATA")]


def _subfolders(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.glob("[!.]*") if path.is_dir())[:500]
    except OSError:
        return []
