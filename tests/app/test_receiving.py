"""The inbox: what it takes from a phone, what it refuses, and that nothing which has arrived is lost."""

import os
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock
from lifelog.apps.review._arrivals import Arrivals
from lifelog.apps.review._pairing import Pairing
from phoning import CHUNK, checksum
from staging import paint

from feature_extraction._errors import Unavailable
from lifelog import InputError
from lifelog.diary._app_diary import AppDiary
from lifelog.diary._devices_diary import SentFile, Use


@pytest.fixture
def app(tmp_path, painted):
    return AppDiary(tmp_path / "library")


def described(name, content):
    return SentFile(name, len(content), checksum(content))


def send(app, name, content):
    file = described(name, content)
    assert app.receive(None, file, 0, content).has_arrived
    return file


def send_photo(app):
    file = send(app, "a.jpg", paint(Path("a.jpg"), "cat", "2024-03-01 10:00:00").read_bytes())
    app.end_sending(None, [])
    return file


def outcome(app, file):
    return app.end_sending(None, [file])[0].outcome


def arrivals_of(app):
    return Arrivals(app, SimpleNamespace(import_job=None))


def later(monkeypatch, seconds):
    now = time.time()
    monkeypatch.setattr("time.time", lambda: now + seconds)


def test_names_are_kept_as_far_as_is_safe_and_those_that_clash_go_in_subfolders(app):
    names = {
        "Bildschirmfoto 2026-06-01 um 10.15.30.png": "Bildschirmfoto 2026-06-01 um 10.15.30.png",
        "Zoë's 10:15:30.JPG": "Zoë's 10.15.30.JPG",
        "../../up.jpg": "up.jpg",
        "C:\\Photos\\back.jpg": "back.jpg",
        ".hidden.jpg": "hidden.jpg",
        "con.jpg": "_con.jpg",
        "line\nbreak\0?\ud800.jpg": "line_break___.jpg",
        "é" * 300 + ".jpg": "é" * 100 + ".jpg",
    }
    for name in names:
        send(app, name, b"one")
    for content in b"one", b"two", b"one", b"three":
        send(app, "image.jpg", content)
    app.end_sending(None, [])
    [batch] = app.waiting_batches()
    held = {path.relative_to(batch).as_posix(): path.read_bytes() for path in batch.rglob("*") if path.is_file()}
    clashing = {"image.jpg": b"one", "again1/image.jpg": b"two", "again2/image.jpg": b"three"}
    assert held == dict.fromkeys(names.values(), b"one") | clashing
    assert batch.parent == app.inbox and batch.name.isalpha()


def test_a_file_resumes_from_its_last_whole_chunk_and_a_damaged_one_is_refused(app):
    content = os.urandom(2 * CHUNK + 10)
    file, chunks = described("long.mp4", content), [content[at : at + CHUNK] for at in range(0, len(content), CHUNK)]
    assert [app.receive(None, file, at * CHUNK, chunks[at]).held for at in (1, 0, 0, 2)] == [0, CHUNK, CHUNK, CHUNK]
    [part] = app.inbox.glob(".senders/*/parts/*")
    with part.open("ab") as torn:
        torn.write(b"half a chunk")
    assert app.receive(None, file, 0, b"").held == CHUNK
    with pytest.raises(InputError, match="wrong length"):
        app.receive(None, file, CHUNK, b"short")
    app.receive(None, file, CHUNK, chunks[1])
    with pytest.raises(InputError, match="damaged on the way"):
        app.receive(None, file, 2 * CHUNK, bytes(10))
    assert [app.receive(None, file, at * CHUNK, chunks[at]).has_arrived for at in range(3)] == [False, False, True]
    assert [path.read_bytes() == content for path in app.inbox.rglob("*.mp4")] == [True]


def test_what_is_past_a_limit_is_refused_before_any_of_it_is_sent(app, monkeypatch):
    for name, size, cause in [("a.mp4", 32 * 10**9 + 1, "32 GB"), ("a.exe", 5, "not a kind"), ("a.jpg", 0, "empty")]:
        with pytest.raises(InputError, match=cause):
            app.receive(None, SentFile(name, size, "0" * 64), 0, b"")
    app.check_sending(None, 5000, 10**11)
    with pytest.raises(InputError, match="up to 5,000"):
        app.check_sending(None, 5001, 1)
    monkeypatch.setattr("lifelog.diary._store.disk_space.free_bytes", lambda _: 3 * 10**9)
    assert app.receive(None, SentFile("a.mp4", 10**9, "0" * 64), 0, b"").held == 0
    with pytest.raises(InputError, match="no room"):
        app.receive(None, SentFile("a.mp4", 10**9 + 1, "0" * 64), 0, b"")


def test_what_a_silent_phone_did_send_is_queued_and_only_unfinished_files_grow_too_old(app, monkeypatch):
    send(app, "whole.jpg", b"whole")
    unfinished = described("half.mp4", bytes(2 * CHUNK))
    app.receive(None, unfinished, 0, bytes(CHUNK))
    assert app.waiting_batches() == []
    for seconds, held in (6 * 24 * 3600, CHUNK), (2 * 24 * 3600, 0):
        later(monkeypatch, seconds)
        assert [(batch / "whole.jpg").read_bytes() for batch in app.waiting_batches()] == [b"whole"]
        assert app.receive(None, unfinished, 0, b"").held == held


def test_a_batch_waits_out_the_nightly_run_and_a_failure(app, monkeypatch):
    def fail(*_):
        raise Unavailable("The model is not here.")

    file, arrivals = send_photo(app), arrivals_of(app)
    with FileLock(app.folder / "run.lock"):
        arrivals.take_up()
    assert (outcome(app, file), arrivals.held_up) == ("arrived", {})
    with monkeypatch.context() as patch:
        patch.setattr(AppDiary, "add_received", fail)
        arrivals.take_up()
    arrivals.take_up()
    assert outcome(app, file) == "arrived" and len(arrivals.held_up) == 1
    later(monkeypatch, 601)
    arrivals.take_up()
    assert (outcome(app, file), arrivals.held_up, app.waiting_batches()) == ("added", {}, [])


def test_an_import_that_fails_after_reading_its_files_is_finished_and_each_file_is_told_of(app, monkeypatch):
    def fail(*_):
        raise Unavailable("The model is not here.")

    undated = paint(Path("undated.jpg")).read_bytes()
    files = [send(app, "cut.jpg", undated[:200]), send(app, "undated.jpg", undated), send_photo(app)]
    arrivals = arrivals_of(app)
    with monkeypatch.context() as patch:
        patch.setattr("lifelog.diary._steps.load_extractor", fail)
        arrivals.take_up()
    arrivals.try_again()
    arrivals.take_up()
    receipts = app.end_sending(None, files)
    assert [own.outcome for own in receipts] == ["unusable", "asked", "added"] and "damaged" in receipts[0].cause
    assert [photo.name for event in app.events() for photo in event.photos] == ["a.jpg"]
    assert [path.read_bytes() for path in app.inbox.rglob("*.jpg")] == [undated] and app.waiting_batches() == []


def test_a_batch_that_keeps_stopping_the_app_is_kept_until_someone_asks_again(app):
    file = send_photo(app)
    for _ in range(3):
        assert app.count_try(*app.waiting_batches(is_starting=True))
    arrivals = arrivals_of(app)
    arrivals.take_up()
    assert outcome(app, file) == "arrived" and arrivals.held_up
    arrivals.try_again()
    arrivals.take_up()
    assert outcome(app, file) == "added"


def test_a_photo_that_was_erased_or_undone_is_not_said_to_be_there(app):
    arrivals = arrivals_of(app)
    for undo in lambda: None, lambda: app.undo_import(app.imports()[-1].id, even_if_lost=True):
        undo()
        file = send_photo(app)
        arrivals.take_up()
        assert outcome(app, file) == "added"
    app.erase(app.plan_erasure(app.events()[0].id))
    file = send_photo(app)
    arrivals.take_up()
    assert outcome(app, file) == "left out" and app.days() == []


def test_a_code_runs_out_and_a_new_one_replaces_it(app, monkeypatch):
    pairing = Pairing(app)
    old, new = (pairing.invite(Use.SENDING).code for _ in range(2))
    assert pairing.take(old, "A phone") is None and pairing.invitation_with(new) and pairing.needs_network()
    later(monkeypatch, 601)
    app.add_wearers_device("A browser on this computer")
    assert pairing.take(new, "A phone") is None and not pairing.needs_network()
