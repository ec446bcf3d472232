"""The HTTP API, as a client uses it."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2
import pytest
import schemathesis
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lifelog.apps.server._api import build_api
from staged_text import SPLITS
from staging import film, paint

import lifelog as package
from lifelog.research._interactive import Learning, open_interactive
from lifelog.research._sessions import MOST_SESSIONS, Session, Sessions

SOURCE, TARGET = "Veo una casa roja.", "I see a red house."


def client_of(model, **learning):
    api = build_api(
        open_interactive(model, learning=Learning(**learning)),
        lambda: open_interactive("starter"),
        None,
        learning.get("save"),
    )
    return TestClient(api, base_url="http://localhost")


def opened(client, text=SOURCE):
    reply = client.post("/sessions", json={"text": text})
    assert reply.status_code == 201, reply.text
    return f"/sessions/{reply.json()['id']}", reply.json()["output"]


def test_a_sentence_is_opened_completed_confirmed_learnt_and_saved(translator):
    client = client_of(translator, rule="adam", learning_rate=0.005, updates=20, save=Path("saved"))
    (session, first), (waiting, _) = opened(client), opened(client)
    assert first == TARGET
    assert client.post(f"{session}/complete", json={"prefix": "We ha"}).json() == {"output": "We have a red house."}
    kept = client.post(f"{session}/complete", json={"prefix": "I", "segments": ["door"]}).json()["output"]
    assert re.match(r"I.* door\b", kept)
    assert client.post(f"{session}/confirm", json={"text": "I see a red home."}).status_code == 204
    assert client.post(f"{session}/complete", json={}).status_code == 404
    assert client.post(f"{waiting}/complete", json={}).json() == {"output": "I see a red home."}
    assert client.post(f"{waiting}/confirm", json={"text": "I see a red home."}).status_code == 204
    assert client.get("/model").json() == {"source_lang": "es", "target_lang": "en", "lessons": 2}
    assert package.translate(SOURCE, "saved")[0]["translation"] == "I see a red home."
    assert package.translate(SOURCE, translator)[0]["translation"] == TARGET


def test_clients_that_learn_and_search_at_once_each_get_their_own_answer(translator):
    client = client_of(translator)

    def work(pair):
        session, first = opened(client, pair[0])
        typed = [client.post(f"{session}/complete", json={"prefix": pair[1][:n]}).json()["output"] for n in (3, 9)]
        assert client.post(f"{session}/confirm", json={"text": pair[1]}).status_code == 204
        return {first, *typed}

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(work, SPLITS["train"][:24])) == [{target} for _, target in SPLITS["train"][:24]]
    assert client.get("/model").json()["lessons"] == 24


def test_photos_and_videos_are_captioned_beside_a_translator(translator, painted):
    client = client_of(translator)

    def send(name, content):
        return client.post("/media-sessions", files={"file": (name, content)})

    photo = send("Beach.JPG", paint(Path("a.jpg"), "beach").read_bytes()).json()
    assert "beach" in photo["output"]
    assert client.post(f"/sessions/{photo['id']}/complete", json={"prefix": "Zoë a"}).json()["output"][:5] == "Zoë a"
    assert send("clip.mp4", film(Path("a.mp4"), [0, 1, 2]).read_bytes()).status_code == 201
    assert send("cut.jpg", b"no photo").json()["detail"].startswith("cut.jpg: ")
    assert "not named as a photo" in send("notes.txt", b"a").json()["detail"]


@pytest.mark.parametrize(
    ("request_parts", "status"),
    [
        ({"json": {"text": " "}}, 422),
        ({"json": {"text": "\x1c"}}, 422),
        ({"json": {"txt": "a"}}, 422),
        ({"content": b'{"text": "\\ud800"}', "headers": {"content-type": "application/json"}}, 422),
        ({"content": b"[" * 60_000, "headers": {"content-type": "application/json"}}, 400),
        ({"json": {"text": "a" * 100_000}}, 413),
        ({"json": {"text": "a"}, "headers": {"origin": "http://elsewhere.example"}}, 403),
        ({"json": {"text": "a"}, "headers": {"host": "elsewhere.example"}}, 400),
    ],
)
def test_a_bad_request_gets_its_cause(translator, request_parts, status):
    reply = client_of(translator).post("/sessions", **request_parts)
    assert reply.status_code == status and isinstance(reply.json()["detail"], str)


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
def test_generated_requests_are_answered_as_the_schema_says(translator, painted, mode):
    client = client_of(translator)
    schema, statuses = schemathesis.openapi.from_dict(client.get("/openapi.json").json()), set()
    schema.app = client.app

    @settings(max_examples=150, suppress_health_check=list(HealthCheck))
    @given(schema.as_strategy(generation_mode=mode), st.booleans())
    def ask(case, in_a_session):
        if in_a_session and "{id}" in case.path:
            case.path_parameters = {"id": opened(client)[0].rpartition("/")[2]}
        # No schema can say that a file must be a photo, so a request that fits it may still be refused.
        reply = case.call_and_validate(
            base_url="http://localhost", excluded_checks=[schemathesis.checks.positive_data_acceptance]
        )
        statuses.add(reply.status_code)

    ask()
    assert 422 in statuses and (mode.value == "negative" or {200, 201, 204, 404} <= statuses)


def test_the_session_that_was_idle_longest_makes_room():
    sessions = Sessions()
    names = [sessions.add(Session(None, None)) for _ in range(MOST_SESSIONS)]
    sessions.find(names[0])
    sessions.add(Session(None, None))
    assert [name for name in names if not sessions.find(name)] == [names[1]]


def test_off_loopback_it_will_not_start_without_a_token(lifelog, translator, monkeypatch):
    monkeypatch.delenv("LIFELOG_TOKEN", raising=False)
    assert "set LIFELOG_TOKEN" in lifelog("serve", "--model", translator, "--host", "0.0.0.0", code=2).err


def test_the_command_serves_on_loopback_and_asks_for_its_token(translator):
    command = [sys.executable, "-m", "lifelog", "serve", "--model", translator, "--port", "0"]
    token = "a-token-for-this-test"
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | {"LIFELOG_TOKEN": token}
    ) as server:
        try:
            address = re.fullmatch(r"The API is at (http://127\.0\.0\.1:\d+)/docs\n", server.stdout.readline())[1]
            with httpx2.Client(base_url=address, timeout=60, trust_env=False) as client:
                page = client.get("/docs").text
                assert all(path in page for path in client.get("/openapi.json").json()["paths"]) and "http" not in page
                assert client.get("/model", headers={"authorization": "Bearer wrong"}).status_code == 401
                client.headers["authorization"] = f"Bearer {token}"
                assert opened(client)[1] == TARGET
        finally:
            server.kill()
