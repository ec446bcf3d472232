"""Starts the app's one slow job, and shows how far it has come and how it ended."""

from pathlib import Path

import streamlit as st

from feature_extraction._errors import InputError

from ._backend import Backend
from ._import_job import ImportJob, Work
from ._showing import say

_MOST_MESSAGES = 50


def is_busy(backend: Backend) -> bool:
    return bool(backend.import_job and backend.import_job.is_running)


def start_job(
    backend: Backend, work: Work, source: Path | None = None, page: str = "import", even_if_lost: Work | None = None
) -> None:
    """Another tab, or a phone, may have started one since this page was drawn."""
    if is_busy(backend):
        raise InputError("Lifelog is busy with something else. Try again when that has finished.")
    backend.import_job = ImportJob(backend.diary, work, source, page=page, even_if_lost=even_if_lost)


@st.fragment(run_every=1)  # The browser that draws it shares the processor with the job.
def show_progress(job: ImportJob) -> None:
    if not job.is_running:
        st.rerun()
    counts = f": {job.done:,} of {job.total:,}" if job.total else "…"
    st.progress(min(job.done / max(job.total, 1), 1.0), job.step + counts)
    st.write("Keep the camera plugged in. " * bool(job.source) + "You can use the other pages meanwhile.")


def show_messages(job: ImportJob) -> None:
    for tone, message in job.messages[-_MOST_MESSAGES:]:
        say(message, tone)
    if len(job.messages) > _MOST_MESSAGES:
        say(f"There were {len(job.messages) - _MOST_MESSAGES:,} more messages before these.")
