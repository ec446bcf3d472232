"""People and places, and what the wearer sees."""

import streamlit as st

from lifelog.diary._edits.editing import add_names, list_names, remove_name
from lifelog.diary._store.library import Library

from ._backend import Backend
from ._showing import on_edit, say, show_refusal
from ._wearer_page import DRAFT_CHOICES, DRAFTS_SETTING

_KINDS = {"person": ("People", "Margaret"), "place": ("Places", "the day centre")}


def show_settings(backend: Backend, library: Library) -> None:
    st.header("Names", anchor=False)
    st.write("A name on these lists is offered from its first letter. So is any name in a caption that you confirm.")
    with st.container():
        show_refusal()
    for column, kind in zip(st.columns(2, gap="medium"), _KINDS, strict=True):
        with column:
            _show_names(backend, library, kind)
    st.header("The wearer's view", anchor=False)

    def remember(opened: Library) -> None:
        opened.remember(DRAFTS_SETTING, st.session_state["drafts"])

    choices = list(DRAFT_CHOICES)
    st.radio(
        "Events that nobody has checked yet",
        choices,
        choices.index(library.setting(DRAFTS_SETTING) or "marked"),
        format_func=DRAFT_CHOICES.__getitem__,
        key="drafts",
        on_change=on_edit(backend, remember),
    )


def _show_names(backend: Backend, library: Library, kind: str) -> None:
    def add(opened: Library) -> None:
        add_names(opened, kind, [st.session_state[f"new-{kind}"]])
        st.session_state[f"new-{kind}"] = ""

    title, example = _KINDS[kind]
    st.subheader(title, anchor=False)
    with st.form(kind, border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(f"Add a {kind}", key=f"new-{kind}", placeholder=example)
        st.form_submit_button("Add", on_click=on_edit(backend, add))
    for name in list_names(library, kind):
        with st.container(horizontal=True, vertical_alignment="center"):
            say(name)
            st.button("Remove", key=f"remove-{name}", on_click=on_edit(backend, remove_name, name))
