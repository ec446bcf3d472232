"""The named places and the towns, with their visits. It has no map, which would have to be fetched."""

import streamlit as st

from feature_extraction._messages import marked, tr, trn
from lifelog.diary._app_diary import AppDiary
from lifelog.diary._output.wording import long_date
from lifelog.diary._recall.whereabouts import Place
from lifelog.diary._store.records import Event

from ._backend import Backend
from ._showing import dialog, on_edit, say, show_photos, show_refusal
from ._switches import is_turned_on, show_turning_off

_MOST_PLACES, _MOST_VISITS = 40, 8


def show_places(backend: Backend) -> None:
    diary = backend.diary
    st.header(tr("Places"), anchor=False)
    with st.container():
        show_refusal()
    if not is_turned_on(backend, "places"):
        return
    st.write(tr("Name a place once, here or under an event's **Change…**, and other visits to it are recognised."))
    for visits in diary.places_to_ask_about():
        with st.container(border=True, key=f"unnamed-{visits[0].id}"):
            say(tr("Where is this? The diary keeps coming back to it."), "large")
            show_photos([photo for event in visits[:3] for photo in event.pictures[:1]])
            show_place_form(diary, visits[0])
    for number, place in enumerate(diary.places()[:_MOST_PLACES]):
        _show_place(diary, place, number)
    st.caption(tr("Towns are named from GeoNames (CC BY 4.0)."))
    show_turning_off(diary, "places")


def show_place_form(diary: AppDiary, event: Event) -> None:
    key = f"place-{event.id}"
    with st.form(f"where-{event.id}", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            tr("Where was this?"), event.named_place or "", key=key, placeholder=tr("home, or the day centre")
        )
        st.form_submit_button(tr("Save"), on_click=on_edit(lambda: diary.name_place(event.id, st.session_state[key])))


def _show_place(diary: AppDiary, place: Place, number: int) -> None:
    with st.container(border=True, key=f"named-place-{number}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            say(place.name, "large")
            say(trn("{count} day", "{count} days", len(place.days)), "aside")
            if not place.is_town and st.button(tr("Change…"), key=f"change-place-{number}"):
                _change_place(diary, place)
        show_photos([photo for event in diary.visits_to(place) for photo in event.pictures[:1]], size="small")
        with st.container(horizontal=True, gap="small"):
            for day in place.days[:_MOST_VISITS]:
                if st.button(long_date(day), key=f"visit-{number}-{day}"):
                    st.switch_page(st.session_state["pages"]["review"], query_params={"day": day})


@dialog(marked("Change this place"))
def _change_place(diary: AppDiary, place: Place) -> None:
    with st.form("place", border=False):
        name = st.text_input(tr("Name"), place.name)
        if st.form_submit_button(tr("Save"), type="primary"):
            on_edit(diary.rename_place, place.name, name)()
            st.rerun()
    st.caption(tr("To merge two places, give them the same name."))
    if st.button(tr("Forget this place")):
        on_edit(diary.forget_place, place.name)()
        st.rerun()
