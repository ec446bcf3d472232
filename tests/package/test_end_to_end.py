"""Real processes and the real models."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

from faults import without_network

ROOT = Path(__file__).parents[2]


def python(*arguments, **environment):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0, done.stderr
    return done


def test_help_does_not_import_torch():
    done = python("-X", "importtime", "-m", "lifelog", "--help")
    assert "diary" in done.stdout
    assert not re.search(r"\| +(torch|numpy)\b", done.stderr)


def test_the_demo_runs_from_a_wheel_and_then_offline(tmp_path, lifelog):
    shutil.copytree(ROOT, "source", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__"))
    python("-m", "build", "--wheel", "--no-isolation", "--outdir", ".", "source")
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {re.split("[/-]", name)[0] for name in wheel.namelist()} == {"lifelog", "feature_extraction"}
        wheel.extractall("installed")
    # Without the site module, the checkout's own editable install cannot stand in for a missing file.
    path = os.pathsep.join([str(tmp_path / "installed"), sysconfig.get_path("purelib")])
    printed = python("-S", "-m", "lifelog", "demo", "--library", "online", PYTHONPATH=path).stdout
    assert "staged" in Path(printed.split("The diary is at ")[1].strip()).read_text()
    with sqlite3.connect("online/library.sqlite") as stored:
        assert stored.execute("SELECT max(second_opinion) FROM observations").fetchone()[0] > 0
    captions = " ".join(event["caption"] for event in lifelog.events("--library", "online"))
    assert all(word in captions for word in ["coffee", "cat", "motorbike"])
    without_network("demo", "--library", "offline")
    assert "cat" in without_network("search", "a kitten", "--library", "offline")
    assert lifelog.days("--library", "offline") == lifelog.days("--library", "online")


def test_a_real_afternoon_becomes_a_diary(lifelog, real_data):
    photos = sorted((real_data / "autographer-days/photos").glob("*_20150517_1[34]*"), key=lambda path: path.name[17:])
    lifelog("diary", *photos[::6], "--timezone", "Europe/Amsterdam")
    assert sorted(lifelog.times()) == sorted(path.name for path in photos[::6])
    assert any("beach" in event["caption"] for event in lifelog.events())
