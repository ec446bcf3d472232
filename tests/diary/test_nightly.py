import re
import shutil
import sqlite3
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from staging import paint, paint_day, tiny_captioner

from lifelog.diary._events.judging import scene_kind
from lifelog.diary._runs.health import one_run_at_a_time
from lifelog.diary._store.library import Library
from lifelog.models._folder import save_model
from lifelog.models._manifest import UNCLEAR_CAPTION

pytestmark = pytest.mark.usefixtures("painted")
CARD = Path("card")


def files_in(folder):
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in folder.glob("*/**/*.*")}


def test_each_scene_gets_its_own_caption(lifelog):
    lifelog("diary", paint_day(CARD, "2024-03-01 12:00", "cooking", "bus", "beach", "ceiling", each=12))
    cooking, bus, beach, ceiling = lifelog.events()
    assert re.search("cooked", cooking["caption"])
    assert re.search(r"\bbus\b", bus["caption"])
    assert re.search("beach", beach["caption"])
    assert (beach["status"], beach["start"], beach["end"]) == (
        "draft",
        "2024-03-01T12:12:00+00:00",
        "2024-03-01T12:17:30+00:00",
    )
    assert (ceiling["status"], ceiling["caption"]) == ("unclear", UNCLEAR_CAPTION)


@pytest.mark.parametrize(
    ("time", "meal"), [("08:00", "breakfast"), ("13:00", "lunch"), ("16:00", "a meal"), ("19:00", "dinner")]
)
def test_the_hour_names_the_meal(lifelog, time, meal):
    lifelog("diary", paint_day(CARD, f"2024-03-01 {time}", "cooking"))
    assert f"cooked {meal}" in lifelog.events()[0]["caption"]


def test_a_second_run_does_nothing(lifelog, painted):
    lifelog("diary", paint_day(CARD, "2024-03-01 12:00", "cat", "bus"))
    before = lifelog.days(), files_in(lifelog.library), painted.photos_seen
    lifelog("diary")
    lifelog("diary", shutil.copytree(CARD, "the same card elsewhere"))
    assert (lifelog.days(), files_in(lifelog.library), painted.photos_seen) == before


def test_a_night_with_nothing_new_never_loads_torch(lifelog):
    lifelog("diary", paint_day(CARD, "2024-03-01 12:00", "cat"))
    command = [sys.executable, "-X", "importtime", "-m", "lifelog", "diary", "--library", lifelog.library]
    listing = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in listing.splitlines()}
    assert "sqlite3" in loaded and "torch" not in loaded


def test_late_photos_keep_the_ids_and_only_they_are_looked_at(lifelog, painted):
    lifelog("diary", paint_day(CARD, "2024-03-01 12:00", "cat", "bus"))
    cat, bus = lifelog.events()
    paint_day(CARD, "2024-03-01 12:08", "bus", "beach")
    paint_day(CARD, "2024-03-01 08:00", "cooking")
    lifelog("diary")
    events = lifelog.events()
    assert [len(event["photos"]) for event in events] == [8, 8, 16, 8]
    assert [event["id"] for event in events[1:3]] == [cat["id"], bus["id"]]
    assert painted.photos_seen == 40


def test_a_run_that_stopped_is_finished_by_the_next_even_without_the_card(lifelog, painted, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(painted, "embed", lambda _: open("/no/such/file"))  # noqa: SIM115, PTH123
        lifelog("diary", paint_day(CARD, "2024-03-01 12:00", "cat"), code=1)
    shutil.rmtree(CARD)
    assert "card is missing" in lifelog("diary").err
    assert len(lifelog.times()) == 8


def test_a_second_copy_is_told_that_one_is_running(lifelog):
    with Library(lifelog.library, create=True) as library, one_run_at_a_time(library):
        assert "already running" in lifelog("diary", paint_day(CARD, "2024-03-01 12:00", "cat"), code=1).err


def test_a_library_is_private_and_can_be_moved(lifelog):
    lifelog("diary", paint_day(CARD, "2024-03-01 12:00", "cat"))
    before = lifelog.days()
    assert stat.S_IMODE(lifelog.library.stat().st_mode) == 0o700
    shutil.move(lifelog.library, "moved")
    shutil.rmtree("moved/pages")
    lifelog("diary", "--library", "moved")
    assert lifelog.days("--library", "moved") == before
    [source, *_] = re.findall(r'src="([^"]+)"', Path("moved/pages/2024-03-01.html").read_text())
    assert (Path("moved/pages") / source).is_file()


def test_another_model_rewrites_the_drafts_and_must_get_its_own_kind_of_features(lifelog):
    lifelog("diary", paint_day(CARD, "2024-03-01 12:00", "cat"))
    before = lifelog.events()
    other = tiny_captioner(features=768)
    save_model(other, Path("other kind"))
    assert "made-up" in lifelog("diary", "--model", "other kind", code=2).err
    other.feature_kind = scene_kind()
    save_model(other, Path("untrained"))
    lifelog("diary", "--model", "untrained")
    assert lifelog.events()[0]["caption"] != before[0]["caption"]
    lifelog("diary", "--model", "starter")
    assert lifelog.events() == before


def test_a_newer_library_is_left_alone(lifelog):
    lifelog("diary", paint_day(CARD, "2024-03-01 12:00", "cat"))
    sqlite3.connect(lifelog.library / "library.sqlite").execute("PRAGMA user_version = 99")
    assert "newer Lifelog" in lifelog("diary", code=2).err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["diary"], "no library"),
        (["diary", "nowhere"], "nowhere does not exist"),
        (["diary", CARD, "--timezone", "Mars/Olympus"], "no time zone called"),
        (["diary", CARD, "--date", "01/02/2024"], "year first"),
        (["diary", CARD, "--clock-offset", "soon"], "not a clock offset"),
        (["diary", CARD, "--model", CARD], "not a model folder"),
        (["diary", CARD, "--library", CARD], "in use for something else"),
        (["export", "--format", "json"], "no library"),
    ],
)
def test_a_mistake_gets_one_sentence(lifelog, arguments, cause):
    paint(CARD / "a.jpg", taken="2024-03-01 10:00:00")
    [line] = lifelog(*arguments, code=2).err.splitlines()
    assert cause in line


def test_two_like_events_in_a_row_are_put_in_other_words(lifelog):
    paint_day(CARD, "2024-03-01 12:00", "beach")
    lifelog("diary", paint_day(CARD, "2024-03-01 14:00", "beach"))
    first, second = (event["caption"] for event in lifelog.events())
    assert first != second
    assert re.search("beach|sea", second)
