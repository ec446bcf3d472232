"""A person's words stay with the photos that they were about, and never vanish unseen."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image
from staging import day_with_a_bathroom, paint, paint_day

from lifelog import Conflict, InputError
from lifelog.diary._app_diary import AppDiary, Box

DAY = "2024-03-01"


@pytest.fixture
def events(diary):
    return day_with_a_bathroom(diary)


@pytest.fixture
def app(diary, events, monkeypatch):
    monkeypatch.setattr(AppDiary, "_follow", lambda *_: None)  # No thread may outlive the test.
    return AppDiary(diary.folder)


def box(event, editor):
    return Box(int(event.id), event.photos[0].id, editor)


def history(diary, event):
    return [edit.text for edit in diary.history(event.id)]


def what_people_decided(app):
    return [
        (event.id, event.confirmed_text, event.note, event.picture_id, event.private, photos)
        for event in map(app.event, (event.id for event in app.events(include_private=True)))
        for photos in [[(photo.id, photo.turn, photo.private or event.private) for photo in event.photos]]
    ]


EDITS = [
    lambda diary, event: diary.confirm(event.id, f"{event.caption[:9]}!"),
    lambda diary, event: diary.write_note(event.id, f"Before {event.note[:9]}"),
    lambda diary, event: diary.set_private(event.id, not event.private),
    lambda diary, event: diary.set_photos_private([event.photos[0].id], not event.photos[0].private),
    lambda diary, event: diary.choose_picture(event.photos[-1].id),
    lambda diary, event: diary.turn_photo(event.photos[-1].id, 90),
    lambda diary, event: diary.split(event.photos[len(event.photos) // 2].id),
    lambda diary, event: diary.join(event.id),
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(EDITS), st.integers(0, 3)), min_size=1, max_size=8))
def test_any_run_of_edits_can_be_undone_step_by_step(app, edits):
    done = []
    for edit, position in edits:
        events, before = app.events(include_private=True), what_people_decided(app)
        event = events[position % len(events)]
        latest = app.edit_to_undo(app.event(event.id))
        try:
            edit(app, event)
        except InputError:
            assert what_people_decided(app) == before
        if app.edit_to_undo(app.event(event.id)) != latest:
            done.append((event.id, before))
    for event_id, before in reversed(done):
        app.undo(event_id)
        assert what_people_decided(app) == before


def test_joining_keeps_all_that_was_written_and_splitting_gives_it_back(diary, events):
    cat, bus, *_ = events
    diary.confirm(cat.id, "I fed Biscuit.")
    diary.confirm(bus.id, "I took the 41.")
    diary.confirm(bus.id, "I took the 42.")
    diary.write_note(bus.id, "It was late.")
    diary.join(cat.id)
    joined = diary.events(include_private=True)[0]
    assert (joined.caption, joined.note, len(joined.photos)) == ("I fed Biscuit. I took the 42.", "It was late.", 17)
    assert "I took the 41." in history(diary, joined)
    diary.split(bus.photos[0].id)
    words = [(event.caption, event.note) for event in diary.events()[:2]]
    assert words == [("I fed Biscuit.", ""), ("I took the 42.", "It was late.")]


def test_a_split_outlasts_the_nightly_run_and_is_not_undone_over_a_later_caption(diary, events):
    bus = events[1]
    diary.split(bus.photos[3].id)
    diary.add_photos(paint_day(Path("card"), f"{DAY} 15:00", "cooking"))
    _, first, second, *_ = diary.events()
    assert (first.id, len(first.photos), len(second.photos), second.status) == (bus.id, 3, 5, "draft")
    diary.confirm(second.id, "I changed buses.")
    with pytest.raises(InputError, match="changed since"):
        diary.undo(bus.id)


@pytest.mark.parametrize("mend", [["fix-clock", 2, "--clock-offset", "+3:00"], ["undo-import", 2]])
def test_a_caption_stays_with_its_own_photos_when_a_second_cameras_leave(lifelog, diary, mend):
    diary.add_photos(paint_day(Path("first"), f"{DAY} 12:00", "cat", each=3))
    [event] = diary.events()
    diary.confirm(event.id, "I fed Biscuit.")
    for second in 5, 15, 25, 35:
        paint(Path(f"second/{second}.jpg"), "bus", f"{DAY} 12:00:{second:02}")
    diary.add_photos("second")
    assert len(diary.events()[0].photos) == 7
    assert "4 photos" in lifelog(*mend).out
    first, *others = diary.events()
    assert (first.id, first.caption, first.photos) == (event.id, "I fed Biscuit.", event.photos)
    assert [other.status for other in others] == ["draft"] * (mend[0] == "fix-clock")


def test_a_corrected_clock_takes_a_joined_caption_apart(diary):
    for number, scene in enumerate(["cat", "bus"]):
        diary.add_photos(paint_day(Path(scene), f"{DAY} 1{number}:00", scene))
        diary.confirm(diary.events()[-1].id, f"The {scene}.")
    diary.join(diary.events()[0].id)
    diary.fix_clock(2, "-24:00")
    told = [(event.day, event.caption, event.photos[0].name[:3]) for event in diary.events()]
    assert told == [("2024-02-29", "The bus.", "bus"), (DAY, "The cat.", "cat")]


def test_confirming_several_takes_the_drafts_as_read_and_spares_newer_work(app, events):
    cat, bus, beach = (app.event(event.id) for event in events[:3])
    app.confirm(cat.id, "From another tab.")
    app.keep_typed(box(events[2], "A"), "Half a sent")
    with app._open() as library:
        library.run("UPDATE events SET caption = 'A newer draft.' WHERE id = ?", bus.id)
    app.confirm_drafts([cat, bus, beach])
    confirmed = [event.caption for event in app.events() if event.status == "confirmed"]
    assert confirmed == ["From another tab.", bus.caption]


def test_a_caption_that_was_not_seen_is_not_replaced(diary, events):
    diary.confirm(events[0].id, "Theirs.")
    with pytest.raises(Conflict) as conflict:
        diary.confirm(events[0].id, "Mine.", seen="")
    assert conflict.value.theirs == diary.events()[0].caption == "Theirs."
    diary.confirm(events[0].id, "Mine.", seen="Theirs.")
    with pytest.raises(Conflict, match="nothing was undone"):
        diary.undo(events[0].id, diary.history(events[0].id)[1].id)
    assert history(diary, events[0]) == ["Mine.", "Theirs."]


def test_half_typed_words_that_someone_else_replaces_are_in_the_history(app, events):
    cat = events[0]
    for editor, text in [("A", "I fde"), ("A", "I fed"), ("B", "We sat"), ("A", "I fed him"), ("B", "We sat down")]:
        app.keep_typed(box(cat, editor), text)
    app.confirm(cat.id, "From the terminal.")
    assert history(app, cat) == ["From the terminal.", "We sat down", "I fed him"]
    assert app.undo(cat.id).subject == "the caption"
    assert app.edit_to_undo(app.event(cat.id)) is None


def test_one_sittings_note_is_one_edit_but_a_deletion_is_another(app, events):
    seen = ""
    for note in ["He", "He prured", "He p", "He purred a lto", "He purred a lot.", ""]:
        assert app.keep_note(box(events[0], "A"), note, seen) == ""
        seen = note
    assert history(app, events[0]) == ["", "He purred a lot."]


def test_a_save_whose_reply_was_lost_is_not_taken_for_someone_elses(app, events):
    for editor, note in [("A", "He prured"), ("A", "He purred."), ("B", "Ann came"), ("B", "Ann came.")]:
        app.keep_note(box(events[0], editor), note, seen="")
        assert "prured\n" not in app.events()[0].note
    assert app.events()[0].note.startswith("He purred.\n")


def test_accepting_an_unclear_event_gives_it_no_words_to_learn_or_join(diary, lifelog):
    diary.add_photos(paint_day(Path("card"), f"{DAY} 12:00", "ceiling", "cat"))
    ceiling, cat = diary.events()
    diary.confirm(ceiling.id, ceiling.caption)
    assert (diary.events()[0].status, diary.events()[0].caption) == ("confirmed", ceiling.caption)
    assert not list(diary.folder.glob("personal/*"))
    diary.confirm(cat.id, "I fed Biscuit.")
    diary.join(ceiling.id)
    assert diary.events()[0].caption == "I fed Biscuit."


def test_pages_follow_a_chosen_picture_a_note_and_a_private_mark(diary, events):
    _, bus, beach, _ = events
    page = diary.folder / f"pages/{DAY}.html"
    chosen = next(photo for photo in bus.photos if photo.path.name not in page.read_text())
    diary.choose_picture(chosen.id)
    diary.write_note(bus.id, "<i>Late</i>")
    diary.set_private(beach.id)
    assert chosen.path.name in page.read_text()
    assert "&lt;i&gt;Late" in page.read_text()
    assert "beach" not in page.read_text()


def test_a_turned_photo_is_judged_again_and_is_repaired_turned(diary, events, painted):
    photo, seen = events[1].photos[0], painted.photos_seen
    diary.turn_photo(photo.id, 90)
    diary.add_photos()
    assert painted.photos_seen == seen + 1
    photo.path.unlink()
    diary.check()
    assert Image.open(photo.path).size == (64, 96)
