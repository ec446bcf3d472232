"""Whatever goes wrong at whichever step, running the command again gives what an undisturbed run does."""

import errno
import json
import shutil
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import pytest
from faults import at_reads_of, fill_disk, is_disturbed, kill
from staging import paint, paint_day

from lifelog.diary._runs.health import one_run_at_a_time, problems
from lifelog.diary._store.library import Library

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork")
each_fault = pytest.mark.parametrize("fault", [kill, fill_disk])
CAPTION = "I fed Quillon the cat."


@pytest.fixture
def events(lifelog, painted):
    lifelog("diary", paint_day(Path("card"), "2024-03-01 12:00", "cat", each=2))
    lifelog("diary", paint_day(Path("card"), "2024-03-01 15:00", "bus", each=2))
    lifelog("correct", lifelog.events()[0]["id"], CAPTION)
    return lifelog.events()


def contents(folder, pattern="**/*"):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).glob(pattern) if path.is_file()}


def diary_of(lifelog):
    with Library(lifelog.library) as library:
        assert library.is_sound()
        learnt = library.column("SELECT caption FROM lessons")
    files = contents(lifelog.library, "photos/*/*.jpg") | contents(lifelog.library, "pages/*.html")
    return lifelog.days("--include-private"), files, learnt


def after_each_fault(lifelog, arguments, fault, folders=(), look=diary_of, **options):
    """Disturbs the command at each step in turn. The caller then mends it, and the result is checked."""
    folders = [lifelog.library, *map(Path, folders)]
    for number, folder in enumerate(folders):
        shutil.copytree(folder, f"before-{number}")
    lifelog(*arguments)
    expected = look(lifelog)
    for step in count(1):
        for number, folder in enumerate(folders):
            shutil.rmtree(folder)
            shutil.copytree(f"before-{number}", folder)
        if not is_disturbed(arguments, fault, step, **options):
            assert step > 3
            return
        yield
        assert look(lifelog) == expected, f"at step {step}"


@each_fault
def test_importing_extracting_and_drafting(lifelog, events, fault, monkeypatch):
    monkeypatch.setattr("lifelog.diary._store.features._PHOTOS_A_FILE", 1)
    paint_day(Path("card"), "2024-03-01 18:00", "beach", each=2)
    for _ in after_each_fault(lifelog, ["diary"], fault):
        assert lifelog.events()[0]["caption"] == CAPTION
        lifelog("diary")


@each_fault
def test_correcting(lifelog, events, fault):
    arguments = "correct", events[1]["id"], "I took the 42 to town."
    for _ in after_each_fault(lifelog, arguments, fault):
        first, second = lifelog.events()
        assert first["caption"] == CAPTION
        # Once it is stored, the nightly run finishes the rest.
        lifelog("diary") if second["status"] == "confirmed" else lifelog(*arguments)


@each_fault
def test_erasing(lifelog, events, fault):
    arguments = "forget", "--event", events[0]["id"], "--yes"
    for _ in after_each_fault(lifelog, arguments, fault):
        lifelog(*arguments) if len(lifelog.events()) == 2 else lifelog("diary")
        assert not [name for name, content in contents(lifelog.library).items() if b"Quillon" in content]
        assert len(contents(lifelog.library, "features/*")) == 1


@each_fault
def test_exporting_leaves_nothing_that_has_since_become_private(lifelog, events, fault):
    Path("out").mkdir()
    arguments = "export", "--format", "html", "--out", "out"

    def after_hiding(_):
        lifelog("private", events[1]["id"])
        lifelog(*arguments)
        return contents("out")

    assert len(list(after_each_fault(lifelog, arguments, fault, ["out"], after_hiding))) > 3


@each_fault
def test_backing_up_leaves_the_earlier_backup_or_the_new_one(lifelog, events, fault):
    lifelog("backup", "stick")
    lifelog("diary", paint_day(Path("card"), "2024-03-02 18:00", "beach", each=1))
    newer = lifelog.events()

    def restored(_):
        shutil.rmtree("new", ignore_errors=True)
        lifelog("restore", "stick", "--library", "new")
        return lifelog.events("--library", "new")

    for _ in after_each_fault(lifelog, ["backup", "stick"], fault, ["stick"], restored):
        assert restored(_) in (events, newer)
        lifelog("backup", "stick")


def test_restoring(lifelog, events):
    lifelog("backup", "stick")
    lifelog("diary", paint_day(Path("card"), "2024-03-02 18:00", "beach", each=1))
    newer = lifelog.events()
    for _ in after_each_fault(lifelog, ["restore", "stick"], kill):
        assert lifelog.events() in (events, newer)
        lifelog("restore", "stick")


def test_pulling_the_card_out(lifelog, events):
    """The files beside the photos turn them, and give their zone."""
    for minute in "01", "02":
        name = f"B00000001_21I6X0_20240301_18{minute}00"
        paint(Path(f"card/DATA/{name}E.jpg"), "beach", f"2024-03-01 18:{minute}:00")
        Path("card/DATA/meta").mkdir(exist_ok=True)
        Path(f"card/DATA/meta/{name}E.json").write_text(json.dumps({"acc_data": {"samples": [[1, 0, 0]]}}))
        with Path("card/DATA/image_table.txt").open("a") as table:
            table.write(f"2024-03-01T18:{minute}:00+0100,{name}E,0\n")
    for _ in after_each_fault(lifelog, ["diary"], lambda: Path("card").rename("pulled"), watch=at_reads_of("card")):
        Path("pulled").rename("card")
        lifelog("diary")
    assert lifelog.events()[-1]["start"].startswith("2024-03-01T17:01")


def test_importing_stops_short_of_a_full_disk_and_what_came_in_is_written_up(lifelog, events, monkeypatch):
    paint_day(Path("card"), "2024-03-02 18:00", "beach", each=5)

    def free_bytes(_):
        return 10**9 + 7 - 3 * len(contents(lifelog.library, "photos/*/*")) + 9

    with monkeypatch.context() as patch:
        patch.setattr("lifelog.diary._store.disk_space.free_bytes", free_bytes)
        assert "Keep them on the camera" in lifelog("diary", code=1).err
    assert len(lifelog.events()[-1]["photos"]) == 2
    monkeypatch.setattr("lifelog.diary._store.disk_space.free_bytes", lambda _: 3 * 10**9)
    assert "about 10 more days" in lifelog("diary").err
    assert len(lifelog.events()[-1]["photos"]) == 5


def test_the_caregiver_is_told_of_a_failed_run_and_of_a_silent_camera(lifelog, events, painted, monkeypatch):
    with Library(lifelog.library) as library:
        assert problems(library) == []
    paint_day(Path("card"), "2024-03-02 18:00", "beach", each=1)
    assert is_disturbed(["diary"], kill, 4)
    with Library(lifelog.library) as library:
        assert "turned off" in problems(library)[0]
        with one_run_at_a_time(library):
            assert problems(library) == []
        with monkeypatch.context() as patch:
            patch.setattr(painted, "embed", lambda _: Path("no such file").read_text())
            lifelog("diary", code=1)
        assert "no such file" in problems(library)[0]
        lifelog("diary")
        assert problems(library) == []
        library.run("UPDATE imports SET made = ?", (datetime.now(UTC) - timedelta(days=4, hours=1)).isoformat())
        assert "for 4 days" in problems(library)[0]


def test_a_file_that_changes_in_a_known_folder_is_noticed(lifelog, events):
    lifelog("diary")
    paint(next(Path("card").glob("cat*")), "beach", "2024-03-05 10:00:00")
    lifelog("diary")
    assert len(lifelog.events()) == 3


def test_a_correction_on_a_full_disk_says_that_it_was_saved(lifelog, events, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("lifelog.diary._output.pages.write_whole", no_room)
        outcome = lifelog("correct", events[1]["id"], "I took the 42.")
        assert "Confirmed" in outcome.out and "is saved" in outcome.err and "disk is full" in outcome.err
        lifelog("private", events[0]["id"])
    assert not [page for page in contents(lifelog.library, "pages/*").values() if b"Quillon" in page]
    lifelog("diary")
    assert "I took the 42." in (lifelog.library / "pages/2024-03-01.html").read_text()


def test_a_killed_restore_never_brings_an_erased_photo_to_the_disk(lifelog, events, diary):
    lifelog("backup", "stick")
    traces = [b"Quillon", *(photo.path.read_bytes() for photo in diary.events()[0].photos)]
    lifelog("forget", "--event", events[0]["id"], "--yes")
    for _ in after_each_fault(lifelog, ["restore", "stick"], kill):
        on_disk = contents(lifelog.library.parent)
        assert not [name for name, content in on_disk.items() if any(trace in content for trace in traces)]
        lifelog("restore", "stick")
