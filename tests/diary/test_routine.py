"""The nightly run and the backup as the app turns them on. No test here touches a real scheduler."""

import os
import plistlib
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from staged_schedulers import stage_schedulers
from staging import paint_day

from feature_extraction._errors import InputError, Unavailable
from lifelog.diary._app_diary import AppDiary
from lifelog.diary._runs import schedulers
from lifelog.diary._store.library import Library

AWKWARD = """Zoë's "diary" & <co> 100% $HOME `id` #1; a=b"""
OTHERS_JOBS = b"MAILTO=me\n# caf\xe9\n\n0 9 * * * echo lifelog\n"
DAY = 24 * 3600


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name, value in stage_schedulers(tmp_path / "home").items():
        monkeypatch.setenv(name, value)
    return tmp_path / "home"


@pytest.fixture
def app(lifelog, painted):
    app = AppDiary(lifelog.library)
    app.add_photos(paint_day(Path("card"), "2024-03-01 12:00", "cat", each=2))
    return app


@pytest.fixture
def python(tmp_path, monkeypatch):
    """An awkwardly named program that writes down its arguments, and a library to match."""
    program = tmp_path / AWKWARD / "python"
    program.parent.mkdir()
    program.write_text('#!/bin/sh\nprintf "%s\\n" "$@" > "$HOME/arguments"\n')
    program.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(program))
    return program, program.parent / "library"


def arguments_for(library):
    return ["-P", "-m", "lifelog.apps.review._nightly_job", str(library)]


def as_cron_would(line, **options):
    """By crontab(5): the command follows five fields, and ends at a % that has no backslash before it."""
    command = re.split(rb"(?<!\\)%", line.split(None, 5)[5])[0].replace(rb"\%", b"%")
    return subprocess.run([b"/bin/sh", b"-c", command], **options).returncode


def later(monkeypatch, days, now=time.time):
    monkeypatch.setattr(time, "time", lambda: now() + days * DAY)


def test_cron_gets_one_job_for_each_library_and_keeps_all_others(home, python):
    (home / "table").write_bytes(OTHERS_JOBS)
    library, other = python[1], Path("other")
    for own in library, other, library:
        schedulers.schedule(own)
    schedulers.unschedule(other)
    assert schedulers.is_scheduled(library) and not schedulers.is_scheduled(other)
    nightly, hourly = (home / "table").read_bytes().removeprefix(OTHERS_JOBS).splitlines()
    for line, when, more in (nightly, b"30 4 * * * ", []), (hourly, b"45 * * * * ", ["if-missed"]):
        assert line.startswith(when) and as_cron_would(line) == 0
        assert (home / "arguments").read_text().splitlines() == arguments_for(library) + more
    schedulers.unschedule(library)
    assert (home / "table").read_bytes() == OTHERS_JOBS


def test_a_scheduler_that_refuses_or_is_missing_leaves_it_off(app, home, monkeypatch):
    (home / "table").write_bytes(OTHERS_JOBS)
    with pytest.raises(Unavailable, match="line break"):
        schedulers.schedule(Path("a\n* * * * * b"))
    (home / "denied").touch()
    with pytest.raises(Unavailable, match="not allowed"):
        app.turn("nightly run", True)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Unavailable, match="no scheduler"):
        app.turn("nightly run", True)
    assert not app.routine().on and (home / "table").read_bytes() == OTHERS_JOBS


def test_systemd_takes_over_from_cron_and_leaves_nothing(home, python):
    schedulers.schedule(python[1])
    (home / "has-systemd").touch()
    for _ in range(2):
        schedulers.schedule(python[1])
    assert schedulers.is_scheduled(python[1]) and not (home / "table").read_bytes()
    assert sorted(path.suffix for path in home.glob(".config/systemd/user/*")) == [".service", ".timer"]
    for _ in range(2):
        schedulers.unschedule(python[1])
    assert not [*home.glob(".config/systemd/user/*"), *home.glob("enabled-*")]


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_itself_reads_the_units_as_they_were_meant(home, python):
    (home / "has-systemd").touch()
    schedulers.schedule(python[1])
    verify = ["systemd-analyze", "verify", "--man=no", *home.glob(".config/systemd/user/*")]
    checked = subprocess.run(verify, env=os.environ | {"SYSTEMD_LOG_LEVEL": "debug"}, capture_output=True, text=True)
    assert (
        checked.returncode == 0
        and "OnCalendar: *-*-* 04:30:00" in checked.stdout
        and "Persistent: yes" in checked.stdout
    )
    # It prints the command for a shell, with each $ still doubled: systemd halves those as it starts the job.
    [command] = set(re.findall(r"Command Line: (nice .*)", checked.stdout))
    subprocess.run(["sh", "-c", command.replace(r"\$\$", r"\$")], check=True)
    assert (home / "arguments").read_text().splitlines() == arguments_for(python[1])


def test_launchd_gets_one_agent(home, python, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    for _ in range(2):
        schedulers.schedule(python[1])
    [path] = home.glob("Library/LaunchAgents/*")
    agent = plistlib.loads(path.read_bytes())
    assert agent["ProgramArguments"] == [str(python[0]), *arguments_for(python[1]), "if-missed"]
    assert (agent["Label"], agent["StartCalendarInterval"]) == (path.stem, {"Hour": 4, "Minute": 30})
    assert schedulers.is_scheduled(python[1])
    schedulers.unschedule(python[1])
    assert not path.exists() and not list(home.glob("loaded-*"))


def test_task_scheduler_gets_one_task_without_a_window(home, tmp_path, monkeypatch):
    library = tmp_path / "Zoë & <co>"
    monkeypatch.setattr(sys, "platform", "win32")
    for _ in range(2):
        schedulers.schedule(library)
    [path] = home.glob("task-*")
    task = ElementTree.parse(path)
    assert task.findtext(".//{*}Command").endswith('pythonw.exe"')
    assert task.findtext(".//{*}Arguments") == f'-P -m lifelog.apps.review._nightly_job "{library}"'
    assert task.findtext(".//{*}StartBoundary").endswith("T04:30:00")
    schedulers.unschedule(library)
    assert not path.exists()


def test_the_job_stays_while_either_is_on_and_is_missed_when_it_has_gone(app, home, monkeypatch):
    app.turn("nightly run", True)
    app.turn("backup", True)
    app.turn("nightly run", False)
    assert (app.routine().on, app.routine().is_scheduled) == ({"backup"}, True)
    monkeypatch.setattr(sys, "executable", "/another/python")
    assert not app.routine().is_scheduled
    app.turn("backup", False)
    assert not (home / "table").read_bytes()


def test_the_scheduled_command_does_the_night_and_backs_up_even_after_a_failed_one(app, home, tmp_path):
    (home / "lifelog").mkdir()  # As if the project had been unpacked there.
    app.back_up_into(tmp_path / "backup")
    for chore in "nightly run", "backup":
        app.turn(chore, True)
    nightly, _ = (home / "table").read_bytes().splitlines()
    before = app.routine()
    assert as_cron_would(nightly, cwd=home) == 0
    worked = app.routine()
    assert worked.night_worked > before.night_worked and worked.backup.worked > worked.night_worked
    with Library(app.folder) as library:
        library.remember("model", "/no/such/model")
    assert as_cron_would(nightly, cwd=home) == 1
    failed = app.routine()
    assert failed.night_worked == worked.night_worked and failed.backup.worked > worked.backup.worked
    assert "/no/such/model is no longer there" in app.problems()[0]


def test_a_missed_night_is_made_up_once(app, tmp_path):
    app.back_up_into(tmp_path / "backup")
    app.turn("backup", True)

    def does_work():
        before = app.routine().backup.worked
        app.do_nightly_job(only_if_missed=True)
        return app.routine().backup.worked > before

    assert not does_work()
    with Library(app.folder) as library:
        library.remember("backup on since", str(time.time() - DAY - 3601))
    assert [does_work(), does_work()] == [True, False]


def test_each_is_overdue_only_while_on_and_work_by_hand_counts(app, lifelog, tmp_path, monkeypatch):
    app.back_up_into(tmp_path / "backup")
    app.turn("nightly run", True)
    later(monkeypatch, 2)
    assert app.overdue() == []
    app.turn("backup", True)
    later(monkeypatch, 4)
    assert app.overdue() == ["The nightly run has not worked for 4 days."]
    lifelog("diary")
    assert app.overdue() == []
    later(monkeypatch, 11)
    lifelog("diary")
    assert app.overdue() == [
        "The nightly run has not started by itself for 11 days.",
        "There has been no backup for 9 days.",
    ]
    app.turn("nightly run", False)
    lifelog("backup", "by hand")
    os.utime("by hand/backup.sqlite", (time.time() - 60,) * 2)
    assert app.overdue() == []
    assert app.routine().backup.folder == tmp_path / "backup"


def test_a_backup_made_by_hand_is_kept_up_and_remembered_when_its_disk_is_away(app, lifelog, tmp_path):
    assert app.routine().backup is None
    Path("disk").mkdir()
    lifelog("backup", "disk/mine")
    made = Path("disk/mine/backup.sqlite").stat().st_mtime
    assert (app.routine().backup.folder, app.routine().backup.worked) == (tmp_path / "disk/mine", made)
    app.turn("backup", True)
    shutil.move("disk", "unplugged")
    with pytest.raises(InputError):
        app.do_nightly_job()
    backup = app.routine().backup
    assert "plugged in" in backup.failure and backup.worked == made and not backup.has_gone
    shutil.move("unplugged", "disk")
    app.do_nightly_job()
    assert not app.routine().backup.failure


def test_a_disk_in_use_gets_a_folder_and_a_backup_that_has_gone_is_only_replaced_when_asked(app, tmp_path):
    disk = tmp_path / "disk"
    (disk / "Taxes").mkdir(parents=True)
    for _ in range(2):
        app.back_up_into(disk)
    folder = app.routine().backup.folder
    assert sorted(disk.iterdir()) == [folder, disk / "Taxes"]
    for wrong in Path("relative"), app.folder / "inside", tmp_path / "no" / "such":
        with pytest.raises(InputError):
            app.back_up_into(wrong)
    assert (app.routine().backup.folder, app.routine().backup.failure) == (folder, "")
    shutil.rmtree(folder)
    with pytest.raises(InputError):
        app.back_up_into(folder)
    assert app.routine().backup.has_gone and not folder.exists()
    app.back_up_into(folder, afresh=True)
    assert len(list(folder.glob("photos/*/*.jpg"))) == 2 and not app.routine().backup.failure
