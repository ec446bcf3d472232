"""How the app is started, and who can reach it."""

import http.client
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from browsing import press, running
from playwright.sync_api import expect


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


def test_the_home_network_needs_a_passphrase_even_for_photos(visit, served, browser, lifelog):
    assert "passphrase" in lifelog("review", "--network", code=2).err
    photo = f"/_photo/{served.events()[0].photos[0].digest}"
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec_WebSocket_Key": "a" * 22 + "=="}
    with running(served.folder, "--network", LIFELOG_PASSPHRASE="café au lait") as port:
        assert [answer(port, path).status for path in ("/", photo, "/_stcore/health")] == [401] * 3
        assert answer(port, "/_stcore/stream", Sec_WebSocket_Version="13", **upgrade).status == 403
        page = browser.new_page()
        page.goto(f"http://localhost:{port}")
        for guess, expected in [("tea", "not the passphrase"), ("café au lait", "to check")]:
            page.get_by_label("Passphrase").fill(guess)
            press(page, "Open the diary")
            expect(page.locator("body")).to_contain_text(expected)
        assert page.request.get(f"http://localhost:{port}{photo}").status == 200
        page.close()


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
