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

from lifelog.diary._ingest.sample_day import stage_sample_day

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
    stage_sample_day(Path("sample"))
    without_network("diary", "sample/sample-0905.jpg", "--library", "offline")
    with sqlite3.connect("offline/library.sqlite") as stored:
        assert stored.execute("SELECT max(second_opinion) FROM observations").fetchone()[0] > 0
    assert "cat" in without_network("search", "a kitten", "--library", "online")
    # The wheel has each language whole.
    assert next(tmp_path.glob("*.whl")).stat().st_size < 40e6
    shipped = [path.relative_to(ROOT / "data") for path in (ROOT / "data").rglob("*.*") if path.suffix != ".pyc"]
    assert [path for path in shipped if not Path("installed/lifelog/data", path).exists()] == []


def test_a_real_afternoon_becomes_a_diary(lifelog, real_data):
    photos = sorted((real_data / "autographer-days/photos").glob("*_20150517_1[34]*"), key=lambda path: path.name[17:])
    lifelog("settings", "second-opinion", "off")
    lifelog("diary", *photos[::6], "--timezone", "Europe/Amsterdam")
    assert sorted(lifelog.times()) == sorted(path.name for path in photos[::6])
    assert any("beach" in event["caption"] for event in lifelog.events())
