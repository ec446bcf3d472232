"""The caregiver's page of people: the faces to ask about, and those who are known."""

from collections.abc import Callable

import streamlit as st

from feature_extraction._messages import marked, tr, trn
from lifelog.diary._app_diary import AppDiary
from lifelog.diary._recall.acquaintances import FaceGroup, Person

from ._backend import Backend
from ._showing import dialog, on_edit, say, show_faces, show_refusal
from ._switches import is_turned_on, show_turning_off


def show_people(backend: Backend) -> None:
    diary = backend.diary
    st.header(tr("People"), anchor=False)
    with st.container():
        show_refusal()
    if not is_turned_on(backend, "people"):
        return
    people, groups = diary.people(), diary.groups_to_ask_about()
    for person in people:
        _show_person(diary, person)
    st.subheader(tr("Who is this?"), anchor=False)
    if not groups:
        st.write(tr("There is nobody to ask about. Faces appear here once they keep coming back."))
    for group in groups:
        _ask_about(diary, group)
    _show_marked(diary)
    show_turning_off(diary, "people")


def _ask_about(diary: AppDiary, group: FaceGroup) -> None:
    face_id = group.face_ids[0]

    def save() -> None:
        diary.name_group(face_id, st.session_state[f"name-{face_id}"], st.session_state[f"relation-{face_id}"])

    with st.container(border=True, key=f"group-{face_id}"):
        show_faces(group.face_ids[:6])
        seen = trn("Seen on {count} day.", "Seen on {count} days.", group.days)
        say(" ".join([seen, tr("Is this {name}?", name=group.guess)]) if group.guess else seen, "aside")
        with st.form(f"who-{face_id}", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input(tr("Name"), group.guess, key=f"name-{face_id}")
            st.text_input(tr("Who they are"), key=f"relation-{face_id}", placeholder=tr("my daughter"))
            st.form_submit_button(tr("Save"), type="primary", on_click=on_edit(save))
        with st.container(horizontal=True):
            for label, role in ((tr("This is the wearer"), "wearer"), (tr("Never recognise this person"), "never")):
                st.button(label, key=f"{role}-{face_id}", on_click=on_edit(diary.set_role, face_id, role))
            if len(group.face_ids) > 1 and st.button(tr("Some are someone else…"), key=f"sort-{face_id}"):
                _sort_group(diary, group)


def _show_person(diary: AppDiary, person: Person) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"person-{person._id}"):
        show_faces([person._face_id] if person._face_id else [])
        say(", ".join(filter(None, [person.name, person.relation])), "large")
        st.link_button(tr("Their page"), f"/remember?person={person._id}")
        if st.button(tr("Change…"), key=f"change-person-{person._id}"):
            _change_person(diary, person)


@dialog(marked("Take out the wrong faces"), width="large", on_dismiss="rerun")
def _sort_group(diary: AppDiary, group: FaceGroup) -> None:
    _show_faces_to_take_out(diary, diary.still_together(group))


@dialog(marked("Change this person"), width="large", on_dismiss="rerun")
def _change_person(diary: AppDiary, person: Person) -> None:
    def finish(change: Callable[..., object], *arguments: object) -> None:
        on_edit(change, *arguments)()
        st.rerun()

    with st.form("person", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name, relation = st.text_input(tr("Name"), person.name), st.text_input(tr("Who they are"), person.relation)
        if st.form_submit_button(tr("Save"), type="primary"):
            finish(diary.describe_person, person, name, relation)
    st.caption(tr("To merge two people, give them the same name."))
    for group in diary.groups_of(person):
        with st.container(border=True):
            _show_faces_to_take_out(diary, group)
            if st.button(tr("None of these is this person"), key=f"unname-{group.face_ids[0]}"):
                finish(diary.unname_group, group.face_ids[0])
    st.write(tr("Either button takes their name from every draft. Forgetting also erases their face's measurements."))
    with st.container(horizontal=True, vertical_alignment="center"):
        is_sure = st.checkbox(tr("I am sure"))
        if st.button(tr("Forget this person"), disabled=not is_sure):
            finish(diary.forget_person, person.name)
        if st.button(tr("Never recognise this person"), disabled=not is_sure):
            finish(diary.never_recognise, person)


def _show_faces_to_take_out(diary: AppDiary, group: FaceGroup) -> None:
    with st.container(horizontal=True):
        for face_id in group.face_ids:
            with st.container(width="content", gap="small"):
                show_faces([face_id])
                st.button(tr("Take out"), key=f"out-{face_id}", on_click=on_edit(diary.take_face_out, face_id))


def _show_marked(diary: AppDiary) -> None:
    marked = [(role, group) for role in ("wearer", "never") for group in diary.groups_marked(role)]
    if not marked:
        return
    with st.expander(tr("The wearer, and those never to be recognised")):
        for role, group in marked:
            face_id = group.face_ids[0]
            with st.container(horizontal=True, vertical_alignment="center"):
                show_faces(group.face_ids[:3])
                say(tr("The wearer") if role == "wearer" else tr("Never recognised"))
                st.button(tr("Ask again"), key=f"again-{face_id}", on_click=on_edit(diary.unname_group, face_id))
