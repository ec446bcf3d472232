"""Turns people and places on and off, each after saying what that keeps or erases."""

import streamlit as st

from feature_extraction._errors import InputError
from lifelog.diary._app_diary import AppDiary
from lifelog.diary._output.wording import WHAT_IS_KEPT

from ._backend import Backend
from ._import_job import ImportJob
from ._job_progress import is_busy, show_messages, show_progress
from ._showing import on_edit, say, unquoted


def is_turned_on(backend: Backend, key: str) -> bool:
    """If it is not ready, this shows what to do, or how far the days already there have come."""
    settings, job = backend.diary.settings(), backend.import_job
    lacks_models = key == "people" and not settings["face-models"]
    if settings[key] == "off" or lacks_models:
        say(WHAT_IS_KEPT[key], "large")
        if lacks_models:
            st.text_input("The folder of the face models, from whoever set Lifelog up", key="face-models")
        st.button(f"Turn {key} on", type="primary", on_click=on_edit(_turn_on, backend, key, lacks_models))
        return False
    if job and job.is_running:
        show_progress(job)
        return False
    if job and job.page == key:
        show_messages(job)
    return True


def show_turning_off(diary: AppDiary, key: str, erased: str) -> None:
    with st.expander(f"Turn {key} off"):
        st.write(f"This erases {erased}, for good. The photos, and the captions that you confirmed, stay.")
        st.button(f"Turn {key} off and erase", on_click=on_edit(diary.change_setting, key, "off"))


def _turn_on(backend: Backend, key: str, needs_models: bool) -> None:
    if needs_models:
        if not (folder := unquoted(st.session_state["face-models"])):
            raise InputError("Type the folder of the face models first.")
        backend.diary.change_setting("face-models", folder)
    backend.diary.change_setting(key, "on")
    if not is_busy(backend):
        backend.import_job = ImportJob(backend.diary, AppDiary.catch_up, page=key)
