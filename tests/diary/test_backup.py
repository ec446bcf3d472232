import json
import os
import shutil
import sqlite3
from pathlib import Path

import pytest
from staging import paint_day

from lifelog.diary._upkeep import backup

CAPTION = "I fed Quillon the cat."


@pytest.fixture
def events(lifelog, painted):
    """The card has been wiped, and there is a backup."""
    lifelog("diary", paint_day(Path("card"), "2024-03-01 12:00", "cat", "bus", each=6))
    shutil.rmtree("card")
    lifelog("correct", lifelog.events()[0]["id"], CAPTION)
    assert "12 photos" in lifelog("backup", "stick").out
    return lifelog.events()


def photos_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("photos/*/*")}


def test_a_backup_gives_the_same_diary_on_a_new_computer(lifelog, events, painted):
    seen = painted.photos_seen
    assert "sound" in lifelog("restore", "stick", "--library", "new").out
    assert lifelog.events("--library", "new") == events
    assert photos_in("new") == photos_in(lifelog.library)
    assert CAPTION in Path("new/pages/2024-03-01.html").read_text()
    assert painted.photos_seen == seen


@pytest.mark.parametrize("content", [None, b"", b"not a database" * 99])
def test_a_lost_database_is_never_taken_for_a_new_one_and_can_be_restored(lifelog, events, content):
    database = lifelog.library / "library.sqlite"
    database.unlink() if content is None else database.write_bytes(content)
    (lifelog.library / "run.lock").unlink(missing_ok=True)  # As on Windows, where releasing a lock deletes it.
    for command in ["check"], ["diary"], ["backup", "stick"]:
        assert "restore it from a backup" in lifelog(*command, code=2).err
    assert len(photos_in(lifelog.library)) == 12
    lifelog("restore", "stick")
    assert lifelog.events() == events


def test_an_open_app_follows_a_restore_and_the_newer_diary_is_kept_beside(lifelog, events, diary):
    lifelog("diary", paint_day(Path("card"), "2024-03-02 12:00", "beach"))
    lifelog("correct", events[0]["id"], "I fed Quentin the cat.")
    newer = lifelog.events()
    assert "Quentin" in diary.complete(events[1]["id"], "I fed Q")
    assert "lacks what has since been written about 1 event" in lifelog("restore", "stick").err
    assert "Quillon" in diary.complete(events[1]["id"], "I fed Q")
    assert lifelog.events() == events
    [kept] = lifelog.library.parent.glob("library-before-restore-*")
    assert lifelog.events("--library", kept) == newer
    assert len(photos_in(kept)) == 20


def test_what_was_erased_or_made_private_since_stays_so(lifelog, events):
    lifelog("forget", "--event", events[0]["id"], "--yes")
    lifelog("private", events[1]["id"])
    lifelog("restore", "stick")
    assert [event["private"] for event in lifelog.events("--include-private")] == [True]
    assert len(photos_in(lifelog.library)) == 6
    assert not [path for path in lifelog.library.parent.rglob("*.*") if b"Quillon" in path.read_bytes()]
    [kept] = lifelog.library.parent.glob("library-before-restore-*")
    assert photos_in(kept) == photos_in(lifelog.library)


def test_a_later_backup_adds_what_is_new_and_drops_what_was_erased(lifelog, events):
    before = {path: path.stat().st_mtime_ns for path in Path("stick").glob("photos/*/*")}
    lifelog("diary", paint_day(Path("card"), "2024-03-02 12:00", "beach"))
    lifelog("forget", "--event", events[0]["id"], "--yes")
    lifelog("backup", "stick")
    assert photos_in("stick") == photos_in(lifelog.library)
    assert [path.stat().st_mtime_ns == time for path, time in before.items() if path.exists()] == [True] * 6
    assert not [path for path in Path("stick").rglob("*.*") if b"Quillon" in path.read_bytes()]


def test_erasing_during_a_backup_leaves_it_whole(lifelog, events, diary, monkeypatch):
    copy_changed, waiting = backup._copy_changed, [events[0]["id"]]

    def erase_first(*arguments):
        while waiting:
            diary.erase(diary.plan_erasure(waiting.pop()))
        return copy_changed(*arguments)

    monkeypatch.setattr(backup, "_copy_changed", erase_first)
    lifelog("backup", "second")
    lifelog("restore", "second", "--library", "new")
    assert [event["id"] for event in lifelog.events("--library", "new")] == [events[1]["id"]]


def test_damage_does_not_spread_to_the_backup_which_mends_it(lifelog, events):
    good = photos_in("stick")
    cut, gone, *_ = lifelog.library.glob("photos/*/*")
    cut.write_bytes(cut.read_bytes()[:300])
    gone.unlink()
    lifelog("backup", "stick")
    assert photos_in("stick") == good
    assert "is lost" in lifelog("check", code=1).err
    lifelog("restore", "stick")
    assert photos_in(lifelog.library) == good


def test_mistakes_are_refused_and_change_nothing(lifelog, events):
    lifelog("diary", paint_day(Path("card"), "2024-03-02 12:00", "beach"), "--library", "other")
    for arguments, cause in [
        (["backup", "card"], "in use for something else"),
        (["backup", "unplugged/lifelog"], "plugged in"),
        (["backup", lifelog.library / "inside"], "inside the library"),
        (["backup", "stick", "--library", "other"], "another library"),
        (["restore", "stick", "--library", "other"], "another diary"),
        (["restore", "stick", "--library", "card"], "in use for something else"),
        (["restore", "stick", "--library", "stick"], "in use for something else"),
        (["restore", "card"], "not a backup"),
        (["diary", "stick"], "written by Lifelog"),
    ]:
        assert cause in lifelog(*arguments, code=2).err
    sqlite3.connect("stick/backup.sqlite").execute("PRAGMA user_version = 99")
    assert "stick was written by a newer" in lifelog("restore", "stick", code=2).err
    Path("stick/backup.sqlite").write_text("scribbled on" * 99)
    assert "backup.sqlite is damaged" in lifelog("restore", "stick", code=2).err
    Path("stick/backup.json").write_text(json.dumps({"format": "lifelog-backup", "version": 2}))
    assert "newer Lifelog" in lifelog("restore", "stick", code=2).err
    assert lifelog.events() == events


def test_a_backup_is_not_started_again_where_its_disk_was_mounted(lifelog, events, monkeypatch):
    disk, mounted = Path("disk").resolve(), os.path.ismount
    disk.mkdir()
    with monkeypatch.context() as plugged_in:
        plugged_in.setattr("os.path.ismount", lambda path: Path(path) == disk or mounted(path))
        assert "same disk" not in lifelog("backup", "disk/lifelog").err
        shutil.rmtree("disk/lifelog")
        lifelog("backup", "disk/lifelog")  # A second disk, taking turns with the first.
    shutil.rmtree("disk/lifelog")
    lifelog("restore", "stick")
    assert "plugged in" in lifelog("backup", "disk/lifelog", code=2).err
    assert not list(disk.iterdir())
    assert "same disk" in lifelog("backup", "disk/lifelog", "--new").err


def test_an_export_is_taken_neither_for_a_library_nor_into_a_backup(lifelog, events):
    lifelog("export", "--format", "html", "--out", "pages")
    assert "in use" in lifelog("restore", "stick", "--library", "pages", code=2).err
    assert "in use" in lifelog("export", "--format", "html", "--out", "stick", code=2).err
