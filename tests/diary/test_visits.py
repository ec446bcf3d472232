"""What the wearer is shown, what comes back, and what is kept of their devices, the PIN and their record."""

import csv
import io
import shutil
import time
from datetime import date, timedelta
from pathlib import Path

import pytest
from staging import day_with_a_bathroom, is_anywhere, paint_day

from lifelog import InputError
from lifelog.diary._app_diary import AppDiary

TODAY = date(2024, 3, 2)


@pytest.fixture
def events(diary):
    return day_with_a_bathroom(diary)


@pytest.fixture
def app(diary, events):
    """It only reads and records. Edits go through `diary`, which follows them before it returns."""
    return AppDiary(diary.folder)


def record(app):
    return list(csv.DictReader(io.StringIO(app.recollections_as_csv().decode("utf-8-sig"))))


def test_the_wearer_gets_only_the_words_and_photos_that_they_may_see(diary, app, events):
    cat, bus, beach, _ = (app.event(event.id) for event in events)
    diary.confirm(cat.id, "I fed Quillon.")
    diary.leave_out(beach.id)
    diary.add_event("2024-03-01 18:00", "Ann rang.")
    photos = [photo for event in events for photo in app.event(event.id).photos]
    for drafts, told, illustrated in [
        ("marked", [("I fed Quillon.", False), (app.event(bus.id).text, True), ("Ann rang.", False)], [cat, bus]),
        ("photos", [("I fed Quillon.", False), ("", False), ("Ann rang.", False)], [cat, bus]),
        ("nothing", [("I fed Quillon.", False), ("Ann rang.", False)], [cat]),
    ]:
        diary.change_setting("wearer-sees-drafts", drafts)
        visit = app.visit(None, TODAY)
        assert [(own.event.text, own.is_draft) for own in visit.occasions] == told
        public = [photo.id for event in illustrated for photo in event.photos if not photo.private]
        assert [photo.id for photo in photos if app.wearers_photo(photo.digest)] == public
    assert any(photo.private for photo in cat.photos)


def test_a_visit_opens_on_yesterday_or_else_on_the_latest_day_with_something_to_show(diary, app):
    for day, scene in (2, "cat"), (3, "toilet"), (4, "ceiling"), (20, "bus"):
        diary.add_photos(paint_day(Path(f"card-{day}"), f"2024-03-{day:02} 12:00", scene))
    assert [app.visit(None, date(2024, 3, day)).day[-2:] for day in (1, 2, 3, 4, 5)] == ["01", "01", "02", "02", "02"]
    assert [app.visit(day, date(2024, 3, 5)).day[-2:] for day in ("2024-03-01", "2024-03-03")] == ["01", "02"]
    assert app.visit(None, date(2024, 2, 1)) is None


def test_starred_occasions_come_back_two_at_a_time_after_growing_intervals(diary, app, events):
    diary.add_photos(paint_day(Path("later"), "2024-03-02 12:00", "cooking"))
    for event in events:
        diary.star(event.id)
    shown = {event.id: [] for event in events}
    for days in range(2, 32):
        today = date(2024, 3, 1) + timedelta(days)
        coming_back = app.visit(None, today).coming_back
        for own in coming_back:
            app.note_viewing(own, today, None)
            shown[str(own.event.id)].append(days)
        assert app.visit(None, today).coming_back == coming_back
    assert list(shown.values()) == [[2, 4, 8, 15, 29], [2, 4, 8, 15, 29], [3, 5, 9, 16, 30], []]
    assert record(app) == []


def test_the_record_follows_its_occasions_and_holds_nothing_private_or_erased(diary, app, events):
    cat, bus, beach = app.visit(None, TODAY).occasions
    app.note_viewing(cat, TODAY - timedelta(1), "photos")
    diary.change_setting("i-remember-this", "on")
    diary.confirm(cat.event.id, "=1+1")
    before = diary.events(include_private=True)
    for occasion, cue in (cat, "photos"), (cat, None), (bus, "words"), (bus, ""), (beach, "words"):
        app.note_viewing(occasion, TODAY, cue)
    assert diary.events(include_private=True) == before
    assert [row["remembered"] for row in record(app)] == ["from the photos", "", "with the words"]
    assert list(record(app)[0].values())[:5] == ["2024-03-02", "2024-03-01", "12:00", "1", "'=1+1"]
    diary.join(bus.event.id)
    assert [row["remembered"] for row in record(app)] == ["from the photos", "with the words"]
    diary.set_private(bus.event.id)
    assert len(record(app)) == 1
    diary.set_private(bus.event.id, False)
    diary.erase(diary.plan_erasure(cat.event.id))
    assert [row["remembered"] for row in record(app)] == ["with the words"]
    app.erase_recollections()
    assert record(app) == []


def test_a_restore_brings_back_no_revoked_device_or_old_pin_and_loses_no_record(diary, app):
    revoked = app.add_wearers_device("Lost")
    app.set_pin("1111")
    diary.change_setting("i-remember-this", "on")
    diary.back_up("backup")
    app.revoke_device(app.device_with_key(revoked))
    kept = app.add_wearers_device("New")
    app.set_pin("2222")
    app.note_viewing(app.visit(None, TODAY).best, TODAY, "photos")
    diary.restore("backup")
    assert (app.device_with_key(revoked), app.device_with_key(kept).name) == (None, "New")
    assert app.is_the_pin("2222") and len(record(app)) == 1
    shutil.rmtree(diary.folder)
    diary.restore("backup")
    assert app.devices() == []


def test_wrong_pins_bring_a_wait_and_a_forgotten_one_is_replaced(lifelog, monkeypatch):
    assert "no library" in lifelog("pin", stdin="97531864\n", code=2).err
    app, now = AppDiary(lifelog.library), time.time()
    assert "4 to 12 digits" in lifelog("pin", stdin="abc\n", code=2).err
    lifelog("pin", stdin="97531864\n")
    assert not is_anywhere(lifelog.library, b"97531864")
    monkeypatch.setattr(time, "time", lambda: now)
    assert not any(app.is_the_pin("0000") for _ in range(5))
    with pytest.raises(InputError, match="in 1 minute"):
        app.is_the_pin("97531864")
    now += 61
    assert not app.is_the_pin("0000")
    with pytest.raises(InputError, match="in 2 minutes"):
        app.is_the_pin("97531864")
    lifelog("pin", stdin="2468\n")
    assert app.is_the_pin("2468") and not app.is_the_pin("97531864")
