"""Pairing a phone, what each kind may reach, and sending photos from its browser."""

import hashlib
import http.client
import json
import os
import shutil
import socket
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qs, urlencode

import pytest
from browsing import PHONE, Served, assert_is_accessible, eventually, press
from phoning import (
    CHUNK,
    Relay,
    checksum,
    choose_second_port,
    client,
    is_listening,
    outside_certificate,
    painted_app,
    root_of,
    scan_code,
    trusting,
)
from playwright.sync_api import expect
from staging import film, is_anywhere, paint

from lifelog.diary._app_diary import AppDiary

SENDS, CORRECTS, SHOWS = (
    "Only send photos",
    "Send photos, and read and correct the diary",
    "Only show the diary to the wearer",
)
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Key": "a" * 22 + "==",
    "Sec-WebSocket-Version": "13",
}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("phones") / "library"
    diary, second_port = AppDiary(folder), choose_second_port(folder)
    with painted_app(folder) as (port, _):
        yield SimpleNamespace(folder=folder, diary=diary, port=port, second_port=second_port)


@pytest.fixture
def tab(browser):
    contexts, faults = [], []

    def open_tab(url, **device):
        contexts.append(browser.new_context(ignore_https_errors=True, **device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(url)
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def computer(app, tab):
    yield tab(f"http://localhost:{app.port}/import")
    for device in app.diary.devices():
        app.diary.revoke_device(device)


def paired_tab(tab, computer, use, name="A phone"):
    link = scan_code(computer, use)
    phone = tab(f"https://127.0.0.1:{link.port}{link.path}?{link.query}", **PHONE)
    phone.get_by_label("A name for it").fill(name)
    press(phone, "Pair")
    expect(computer.get_by_text(f"Paired: {name}.")).to_be_visible()
    return phone


def paired_client(app, computer, use):
    link = scan_code(computer, use)
    phone = client(link.port, root_of(app.folder))
    assert phone.post("/pair", data={"code": parse_qs(link.query)["code"][0], "name": use}).status_code == 303
    expect(computer.get_by_text(f"Paired: {use}.")).to_be_visible()
    return phone


def choose(phone, files):
    with phone.expect_file_chooser() as chooser:
        press(phone, "Choose photos and videos")
    chooser.value.set_files(files)


def outcomes(phone):
    expect(phone.get_by_role("status")).to_have_text("Finished.", timeout=90_000)
    return phone.locator("summary").all_inner_texts()


def names_in(diary):
    return sorted(photo.name for event in diary.events(include_private=True) for photo in event.photos)


def test_a_code_pairs_one_phone_over_verified_https_and_the_port_is_open_only_while_it_is_needed(app, computer, tab):
    expect(computer.get_by_role("radio", name=SENDS)).to_be_checked()
    assert not is_listening(app.second_port)
    cancelled = scan_code(computer, CORRECTS)
    press(computer, "Cancel")
    eventually(computer, lambda: not is_listening(app.second_port))

    link, root = scan_code(computer, SENDS), root_of(app.folder)
    assert (link.scheme, link.port) == ("https", app.second_port)
    with trusting(root).wrap_socket(socket.create_connection(("127.0.0.1", link.port)), server_hostname=link.hostname):
        pass  # The certificate is for the very address in the code.
    phone, other, form = client(link.port, root), client(link.port, root), {"code": parse_qs(link.query)["code"][0]}
    assert [phone.get(f"/pair?{own.query}").status_code for own in (link, link, cancelled)] == [200, 200, 410]
    assert phone.post("/pair", data={"code": "wrong"}).status_code == 410
    assert phone.post("/pair", data=form, headers={"Origin": "https://diary.example"}).status_code == 403

    computer.get_by_text("The address and the fingerprint").click()
    fingerprint = hashlib.sha256(phone.get("/trust/lifelog.crt").content).digest().hex(" ").upper()
    expect(computer.get_by_text(fingerprint)).to_be_visible()
    page = tab(f"https://127.0.0.1:{link.port}/pair?{link.query}", **PHONE)
    for way_on in "Stop the browser's warnings", "Go back":
        assert_is_accessible(page)
        page.get_by_role("link", name=way_on).click()
    expect(page.get_by_text("It may only send photos.")).to_be_visible()

    cookie = phone.post("/pair", data=form | {"name": "<b>Mum's</b> *phone*"}).headers.get_list("set-cookie")[0]
    assert "; Secure" in cookie and "HttpOnly" in cookie
    assert not is_anywhere(app.folder, cookie.partition("=")[2].partition(";")[0].encode())
    assert other.post("/pair", data=form).status_code == 410
    assert [own.get("/send").status_code for own in (phone, other)] == [200, 401]

    computer.get_by_role("link", name="1 paired device").click()
    expect(computer.get_by_text("<b>Mum's</b> *phone*: only sends photos")).to_be_visible()
    press(computer, "Revoke")
    eventually(computer, lambda: not is_listening(app.second_port))


def test_each_device_reaches_only_what_it_was_paired_for(app, computer):
    served = Served(app.folder, app.port)
    served.day = "2024-03-01"
    served.nightly("2024-03-01 12:00", "cooking", "beach")
    before = served.events()
    sender, wearer, caregiver = (paired_client(app, computer, use) for use in (SENDS, SHOWS, CORRECTS))
    stranger, digest = client(app.second_port, root_of(app.folder)), before[0].photos[0].digest
    phones = stranger, sender, wearer, caregiver
    for method, path, statuses in [
        ("GET", "/", [401, 403, 403, 200]),
        ("GET", "/_stcore/health", [401, 403, 403, 200]),
        ("GET", f"/_photo/{digest}", [401, 403, 403, 200]),
        ("GET", f"/_remember/photo/{digest}", [401, 403, 200, 200]),
        ("GET", "/send", [401, 200, 403, 200]),
        ("GET", "/_send/static/lock.html", [401, 404, 403, 404]),
        ("GET", "/trust", [200] * 4),
        ("GET", "/_hand-over", [401, 403, 403, 200]),
        ("POST", "/_caption/confirm", [401, 403, 403, 400]),
        ("POST", "/_send/begin", [401, 400, 403, 400]),
        ("POST", "/_take-back", [401, 403, 403, 303]),  # With no PIN set, the computer's own browser is asked nothing.
    ]:
        answers = [own.request(method, path, content=b"{}" if method == "POST" else None) for own in phones]
        assert [answer.status_code for answer in answers] == statuses, path
        cookies = [cookie for answer in answers for cookie in answer.headers.get_list("set-cookie")]
        assert all("; Secure" in cookie for cookie in cookies)
    assert [own.get("/_stcore/stream", headers=UPGRADE).status_code for own in phones[:3]] == [403] * 3
    assert stranger.get("/", headers={"Host": "localhost", "X-Forwarded-Proto": "http"}).status_code == 401
    assert caregiver.get("/", headers={"Host": "diary.example"}).status_code == 400

    # The PIN gives a caregiver's phone back, and promotes no other.
    assert caregiver.post("/_hand-over", data={"pin": "2468", "again": "2468"}).headers["location"] == "/remember"
    assert [caregiver.get(path).status_code for path in ("/", "/send", "/remember")] == [403, 403, 200]
    assert [own.post("/_take-back", data={"secret": "2468"}).status_code for own in phones] == [401, 403, 403, 303]
    assert [own.get("/").status_code for own in phones] == [401, 403, 403, 200]
    assert served.events() == before

    # A chunk that is on its way when its phone is revoked is not kept, and nor is the unfinished file.
    content = os.urandom(2 * CHUNK)
    file = {"name": "long.mp4", "size": len(content), "checksum": checksum(content)}
    assert sender.post("/_send/chunk", params=file, content=content[:CHUNK]).json()["held"] == CHUNK
    assert sender.post("/_send/chunk", params=file, content=content).status_code == 413
    slow = http.client.HTTPSConnection("127.0.0.1", app.second_port, context=trusting(root_of(app.folder)))
    cookie = "; ".join(f"{name}={value}" for name, value in sender.cookies.items())
    slow.request(
        "POST", f"/_send/chunk?{urlencode(file)}", content[: CHUNK - 1], {"Cookie": cookie, "Content-Length": CHUNK}
    )
    app.diary.revoke_device(app.diary.devices()[0])
    slow.send(content[CHUNK - 1 : CHUNK])
    assert slow.getresponse().status != 200 and not is_anywhere(app.folder / "inbox", content[:64])
    assert sender.post("/_send/chunk", params=file).status_code == 401


def test_a_caregivers_phone_has_the_whole_app_until_it_is_revoked(app, computer, tab):
    wearers = paired_tab(tab, computer, SHOWS, "The tablet")
    expect(wearers).to_have_url(f"https://127.0.0.1:{app.second_port}/remember")
    phone, sockets = paired_tab(tab, computer, CORRECTS), []
    phone.on("websocket", lambda own: sockets.append(own))
    phone.get_by_role("link", name="Open the diary").click()
    expect(phone.get_by_role("link", name="Send photos from this device")).to_be_visible()
    assert all(own.evaluate("Boolean(navigator.mediaDevices.getUserMedia)") for own in (phone, wearers))
    assert all(cookie["secure"] for cookie in phone.context.cookies())
    own_code = scan_code(phone, CORRECTS)
    stranger = client(app.second_port, root_of(app.folder))
    assert stranger.get(f"/pair?{own_code.query}").status_code == 200

    app.diary.revoke_device(app.diary.devices()[-1])
    eventually(phone, sockets[0].is_closed)
    assert stranger.get(f"/pair?{own_code.query}").status_code == 410
    phone.reload()
    expect(phone.get_by_role("heading")).to_have_text("This device is not paired")
    assert_is_accessible(phone)


def test_real_files_go_from_a_phone_to_the_diary_and_the_sender_is_told_of_each(app, computer, tab, real_data):
    real = [real_data / "devices" / name for name in ("iphone_15_pro.heic", "phone_meta.mp4", "gps-walk/DSCN0010.jpg")]
    alike = [paint(Path(f"{hour}/image.jpg"), "bus", f"2024-04-02 {hour}:00:00") for hour in (10, 11, 12)]
    named = paint(Path("IMG_20240403_091500.jpg"), "cat")
    Path("<i>cut.jpg").write_bytes(real[2].read_bytes()[:300])
    Path("list.txt").write_text("Eggs")
    phone, said = paired_tab(tab, computer, SENDS), []
    phone.on("response", lambda response: "/_send/" in response.url and said.append(response))
    assert_is_accessible(phone)
    choose(phone, [*real, *alike, named, "<i>cut.jpg", "list.txt"])
    assert outcomes(phone) == ["Added to the diary: 7", "Could not be used: 2"]
    expect(phone.get_by_text("<i>cut.jpg: it is")).to_be_visible()
    expect(phone.get_by_text("list.txt: it is not a kind of photo or video")).to_be_visible()
    assert_is_accessible(phone)
    assert not any(app.folder.parent.name in response.text() for response in said)
    names = names_in(app.diary)
    assert {path.name for path in real} <= set(names) and names.count("image.jpg") == 3
    assert [str(photo.taken)[:16] for event in app.diary.events("2024-04-03") for photo in event.photos] == [
        "2024-04-03 09:15"
    ]
    expect(computer.get_by_text("7 new photos from a phone")).to_be_visible()

    choose(phone, [*real, real[0]])
    expect(phone.locator("summary")).to_have_text(["Already in the diary: 4"], timeout=60_000)
    assert names_in(app.diary) == names
    assert not any(is_anywhere(app.folder / "inbox", trace) for trace in (named.name.encode(), named.read_bytes()))
    assert app.diary.watched_folders().keys().isdisjoint((app.folder / "inbox").iterdir())


def test_a_long_file_goes_on_after_a_cut_a_reload_and_a_restart(tmp_path, tab):
    folder = tmp_path / "library"
    diary, relay = AppDiary(folder), Relay(choose_second_port(folder))
    first = paint(Path("first.jpg"), "cat", "2024-05-01 10:00:00")
    video = film(Path("VID_20240501_120000.mp4"), [0, 5, 10])
    with video.open("ab") as file:  # A box that players pass over.
        file.write((8 * CHUNK + 8).to_bytes(4) + b"free" + os.urandom(8 * CHUNK))

    def send_until_cut(chunks):
        relay.allowed = chunks * CHUNK
        eventually(phone, lambda: relay.carried >= relay.allowed)
        expect(phone.get_by_role("alert")).to_contain_text("This page will go on by itself.")

    with painted_app(folder) as (port, _):
        computer = tab(f"http://localhost:{port}/import")
        phone = paired_tab(tab, computer, SENDS)
        computer.close()
        phone.goto(f"https://127.0.0.1:{relay.port}/send")
        relay.allowed = 2.5 * CHUNK
        choose(phone, [first, video])
        send_until_cut(2.5)
        assert 0.2 < phone.get_by_role("progressbar").evaluate("bar => bar.value") < 0.4
        assert_is_accessible(phone)
        send_until_cut(4.8)
        phone.goto("about:blank")
        relay.allowed = 7.1 * CHUNK
        phone.goto(f"https://127.0.0.1:{relay.port}/send")
        expect(phone.get_by_text("Choose them again")).to_be_visible()
        choose(phone, [first, video])
        send_until_cut(7.1)
    left = shutil.copytree(paint(Path("left/behind.jpg"), "bus", "2024-05-01 09:00:00").parent, folder / "inbox/left")
    with painted_app(folder, port=port):
        relay.allowed = float("inf")
        assert sum(int(line.partition(": ")[2]) for line in outcomes(phone) if "diary" in line) == 2
        eventually(phone, lambda: not left.exists())
    relay.close()
    assert set(names_in(diary)) == {"behind.jpg", first.name, video.name}
    assert relay.carried < video.stat().st_size + 3 * CHUNK  # Each of the three cuts cost less than a chunk.


def test_the_passphrase_works_over_https_too_with_a_certificate_of_ones_own(tmp_path, lifelog):
    folder = tmp_path / "library"
    AppDiary(folder)
    second_port, root = choose_second_port(folder), outside_certificate(tmp_path)
    assert "together" in lifelog("review", "--certificate", "own.pem", code=2).err
    options = "--network", "--certificate", "own.pem", "--key", "own.key"
    with painted_app(folder, *options, LIFELOG_PASSPHRASE="café au lait") as (_, process):
        assert process.stdout.readline().startswith("On the home network, it is at http://")
        assert process.stdout.readline() == f"With HTTPS, it is at https://diary.example:{second_port}\n"
        tablet = client(second_port, root)
        assert [tablet.get(path).status_code for path in ("/", "/send", "/trust/lifelog.crt")] == [401, 401, 404]
        assert tablet.post("/unlock", data={"passphrase": "café au lait"}).status_code == 303
        assert tablet.get("/", headers={"Host": f"diary.example:{second_port}"}).status_code == 200
        refused = tablet.post("/_send/begin", content=json.dumps({"files": 1, "size": 19 * 10**9}))
        assert (refused.status_code, "no room" in refused.text) == (507, True)
        assert tablet.post("/_voice/none", content=bytes(16 << 20)).status_code != 413
        assert tablet.post("/_voice/none", content=bytes((16 << 20) + 1)).status_code == 413
