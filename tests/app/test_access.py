"""How the app is started, and who can reach it."""

import http.client
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from browsing import TABLET, eventually, press, running
from playwright.sync_api import expect
from staging import is_anywhere

from lifelog.diary._app_diary import AppDiary

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec_WebSocket_Key": "a" * 22 + "==",
    "Sec_WebSocket_Version": "13",
}


def answer(port, path, method="GET", body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
    return connection.getresponse()


def test_other_hosts_and_other_sites_get_nothing(visit, served):
    photo = f"/_photo/{served.events()[0].photos[0].digest}"
    assert answer(served.port, photo).status == 200
    assert [answer(served.port, path, Host="diary.example").status for path in ("/", photo)] == [400, 400]
    assert answer(served.port, "/_caption/confirm", "POST", "{}", Origin="http://diary.example").status == 403
    assert answer(served.port, "/_caption/confirm", "POST", "{}").status == 400
    listening = [line.split()[1] for line in Path("/proc/net/tcp").read_text().splitlines() if " 0A " in line]
    assert f"0100007F:{served.port:04X}" in listening


def test_the_home_network_needs_a_passphrase_and_the_wearers_tablet_only_once(visit, served, browser, lifelog):
    assert "passphrase" in lifelog("review", "--network", code=2).err
    photo = f"/_photo/{served.events()[0].photos[0].digest}"
    paths = "/", photo, "/_stcore/health", "/_remember/visit", "/_hand-over", "/_take-back"
    page, tablet = browser.new_page(), browser.new_page(**TABLET)
    with running(served.folder, "--network", LIFELOG_PASSPHRASE="café au lait") as port:
        assert [answer(port, path).status for path in paths] == [401] * len(paths)
        assert answer(port, "/_stcore/stream", **UPGRADE).status == 403
        for tab, path, landing in (page, "", "to check"), (tablet, "remember", "to look back on"):
            tab.goto(f"http://localhost:{port}/{path}")
            for guess, expected in [("tea", "not the passphrase"), ("café au lait", landing)]:
                tab.get_by_label("Passphrase").fill(guess)
                press(tab, "Open the diary")
                expect(tab.locator("body")).to_contain_text(expected)
        assert [tab.request.get(f"http://localhost:{port}{photo}").status for tab in (page, tablet)] == [200, 403]
        [cookie] = tablet.context.cookies()
        assert cookie["httpOnly"] and cookie["expires"] > 0 and not is_anywhere(served.folder, cookie["value"].encode())
        page.close()
        press(tablet, "Start")
        expect(tablet.locator(".count")).to_have_text("1 of 3")
    expect(tablet.get_by_role("heading")).to_have_text("Your diary is resting for a moment")
    with running(served.folder, "--network", port=port, LIFELOG_PASSPHRASE="café au lait"):
        expect(tablet.locator(".count")).to_have_text("1 of 3")
        diary = AppDiary(served.folder)
        diary.revoke_device(*diary.devices())
        expect(tablet.get_by_label("Passphrase")).to_be_visible()
        tablet.close()


def test_a_browser_that_is_handed_over_reaches_nothing_else_until_the_pin_is_given(visit, served):
    page, address = visit(), f"http://localhost:{served.port}"
    other_tab, sockets = page.context.new_page(), []
    other_tab.add_init_script("window.BroadcastChannel = class {}")  # So that only the server can stop this tab.
    other_tab.on("websocket", lambda socket: sockets.append(socket))
    other_tab.goto(address)
    expect(other_tab.get_by_role("button", name="☆ Star").first).to_be_visible()
    third_tab, caregiver = page.context.new_page(), visit("settings")
    third_tab.goto(f"{address}/search")
    for tab in third_tab, caregiver:
        expect(tab.get_by_role("link", name="Remember")).to_be_visible()
    page.get_by_role("link", name="Remember").click()
    for pin, again, expected in ("12", "12", "4 to 12 digits."), ("2468", "2469", "differ"), ("2468", "2468", "Start"):
        page.get_by_label("Choose a PIN").fill(pin)
        page.get_by_label("The same again").fill(again)
        press(page, "Hand over")
        expect(page.locator("body")).to_contain_text(expected)
    before = served.events()
    expect(third_tab).to_have_url(f"{address}/remember")
    eventually(page, sockets[0].is_closed)
    other_tab.get_by_role("button", name="☆ Star").first.dispatch_event("click")
    for leave in page.go_back, page.go_back, lambda: page.goto(address):
        leave()
        expect(page.get_by_role("button", name="Start")).to_be_visible()

    cookie = {"Cookie": "; ".join(f"{own['name']}={own['value']}" for own in page.context.cookies())}
    shown, private = (before[at].photos[0].digest for at in (0, 2))
    typed = json.dumps({"id": before[0].id, "text": "Not so."})
    for method, path, status in [
        *(
            ("GET", path, 403)
            for path in ("/_record.csv", f"/_photo/{shown}", "/_face/1", "/media/a", "/_stcore/health")
        ),
        *(("POST", path, 403) for path in ("/_caption/confirm", "/_note/keep", "/_hand-over", "/unlock")),
        ("PUT", "/_stcore/upload_file/a/b", 403),
        ("GET", f"/_remember/photo/{shown}", 200),
        ("GET", f"/_remember/photo/{private}", 404),
        ("GET", f"/_remember/../_photo/{private}", 404),
        ("GET", "/_remember/static/lock.html", 404),
        ("GET", "/_remember/visit?day=soon", 400),
    ]:
        assert answer(served.port, path, method, None if method == "GET" else typed, **cookie).status == status, path
    assert answer(served.port, "/_stcore/stream", **UPGRADE, **cookie).status == 403
    assert served.events() == before

    # Another browser's socket was closed too, and its page goes on working.
    caregiver.get_by_text("Offer an “I remember this” button").click()
    expect(caregiver.get_by_text("A browser on this computer")).to_be_visible()
    press(caregiver, "Revoke")
    expect(page.get_by_role("heading")).to_have_text("Your diary is closed for now")
    assert answer(served.port, "/", **cookie).status == 401
    page.get_by_role("link", name="For the caregiver").click()
    for guess, expected in ("1357", "not the PIN"), ("2468", "to check"):
        page.get_by_label("The caregiver's PIN").fill(guess)
        press(page, "Open the caregiver's pages")
        expect(page.locator("body")).to_contain_text(expected)


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_the_launcher_names_the_library_whatever_it_is_called(platform, tmp_path, monkeypatch):
    from lifelog.apps.review._launcher import write_launcher

    monkeypatch.setattr(sys, "executable", shutil.which("echo"))
    [path] = write_launcher(Path("/Mum's $HOME 100%"), tmp_path, platform)
    if platform == "darwin":
        assert subprocess.check_output([path], text=True) == "-m lifelog review --library /Mum's $HOME 100%\n"
    else:
        assert {"linux": r'''"/Mum's \\$HOME 100%%"''', "win32": '''"/Mum's $HOME 100%%"'''}[
            platform
        ] in path.read_text()
