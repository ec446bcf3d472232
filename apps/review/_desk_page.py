"""Translates a text, or captions photos and videos, piece by piece (thesis A.3)."""

import time
from pathlib import Path

import streamlit as st

from feature_extraction._discovery import is_video
from feature_extraction._errors import InputError
from feature_extraction._messages import in_figures, tr
from feature_extraction._photos import read_photo
from lifelog.diary._app_diary import AppDiary
from lifelog.models._opening import languages_of
from lifelog.research._desk import Desk, is_media
from lifelog.research._document import Document

from ._backend import Backend
from ._review_page import HOW_TO_TYPE
from ._showing import say
from ._static import component

_REMEMBERED = {"translator": "", "source_lang": "", "target_lang": "", "captioner": "starter"}
_EARLIER_SHOWN = 5


def show_desk(backend: Backend) -> None:
    if document := backend.desk.document:
        _show_document(backend.desk, document)
    else:
        _show_form(backend.desk, backend.diary)


def _show_form(desk: Desk, diary: AppDiary) -> None:
    def ask(label: str, name: str, example: str) -> str:
        return st.text_input(label, diary.desk_choice(name) or _REMEMBERED[name], placeholder=example).strip()

    st.header(tr("Translate or caption"), anchor=False)
    st.write(tr("Correct a translation of a text, or captions for photos and videos. None of it joins the diary."))
    files = st.file_uploader(tr("A plain text file, or photos and videos"), accept_multiple_files=True)
    if not files:
        return
    if all(is_media(file.name) for file in files):
        chosen = {"captioner": ask(tr("The captioning model's folder"), "captioner", "starter") or "starter"}
    else:
        chosen = {"translator": ask(tr("The translation model's folder or hub id"), "translator", "google-t5/t5-small")}
        say(tr("Or type empty, for a translator that knows nothing yet and learns from each sentence."), "aside")
        with st.container(horizontal=True):
            chosen |= {
                "source_lang": ask(tr("From"), "source_lang", "en"),
                "target_lang": ask(tr("To"), "target_lang", "de"),
            }
    learns = st.checkbox(tr("Learn from my corrections"), True)
    if st.button(tr("Start"), type="primary"):
        if not (model := chosen.get("translator") or chosen.get("captioner")):
            raise InputError(tr("Name a translation model first, such as google-t5/t5-small."))
        languages = languages_of(chosen.get("source_lang") or None, chosen.get("target_lang") or None)
        with st.spinner(tr("Loading the model…")):
            desk.begin([(file.name, file.getvalue()) for file in files], model, languages, learns)
        for name, value in chosen.items():
            diary.remember_desk_choice(name, value)
        st.rerun()


def _show_document(desk: Desk, document: Document) -> None:
    read_at = time.time()
    pieces, key = document.pieces, f"piece-{document.id}"
    waiting = [at for at, piece in enumerate(pieces) if piece.final is None]
    number = st.session_state.setdefault(key, waiting[0] if waiting else len(pieces) - 1)

    def go_to(other: int) -> None:
        st.session_state[key] = other

    def go_on() -> None:
        still = [at for at, piece in enumerate(pieces) if piece.final is None]
        go_to(next((at for at in still if at > number), still[0] if still else number))

    done, total = in_figures(len(pieces) - len(waiting)), in_figures(len(pieces))
    say(tr("{name}: {done} of {total} confirmed.", name=document.name, done=done, total=total), "large")
    # The work can be saved and closed even if the model has gone.
    correcting = st.container()
    _show_saving(desk, document, bool(waiting))
    with correcting:
        st.write(tr(HOW_TO_TYPE))
        say("\n".join(own.final or own.source for own in pieces[max(number - _EARLIER_SHOWN, 0) : number]), "aside")
        with st.container(border=True, key="event-piece"):
            piece = pieces[number]
            if piece.file and is_video(Path(piece.file)):
                st.video(desk.folder / piece.file, width=480)
            elif piece.file:
                st.image(read_photo(desk.folder / piece.file, 480).image, width=480)
            say(piece.source, "aside" if piece.file else "large")
            data = {
                "id": number,
                "route": "/_desk",
                "document": document.id,
                "label": tr("Translation") if document.languages else tr("Caption"),
                "draft": desk.draft(document.id, number),
                "confirmed": piece.final,
                "typed": piece.typed,
                "takesFocus": True,
                "readAt": read_at,
            }
            component("typing")(key=f"{key}-{number}", data=data, on_confirmed_change=go_on)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(tr("← Back"), on_click=go_to, args=(number - 1,), disabled=number == 0)
            st.button(tr("Next →"), on_click=go_to, args=(number + 1,), disabled=number == len(pieces) - 1)
            say(tr("{number} of {total}", number=in_figures(number + 1), total=total), "aside")


def _show_saving(desk: Desk, document: Document, is_unfinished: bool) -> None:
    st.divider()
    with st.container(horizontal=True):
        files = f"/_desk/{document.id}"
        st.link_button(tr("Save as text"), f"{files}/text", type="secondary" if is_unfinished else "primary")
        if document.languages:
            st.link_button(tr("Save as TMX"), f"{files}/tmx")
        st.link_button(tr("Save time and keystrokes"), f"{files}/log")
        if document.learns:
            with st.popover(tr("Save the model…")), st.form("model", border=False):
                st.write(tr("What it has learnt is lost when the app stops. Save it, and name that folder next time."))
                folder = st.text_input(tr("A new folder on the app's computer")).strip()
                if st.form_submit_button(tr("Save the model")) and folder:
                    desk.save_model(path := Path.home() / Path(folder).expanduser())
                    say(tr("The model is in {path}.", path=path), "aside")
        with st.popover(tr("Close…")):
            st.write(tr("This erases the document and your corrections from the app. Save them first."))
            st.button(tr("Close the document"), on_click=desk.clear)
    if is_unfinished and document.languages:
        say(tr("In a saved text, sentences that you have not confirmed stay in their own language."), "aside")
