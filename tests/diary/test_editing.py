from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image
from staging import paint, paint_day

from feature_extraction._errors import InputError
from lifelog.diary._edits import editing
from lifelog.diary._edits.history import read_edits, undo
from lifelog.diary._runs.reviewing import Reviewer
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import read_day, read_event

DAY = "2024-03-01"


@pytest.fixture
def library(lifelog, painted):
    paint(Path("card/odd one.jpg"), "toilet", f"{DAY} 12:01:10")
    lifelog("diary", paint_day(Path("card"), f"{DAY} 12:00", "cat", "bus", "beach", "toilet"))
    with Library(lifelog.library) as opened:
        yield opened


def what_people_decided(library):
    return [
        (event.id, event.status == "confirmed" and event.caption, event.note, event.picture_id, photos)
        for event in read_day(library, DAY)
        for photos in [[(photo.id, photo.private) for photo in event.photos]]
    ]


EDITS = [
    lambda library, event: editing.confirm(library, event.id, f"{event.caption[:9]}!"),
    lambda library, event: editing.write_note(library, event.id, f"Before {event.note[:9]}"),
    lambda library, event: editing.set_event_private(library, event.id, not event.private),
    lambda library, event: editing.set_photos_private(library, [event.photos[0].id], not event.photos[0].private),
    lambda library, event: editing.choose_picture(library, event.photos[-1].id),
    lambda library, event: editing.split_before(library, event.photos[len(event.photos) // 2].id),
    lambda library, event: editing.merge_with_next(library, event.id),
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(EDITS), st.integers(0, 2)), min_size=1, max_size=8))
def test_any_run_of_edits_can_be_undone_step_by_step(library, edits):
    done = []
    for edit, position in edits:
        events, before = read_day(library, DAY), what_people_decided(library)
        event, count = events[position % len(events)], library.value("SELECT count(*) FROM edits")
        try:
            edit(library, event)
        except InputError:
            assert what_people_decided(library) == before
        if library.value("SELECT count(*) FROM edits") > count:
            done.append((event.id, before))
    for event_id, before in reversed(done):
        undo(library, event_id)
        assert what_people_decided(library) == before


def test_joining_keeps_all_that_was_written_about_both(library):
    cat, bus, *_ = read_day(library, DAY)
    editing.confirm(library, cat.id, "I fed Biscuit.")
    editing.confirm(library, bus.id, "I took the 41.")
    editing.confirm(library, bus.id, "I took the 42.")
    editing.write_note(library, bus.id, "It was late.")
    editing.merge_with_next(library, cat.id)
    joined = read_event(library, cat.id)
    assert (joined.caption, joined.note, len(joined.photos)) == ("I fed Biscuit. I took the 42.", "It was late.", 17)
    assert "I took the 41." in [edit.text for edit in read_edits(library, joined)]


def test_a_split_outlasts_the_nightly_run_and_is_not_undone_over_a_later_caption(library, lifelog):
    bus = read_day(library, DAY)[1]
    editing.split_before(library, bus.photos[3].id)
    lifelog("diary", paint_day(Path("card"), f"{DAY} 15:00", "cooking"))
    _, first, second, *_ = read_day(library, DAY)
    assert (first.id, len(first.photos), len(second.photos), second.status) == (bus.id, 3, 5, "draft")
    editing.confirm(library, second.id, "I changed buses.")
    with pytest.raises(InputError, match="changed since"):
        undo(library, bus.id)


def test_confirming_several_takes_the_drafts_as_read_and_spares_newer_work(library):
    cat, bus, beach, _ = read_day(library, DAY)
    editing.confirm(library, cat.id, "From another tab.")
    editing.keep_typed(library, beach.id, "Half a sent")
    library.run("UPDATE events SET caption = 'A newer draft.' WHERE id = ?", bus.id)
    editing.confirm_drafts(library, [cat, bus, beach])
    confirmed = [event.caption for event in read_day(library, DAY) if event.status == "confirmed"]
    assert confirmed == ["From another tab.", bus.caption]


def test_a_note_typed_in_bursts_is_one_edit_but_a_deletion_is_another(library):
    [cat, *_] = read_day(library, DAY)
    for note in ["He", "He purred", "He purred a lot.", ""]:
        editing.write_note(library, cat.id, note)
    assert [edit.text for edit in read_edits(library, cat)] == ["", "He purred a lot."]


def test_taking_off_a_private_mark_leaves_the_bathroom_photo_hidden(library):
    cat, *_, toilet = read_day(library, DAY)
    for event, private in [(cat, True), (cat, False), (toilet, False)]:
        editing.set_event_private(library, event.id, private)
    private = [photo.name for event in read_day(library, DAY) for photo in event.photos if photo.private]
    assert private == ["odd one.jpg"]


def test_pages_follow_a_chosen_picture_a_note_and_a_private_mark(library):
    _, bus, beach, _ = read_day(library, DAY)
    chosen = next(photo for photo in bus.photos if photo not in bus.pictures)
    editing.choose_picture(library, chosen.id)
    editing.write_note(library, bus.id, "<i>Late</i>")
    editing.set_event_private(library, beach.id, True)
    Reviewer(library).follow_edits(library, DAY)
    page = (library.folder / f"pages/{DAY}.html").read_text()
    assert chosen.digest in page
    assert "&lt;i&gt;Late" in page
    assert "beach" not in page


def test_a_turned_photo_is_looked_at_again_and_is_restored_turned(library, lifelog, painted):
    photo, seen = read_day(library, DAY)[1].photos[0], painted.photos_seen
    editing.turn_photo(library, photo.id, 90)
    lifelog("diary")
    assert painted.photos_seen == seen + 1
    library.copy_path(photo.digest).unlink()
    lifelog("check")
    assert Image.open(library.copy_path(photo.digest)).size == (64, 96)
