import shutil
from pathlib import Path

import h5py
import pytest
from PIL import Image
from staging import film, paint, paint_day

from lifelog import Conflict
from lifelog.diary._edits.words import keep_typed
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import read_event


@pytest.fixture
def events(lifelog, painted):
    paint_day(Path("card"), "2024-03-01 12:00", "cat", "hall", "bus")
    lifelog("diary", paint_day(Path("card"), "2024-03-02 12:00", "beach"), "--timezone", "Europe/Madrid")
    return [event["id"] for event in lifelog.events()]


def files_holding(folder, content):
    return [path.name for path in folder.rglob("*") if path.is_file() and content in path.read_bytes()]


def feature_rows(folder):
    rows = set()
    for path in folder.glob("features/*.h5"):
        with h5py.File(path) as file:
            rows |= {(name, row.tobytes()) for name, row in zip(file["names"].asstr(), file["features"], strict=True)}
    return dict(rows)


def test_no_trace_of_an_erased_event_stays_in_any_file(lifelog, events, diary):
    folder, (cat, hall, *_) = lifelog.library, events
    lifelog("correct", cat, "I fed Biscuit.")
    weights_before = (folder / "personal/weights.safetensors").stat().st_size
    lifelog("correct", hall, "I saw Quirinus.")
    lifelog("correct", hall, "I saw Xanthippe. " * 50)
    diary.write_note(hall, "Zwolle " * 2000)
    with Library(folder) as library:
        for tab, text in enumerate(["Ystad", "Yggdrasil"]):
            keep_typed(library, read_event(library, hall), text, f"tab {tab}")
        photos, rows = read_event(library, hall).photos, feature_rows(folder)
        traces = [b"Quirinus", b"Xanthippe", b"Zwolle", b"Ystad", b"Yggdrasil", b"hall-01", photos[0].digest.encode()]
        traces += [rows[str(photos[0].id)], library.copy_path(photos[0].digest).read_bytes()]
        traces += [library.value("SELECT appearance FROM appearances WHERE event_id = ?", hall)[:64]]
    traces.append((folder / "personal/weights.safetensors").read_bytes()[weights_before // 8 :])
    assert all(files_holding(folder, trace) for trace in traces)
    assert "originals on the card are untouched" in lifelog("forget", "--event", hall, "--yes").out
    assert [files_holding(folder, trace) for trace in traces] == [[]] * len(traces)
    assert len(feature_rows(folder)) == len(lifelog.times()) == 24
    assert len(list(Path("card").iterdir())) == 32
    assert "Biscuit" in lifelog("complete", events[2], "I fed B").out
    lifelog("check")


def test_drafts_that_borrowed_erased_words_lose_them(lifelog, painted):
    for day in range(1, 13):
        paint_day(Path("card"), f"2024-03-{day:02} 12:00", "hall", each=2)
    lifelog("diary", "card")
    first, second, *_ = (event["id"] for event in lifelog.events())
    for event in (first, second):
        lifelog("correct", event, "I went to Xanadu.")
    lifelog("diary")
    assert [event["caption"] for event in lifelog.events()] == ["I went to Xanadu."] * 12
    lifelog("private", first)
    assert ["Xanadu" in event["caption"] for event in lifelog.events()] == [True] + [False] * 10
    lifelog("forget", "--from", "2024-03-01", "--to", "2024-03-02", "--yes")
    assert files_holding(lifelog.library, b"Xanadu") == []
    assert [event["status"] for event in lifelog.events()] == ["draft"] * 10
    assert not list(lifelog.library.glob("personal/*"))


def test_history_that_a_join_and_a_split_moved_elsewhere_is_erased_too(lifelog, events, diary):
    diary.confirm(events[0], "I fed the cat.")
    diary.confirm(events[1], "I saw Quirinus.")
    first_photo = diary.events()[1].photos[0]
    diary.join(events[0])
    diary.split(first_photo.id)
    lifelog("forget", "--event", lifelog.events()[1]["id"], "--yes")
    assert files_holding(lifelog.library, b"Quirinus") == []
    assert lifelog.events()[0]["caption"] == "I fed the cat."


def test_erased_photos_do_not_come_back_renamed_saved_again_or_late(lifelog, events):
    lifelog("forget", "--event", events[0], "--yes")
    lifelog("forget", "--from", "2024-03-01 12:05", "--to", "2024-03-01T11:06+00:00", "--yes")
    left = lifelog.times()
    assert [name for name in sorted(left) if "hall" in name] == [
        f"hall-01.{time}x.jpg" for time in ("1204.00", "1204.30", "1207.00", "1207.30")
    ]
    with Image.open(next(Path("card").glob("cat*"))) as original:
        original.resize((48, 32)).save("card/smaller.jpg", exif=original.getexif())
    paint(Path("card/late.jpg"), "hall", "2024-03-01 12:05:15")
    assert "14 erased photos" in lifelog("diary", Path("card").rename("other")).err
    assert lifelog.times() == left


def test_erasing_that_was_cut_short_is_finished_by_the_next_run(lifelog, events, monkeypatch):
    lifelog("correct", events[3], "I saw Quirinus.")
    with monkeypatch.context() as patch:
        patch.setattr("lifelog.diary._output.pages.write_changed_pages", lambda _: Path("/no/such/file").read_bytes())
        lifelog("forget", "--event", events[3], "--yes", code=1)
    lifelog("diary")
    assert files_holding(lifelog.library, b"Quirinus") == []
    assert len(list(lifelog.library.glob("photos/*/*"))) == 24


@pytest.mark.parametrize(("answer", "code", "left"), [("", 2, 4), ("no\n", 2, 4), ("Y\n", 0, 3)])
def test_it_asks_first(lifelog, events, answer, code, left):
    assert "Erase 8 photos" in lifelog("forget", "--event", events[0], code=code, stdin=answer).err
    assert len(lifelog.events()) == left


def test_check_rebuilds_what_it_can_and_names_what_it_cannot(lifelog, events):
    lifelog("correct", events[0], "I fed Biscuit.")
    before, folder = lifelog.days(), lifelog.library
    copy = next(folder.glob("photos/*/*"))
    damaged = [copy, *folder.glob("features/*"), *folder.glob("personal/*"), *folder.glob("pages/*")]
    sizes = [path.stat().st_size for path in damaged]
    for path in damaged:
        path.write_bytes(path.read_bytes()[:100])
    assert "sound" in lifelog("check").out
    assert lifelog.days() == before
    assert [path.stat().st_size for path in damaged if path.suffix != ".h5"] == [sizes[0], *sizes[2:]]
    copy.unlink()
    Path("card").rename("unplugged")
    assert "is lost; put the original back" in lifelog("check", code=1).err


def clock_times(lifelog):
    return sorted(taken[11:] for taken in lifelog.times().values())


def test_a_span_is_in_the_times_that_the_diary_shows_and_they_are_shown_first(lifelog, diary):
    paint_day(Path("london"), "2024-03-01 09:00", "cat", each=2)
    diary.add_photos(paint_day(Path("london"), "2024-03-01 14:00", "bus", each=2), timezone="Europe/London")
    diary.add_photos(paint_day(Path("abroad"), "2024-03-05 09:00", "beach", each=1), timezone="America/New_York")
    for event, text in zip(diary.events(), ["I fed Biscuit.", "I took the 42."], strict=False):
        diary.confirm(event.id, text)
    asked = lifelog("forget", "--from", "2024-03-01 09:00", "--to", "2024-03-01 09:30", stdin="y\n").err
    assert asked.startswith("2024-03-01 09:00 to 09:00 GMT, 2 photos: “I fed Biscuit.” (confirmed)\nErase 2 photos")
    paint(Path("late/dated in New York.jpg"), "cat", "2024-03-01 09:20:00")
    paint(Path("late/dated in London.jpg"), "cat", "2024-03-01 09:25:00", "+00:00")
    assert "2 erased photos" in lifelog("diary", "late").err
    assert clock_times(lifelog) == ["09:00:00-05:00", "14:00:00+00:00", "14:00:30+00:00"]


def test_an_hour_that_came_twice_is_erased_twice_and_no_more(lifelog, diary):
    for clock in ["00:50+01:00", "01:20+01:00", "01:50+01:00", "01:05+00:00", "01:20+00:00", "02:00+00:00"]:
        paint(Path(f"card/{clock.replace(':', '')}x.jpg"), "cat", f"2024-10-27 {clock[:5]}:00", clock[5:])
    diary.add_photos("card", timezone="Europe/London")
    diary.erase(diary.plan_erasure(first="2024-10-27 01:10", last="2024-10-27 01:29"))
    diary.add_photos(paint(Path("late.jpg"), "cat", "2024-10-27 01:40:00", "+01:00"))
    assert clock_times(lifelog) == [
        f"{at[:5]}:00{at[5:]}" for at in ["00:50+01:00", "01:05+00:00", "01:40+01:00", "01:50+01:00", "02:00+00:00"]
    ]
    diary.erase(diary.plan_erasure(first="2024-10-27 01:00", last="2024-10-27 01:59"))
    assert clock_times(lifelog) == ["00:50:00+01:00", "02:00:00+00:00"]


def test_a_late_photo_or_a_live_photos_clip_does_not_refill_an_erased_event(lifelog, events):
    lifelog("forget", "--event", events[0], "--yes")
    left = lifelog.times()
    paint(Path("late/middle.jpg"), "cat", "2024-03-01 12:01:10")
    shutil.copy(next(Path("card").glob("cat*1200.00x.jpg")), "late/IMG_1.JPG")
    for name in "IMG_1.MP4", "alone.mp4":
        film(Path("late", name), [0, 1, 2], metadata={"creation_time": "2024-03-01T10:59:57Z"})
    assert "3 erased photos, 1 Live Photo clip" in lifelog("diary", "late").err
    assert lifelog.times() == left


def test_a_long_video_that_shares_a_photos_name_is_no_clip(lifelog, diary):
    paint(Path("card/walk.jpg"), "cat", "2024-03-01 12:00:00")
    film(Path("card/walk.mp4"), range(20), metadata={"creation_time": "2024-03-01T13:00:00Z"})
    diary.add_photos("card")
    assert sorted(lifelog.times()) == ["walk.jpg", "walk.mp4"]


def test_correcting_a_clock_brings_nothing_into_an_erased_time_and_loses_nothing_unasked(lifelog, events, diary):
    lifelog("forget", "--from", "2024-03-01 12:00", "--to", "2024-03-01 12:03", "--yes")
    diary.add_photos(paint_day(Path("second"), "2024-03-01 16:02:10", "cooking"))
    before = lifelog.times()
    Path("second").rename("unplugged")
    assert "originals cannot be found" in lifelog("fix-clock", 2, "--clock-offset", "-4:00", code=2).err
    assert lifelog.times() == before
    Path("unplugged").rename("second")
    assert "Left out 4 photos" in lifelog("fix-clock", 2, "--clock-offset", "-4:00").out
    lifelog("diary", "second")
    assert min(lifelog.times().values()) == "2024-03-01T12:04:00+01:00"
    assert len(lifelog.times()) == len(before) - 4


def test_an_erased_events_time_follows_its_own_clock(lifelog, events, diary):
    lifelog("forget", "--event", events[1], "--yes")
    assert diary.fix_clock(1, "+0:04").removed == 0
    diary.add_photos(paint(Path("late.jpg"), "hall", "2024-03-01 12:09:10"))
    assert len(lifelog.times()) == 24


def test_what_arrives_while_the_question_waits_goes_too_unless_someone_writes_about_it(lifelog, events, diary):
    plan = diary.plan_erasure(first="2024-03-01 12:00", last="2024-03-01 12:03")
    diary.add_photos(paint(Path("late.jpg"), "cat", "2024-03-01 12:01:10"))
    diary.confirm(events[0], "I fed Biscuit.")
    with pytest.raises(Conflict, match="nothing was erased"):
        diary.erase(plan)
    diary.undo(events[0])
    assert diary.erase(plan).summary.startswith("9 photos")
    assert min(lifelog.times().values()) == "2024-03-01T12:04:00+01:00"
