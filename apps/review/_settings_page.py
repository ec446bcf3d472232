"""What is done each night, the names of people and places, and what the wearer sees."""

import streamlit as st

from ._backend import Backend
from ._routine_section import show_routine
from ._showing import on_edit, say, show_refusal
from ._wearer_settings import show_wearers_settings

_KINDS = {"person": ("People", "Margaret"), "place": ("Places", "the day centre")}


def show_settings(backend: Backend) -> None:
    with st.container():
        show_refusal()
    with st.container():
        show_routine(backend)
    st.header("Names", anchor=False)
    st.write("A name on these lists is offered from its first letter. So is any name in a caption that you confirm.")
    for column, kind in zip(st.columns(2, gap="medium"), _KINDS, strict=True):
        with column:
            _show_names(backend, kind)
    show_wearers_settings(backend.diary)


def _show_names(backend: Backend, kind: str) -> None:
    def add() -> None:
        typed = [st.session_state[f"new-{kind}"]]
        backend.diary.change_names(people=typed if kind == "person" else (), places=typed if kind == "place" else ())
        st.session_state[f"new-{kind}"] = ""

    title, example = _KINDS[kind]
    st.subheader(title, anchor=False)
    with st.form(kind, border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(f"Add a {kind}", key=f"new-{kind}", placeholder=example)
        st.form_submit_button("Add", on_click=on_edit(add))
    for name in backend.diary.names()[kind]:
        with st.container(horizontal=True, vertical_alignment="center"):
            say(name)
            st.button("Remove", key=f"remove-{name}", on_click=on_edit(backend.diary.change_names, remove=[name]))
