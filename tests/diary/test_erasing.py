from pathlib import Path

import h5py
import pytest
from PIL import Image
from staging import paint, paint_day

from lifelog.diary._edits import editing
from lifelog.diary._runs.reviewing import Reviewer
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


def test_no_trace_of_an_erased_event_stays_in_any_file(lifelog, events):
    folder, (cat, hall, *_) = lifelog.library, events
    lifelog("correct", cat, "I fed Biscuit.")
    weights_before = (folder / "personal/weights.safetensors").stat().st_size
    lifelog("correct", hall, "I saw Quirinus.")
    lifelog("correct", hall, "I saw Xanthippe. " * 50)
    with Library(folder) as library:
        editing.write_note(library, hall, "Zwolle " * 2000)
        editing.keep_typed(library, hall, "Yggdrasil")
        photos, rows = read_event(library, hall).photos, feature_rows(folder)
        traces = [b"Quirinus", b"Xanthippe", b"Zwolle", b"Yggdrasil", b"hall-01", photos[0].digest.encode()]
        traces += [rows[str(photos[0].id)], library.copy_path(photos[0].digest).read_bytes()]
        traces += [library.value("SELECT look FROM looks WHERE event_id = ?", hall)[:64]]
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
    with Library(lifelog.library) as library:
        editing.set_event_private(library, first, True)
        Reviewer(library).follow_edits(library, "2024-03-01")
    assert ["Xanadu" in event["caption"] for event in lifelog.events()] == [True] + [False] * 10
    lifelog("forget", "--from", "2024-03-01", "--to", "2024-03-02", "--yes")
    assert files_holding(lifelog.library, b"Xanadu") == []
    assert [event["status"] for event in lifelog.events()] == ["draft"] * 10
    assert not list(lifelog.library.glob("personal/*"))


def test_history_that_a_join_and_a_split_moved_elsewhere_is_erased_too(lifelog, events):
    with Library(lifelog.library) as library:
        editing.confirm(library, events[1], "I saw Quirinus.")
        first_photo = read_event(library, events[1]).photos[0]
        editing.merge_with_next(library, events[0])
        editing.split_before(library, first_photo.id)
        editing.confirm(library, events[0], "I fed the cat.")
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
        patch.setattr("lifelog.diary._edits.erasing.write_changed_pages", lambda _: Path("/no/such/file").read_bytes())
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
