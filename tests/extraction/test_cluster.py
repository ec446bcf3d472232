"""With real worker processes, on loopback."""

import os
import shutil
import signal
import threading
import time
from pathlib import Path

import h5py
import numpy as np
import psutil
import pytest
import timm
import torch
from distributed import Client, LocalCluster
from staging import film, paint, paint_day

from feature_extraction._cluster import connect
from feature_extraction._errors import InputError
from feature_extraction._feature_file import open_features

BACKBONE = "--backbone", "timm:test_resnet", "--weights", "weights.pth"


@pytest.fixture
def photos(monkeypatch):
    monkeypatch.setattr("feature_extraction._shards.FEWEST_FILES_A_TASK", 4)
    torch.save(timm.create_model("test_resnet").state_dict(), "weights.pth")
    for number in range(30):
        paint(Path(f"photos/{number:02}.jpg"))
    film(Path("photos/10.mp4"), np.arange(5) / 25)
    Path("photos/05.jpg").write_text("broken")
    return "photos"


@pytest.fixture(scope="module")
def own_cluster():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "memory_limit": 0}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        yield client


def assert_same(path, other):
    with h5py.File(path) as one, h5py.File(other) as two:
        assert list(one["names"]) == list(two["names"])
        np.testing.assert_allclose(one["features"][:], two["features"][:], atol=1e-5, equal_nan=False)


def kill_a_busy_worker(client, is_time):
    """Gives a list that will hold its id."""
    pids, killed = client.run(os.getpid), []

    def watch():
        deadline = time.monotonic() + 200
        while not killed and time.monotonic() < deadline:
            if is_time() and (busy := [address for address, tasks in client.processing().items() if tasks]):
                killed.append(pids[busy[0]])
                os.kill(killed[0], signal.SIGKILL)
            time.sleep(0.005)

    threading.Thread(target=watch, daemon=True).start()
    return killed


def test_shards_read_as_the_file_of_one_process(lifelog, photos):
    lifelog("extract", photos, "--out", "alone.h5", *BACKBONE)
    assert "05.jpg" in lifelog("extract", photos, "--out", "out/50%.h5", *BACKBONE, "--workers", 2).err
    shutil.move("out", "moved")
    assert_same("moved/50%.h5", "alone.h5")
    shards = sorted(Path("moved/50%.h5.shards").glob("*.h5"))
    assert len(shards) == 8
    shutil.copytree("moved", "incomplete", ignore=shutil.ignore_patterns(shards[0].name))
    with pytest.raises(InputError, match=shards[0].name), open_features(Path("incomplete/50%.h5")):
        pass
    assert "Resuming: 30 of 31" in lifelog("extract", photos, "--out", "moved/50%.h5", *BACKBONE).err
    assert not Path("moved/50%.h5.shards").exists()
    assert_same("moved/50%.h5", "alone.h5")


def test_a_local_cluster_listens_only_on_loopback():
    with connect(1, None) as cluster:
        assert cluster.run_one(os.getpid) != os.getpid()
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        hosts = {own.laddr.ip for process in processes for own in process.net_connections() if own.status == "LISTEN"}
    assert hosts == {"127.0.0.1"}


def test_a_killed_worker_costs_extraction_only_time(lifelog, photos, own_cluster):
    lifelog("extract", photos, "--out", "alone.h5", *BACKBONE)
    killed = kill_a_busy_worker(own_cluster, lambda: any(Path("f.h5.shards").glob("*.h5")))
    lifelog("extract", photos, "--out", "f.h5", *BACKBONE, "--scheduler", own_cluster.scheduler.address)
    assert killed
    assert_same("f.h5", "alone.h5")


def test_a_study_equals_each_wearers_own_run_despite_a_killed_worker_and_a_broken_library(lifelog, own_cluster):
    for hour, wearer in enumerate(("ann", "bo", "cy"), 10):
        paint_day(Path("cards") / wearer, f"2024-03-01 {hour}:00", "cat", each=3)
    paint(Path("libraries/cy/holiday.jpg"))
    own_cluster.wait_for_workers(2)
    killed = kill_a_busy_worker(own_cluster, lambda: any(Path("libraries").glob("*/photos")))
    options = "--libraries", "libraries", "--timezone", "Asia/Tokyo", "--scheduler", own_cluster.scheduler.address
    assert "cy failed" in lifelog("study", "cards", *options, code=1).err
    assert killed
    for wearer in "ann", "bo":
        lifelog("diary", f"cards/{wearer}", "--timezone", "Asia/Tokyo", "--library", wearer)
        expected = lifelog.events("--library", wearer, "--include-private")
        assert expected
        assert lifelog.events("--library", f"libraries/{wearer}", "--include-private") == expected
    shutil.rmtree("cards/cy")
    assert "ann: 0 days written" in lifelog("study", "cards", *options).out
