"""The caregiver's page: a calendar, then the day's events."""

from collections.abc import Sequence
from typing import cast

import streamlit as st

from feature_extraction._reporting import counted
from lifelog.diary._app_diary import AppDiary
from lifelog.diary._output.wording import long_date, time_span
from lifelog.diary._store.records import Event

from ._backend import Backend
from ._event_dialog import change_event
from ._showing import box_data, choose_day, go_to_day, on_edit, say, show_heading, show_photos, show_refusal
from ._static import component

HOW_TO_TYPE = (
    "Grey words are suggestions. Type to change them. **→** takes the next word, **Tab** takes them all, "
    "and **Enter** confirms and goes on."
)


def show_review(backend: Backend) -> None:
    diary = backend.diary
    days = diary.days()
    if not days:
        st.title("Welcome to Lifelog")
        st.write("There are no photos yet. Plug in the camera, then add its photos. They stay on this computer.")
        if st.button("Add photos", type="primary"):
            st.switch_page(st.session_state["pages"]["import"])
        return
    waiting = [day for day, count in diary.counts_to_check().items() if count]
    day = choose_day(days, (waiting or days)[-1])
    read_at, events = diary.open_day(day)
    if notice := diary.notice():
        say(notice, "note")
    # In a container of its own, so that its coming and going does not move the boxes that someone is typing in.
    with st.container():
        show_refusal()
    summary, calendar = st.columns([3, 2], gap="medium")
    with calendar:
        component("calendar")(
            key="calendar",
            data={"day": day, "toCheck": diary.counts_to_check()},
            on_day_change=lambda: go_to_day(st.session_state["calendar"]["day"]),
        )
    with summary:
        _show_summary(diary, day, events)
    for event in events:
        with st.container(border=True, key=f"event-{event.id}"):
            _show_event(diary, event, read_at)
    _show_confirm_several(diary, events, "bottom")
    if other := next((other for other in reversed(waiting) if other != day), None):
        st.button(f"Next to check: {long_date(other)}", on_click=go_to_day, args=(other,))


def _show_summary(diary: AppDiary, day: str, events: Sequence[Event]) -> None:
    def photo_book() -> bytes:
        return cast(bytes, diary.export("pdf", first=day, last=day))

    st.header(long_date(day), anchor=False)
    left = sum(event.needs_checking for event in events)
    say(f"{left} of {counted(len(events), 'event')} still to check." if left else "This day is all checked.", "large")
    st.write(HOW_TO_TYPE)
    with st.container(horizontal=True):
        _show_confirm_several(diary, events, "top")
        st.download_button("Photo book (PDF)", photo_book, f"diary-{day}.pdf", "application/pdf", on_click="ignore")


def _show_event(diary: AppDiary, event: Event, read_at: float) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        show_heading(event)
        hidden = [photo for photo in event.photos if photo.private]
        if event.private:
            uncover = on_edit(diary.set_private, event.id, False)
            st.button("Not private", key=f"uncover-{event.id}", on_click=uncover)
        if edit := diary.edit_to_undo(event):
            st.button(f"Undo {edit.subject}", key=f"undo-{edit.id}", on_click=on_edit(diary.undo, event.id, edit.id))
        if st.button("Change…", key=f"change-{event.id}"):
            change_event(diary, event.id)
    # The caregiver may recognise even a ceiling, so an event without pictures shows something all the same.
    shown = event.as_shown()
    show_photos(shown.pictures or [shown.photos[len(shown.photos) // 2]], event.private)
    confirmed = event.caption if event.status == "confirmed" else None
    component("typing")(
        key=f"caption-{event.id}",
        data=box_data(event, "/_caption", read_at)
        | {
            "label": f"Caption for {time_span(event)}",
            "draft": "" if confirmed else event.caption,
            "confirmed": confirmed,
            "typed": event.typed,
            "typedBy": event.typed_by,
            "isUnclear": not event.text,
            "shape": f"{event.photo_ids[0]} {event.photo_ids[-1]}",
            "skipped": event.private,
        },
        on_confirmed_change=lambda: None,
        on_changed_change=lambda: None,
    )
    if event.note:
        say(event.note, "aside")
    if hidden and not event.private:
        with st.container(horizontal=True, vertical_alignment="center"):
            show_photos(hidden[:4], size="small")
            say(f"{counted(len(hidden), 'private photo')} kept out of the diary.", "aside")
            uncover = on_edit(diary.set_photos_private, [photo.id for photo in hidden[:4]], False)
            st.button("Not private", key=f"uncover-photos-{event.id}", on_click=uncover)


def _show_confirm_several(diary: AppDiary, events: Sequence[Event], where: str) -> None:
    drafts = [event for event in events if event.needs_checking]
    if st.button("Confirm several…", key=f"several-{where}", type="primary", disabled=not drafts):
        _confirm_several(diary, [event.as_shown() for event in drafts if not event.typed])


@st.dialog("Which of these are right?", width="large")
def _confirm_several(diary: AppDiary, drafts: Sequence[Event]) -> None:
    ticked = []
    for event in drafts:
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.checkbox(time_span(event), event.status == "draft", key=f"tick-{event.id}", width=220):
                ticked.append(event)
            show_photos(event.pictures[:1] or event.photos[:1], size="small")
            say(event.caption)
    if st.button(f"Confirm {counted(len(ticked), 'event')}", type="primary", disabled=not ticked):
        on_edit(diary.confirm_drafts, ticked)()
        st.rerun()
