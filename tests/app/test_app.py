"""The real app, in real Chromium."""

import http.client
import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from staging import paint_day, use_painted_models

from lifelog import Diary
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import read_day

DESKTOP = {"viewport": {"width": 1366, "height": 800}}
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
expect.set_options(timeout=20_000)


@contextmanager
def running(library, *options, **environment):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "lifelog", "review", "--no-browser", "--library", library, "--port", str(port)]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True, env=os.environ | environment) as app:
        try:
            assert app.stdout.readline() == f"The app is at http://localhost:{port}\n"
            yield port
        finally:
            app.kill()


class Served:
    """One app for all tests, each of which has a day of its own."""

    def __init__(self, folder, port):
        self.folder, self.port, self.days = folder, port, (f"2024-03-{day:02}" for day in range(1, 29))
        self.diary = Diary(folder, quiet=True)

    def nightly(self, start, *scenes, **more):
        with pytest.MonkeyPatch.context() as patch:
            use_painted_models(patch)
            self.diary.add_photos(paint_day(Path(start[:13]), start, *scenes, **more))

    def events(self):
        with Library(self.folder) as library:
            return read_day(library, self.day)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app") / "library"
    with running(folder) as port:
        yield Served(folder, port)


@pytest.fixture
def visit(served, browser):
    served.day, contexts, faults = next(served.days), [], []
    served.nightly(f"{served.day} 12:00", "cooking", "beach", "toilet", "ceiling", "bus")

    def open_tab(path="", device=DESKTOP):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: re.match(r"(blob:)?http://localhost|data:", sent.url) or faults.append(sent))
        page.goto(f"http://localhost:{served.port}/{path}?day={served.day}")
        return page

    yield open_tab
    for context in contexts:
        assert context.pages[0].get_by_test_id("stException").count() == 0
        context.close()
    assert faults == []


def card(page, position):
    return page.locator("[class*=st-key-event-]").nth(position)


def box(page, position):
    return card(page, position).get_by_role("textbox")


def press(within, name):
    within.get_by_role("button", name=name).first.click()


def test_typing_taking_and_confirming_by_keyboard_survives_a_reload(visit, served):
    page = visit()
    box(page, 1).press_sequentially("We walked alo")
    expect(card(page, 1).locator(".grey")).to_have_text("ng the beach.")
    page.keyboard.press("ArrowRight")
    expect(box(page, 1)).to_have_value("We walked along")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(box(page, 3)).to_be_focused()
    expect(card(page, 3)).to_contain_text("Unclear")
    page.keyboard.type("<b>Zoë</b> **rested** 😴")
    expect(card(page, 1)).to_contain_text("Confirmed")
    page.keyboard.press("Enter")
    expect(card(page, 3)).to_contain_text("Confirmed")
    page.reload()
    expect(box(page, 1)).to_have_value("We walked along the beach.")
    expect(box(page, 3)).to_have_value("<b>Zoë</b> **rested** 😴")
    press(card(page, 1), "Undo")
    expect(box(page, 1)).to_have_value("")
    assert [event.status for event in served.events()].count("confirmed") == 1


def test_all_of_it_works_by_touch_on_a_tablet(visit, served):
    page = visit(device=TABLET)
    beach = card(page, 1)
    box(page, 1).tap()
    beach.locator(".words").get_by_role("button", name="beach", exact=True).tap()
    page.keyboard.insert_text("Ann and I sat")
    expect(beach.locator(".grey")).to_have_text(re.compile(r"^ \w+ .*beach"))
    beach.get_by_role("button", name="Next word").tap()
    expect(box(page, 1)).to_have_value(re.compile(r"^Ann and I sat \w+$"))
    beach.get_by_role("button", name="Take it all").tap()
    typed = box(page, 1).input_value()
    beach.get_by_role("button", name="Confirm my words").tap()
    expect(beach).to_contain_text("Confirmed")
    card(page, 0).get_by_role("button", name="This is right").tap()
    expect(card(page, 0)).to_contain_text("Confirmed")
    page.reload()
    expect(box(page, 1)).to_have_value(typed)
    assert re.fullmatch(r"Ann and I sat .*\bbeach\b.*\.", typed)
    assert page.evaluate("document.documentElement.scrollWidth") <= 820


def test_typed_text_outlives_a_slow_reply_a_failure_a_page_switch_and_a_reload(visit, served):
    page, held = visit(), []
    page.route("**/complete", lambda route: held.append(route))
    page.route("**/keep", lambda route: route.abort())
    box(page, 0).press_sequentially("I made Ann")
    expect(card(page, 0).get_by_role("alert")).to_contain_text("not saved yet")
    page.unroute_all(behavior="ignoreErrors")
    expect(card(page, 0).get_by_role("alert")).to_be_hidden()
    page.keyboard.type("'s soup")
    page.get_by_role("link", name="Search").click()
    expect(page.get_by_label("What are you looking for?")).to_be_visible()
    page.get_by_role("link", name="Review").click()
    expect(box(page, 0)).to_have_value("I made Ann's soup")
    box(page, 1).press_sequentially("At once")
    page.reload()
    expect(box(page, 0)).to_have_value("I made Ann's soup")
    expect(box(page, 1)).to_have_value("At once")
    assert len(held) == 1


def test_two_tabs_and_the_nightly_run_lose_no_edit(visit, served):
    first, second = visit(), visit()
    box(second, 0).fill("From the second tab.")
    box(first, 0).fill("From the first tab.")
    served.nightly(f"{served.day} 15:00", "cat")
    box(first, 0).press("Enter")
    expect(card(first, 0)).to_contain_text("Confirmed")
    box(second, 0).press("Enter")
    expect(card(second, 0).get_by_role("alert")).to_contain_text("From the first tab.")
    assert served.events()[0].caption == "From the first tab."
    box(second, 0).press("Enter")
    expect(card(second, 0)).to_contain_text("Confirmed")
    expect(card(second, 5)).to_contain_text("cat")
    press(card(second, 0), "Change…")
    second.get_by_role("tab", name="History").click()
    expect(second.get_by_role("dialog")).to_contain_text(re.compile("second tab.*first tab", re.DOTALL))


def eventually(page, condition):
    for _ in range(200):
        if condition():
            return
        page.wait_for_timeout(100)
    pytest.fail("It never came true.")


def history_of(served, position):
    return [edit.text for edit in served.diary.history(served.events()[position].id)]


def join_first_two(page):
    press(card(page, 0), "Change…")
    press(page.get_by_role("dialog"), "Join with the next event")
    expect(page.locator("[class*=st-key-event-]")).to_have_count(4)


def test_words_typed_in_one_tab_outlive_another_tabs_typing_and_joining(visit, served):
    first, second = visit(), visit()
    expect(box(second, 1)).to_be_visible()
    box(first, 0).fill("From the first tab")
    eventually(first, lambda: served.events()[0].typed)
    box(second, 0).fill("From the second")
    eventually(first, lambda: history_of(served, 0) == ["From the first tab"])
    join_first_two(first)
    box(second, 1).fill("About the beach")
    expect(card(second, 1).get_by_role("alert")).to_contain_text("kept in that event's history")
    assert "About the beach" in history_of(served, 0)


def test_the_heading_and_the_boxes_follow_later_typing_a_join_and_its_undoing(visit, served):
    page = visit()
    box(page, 0).fill("I cooked.")
    box(page, 0).press("Enter")
    expect(card(page, 0)).to_contain_text("✓ Confirmed")
    box(page, 0).fill("I cooked leeks")
    expect(card(page, 0)).to_contain_text("the diary says: I cooked.")
    expect(card(page, 0)).not_to_contain_text("✓ Confirmed")
    box(page, 1).fill("and swam")
    eventually(page, lambda: served.events()[1].typed)
    join_first_two(page)
    expect(box(page, 0)).to_have_value("I cooked leeks and swam")
    expect(card(page, 0)).not_to_contain_text("✓ Confirmed")
    press(card(page, 0), "Undo the join")
    expect(box(page, 1)).to_have_value("and swam")
    expect(box(page, 0)).to_have_value("I cooked leeks")


def test_a_confirmation_outlives_a_network_cut(visit, served):
    page = visit()
    page.route("**/confirm", lambda route: route.abort())
    box(page, 0).fill("I made soup.")
    box(page, 0).press("Enter")
    expect(card(page, 0).get_by_role("alert")).to_contain_text("not saved yet")
    page.wait_for_timeout(3000)
    expect(card(page, 0).get_by_role("alert")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
    expect(card(page, 0)).to_contain_text("✓ Confirmed")
    expect(card(page, 0).get_by_role("alert")).to_be_hidden()
    assert served.events()[0].caption == "I made soup."


def test_a_draft_holds_still_under_the_caret_and_tab_passes_it(visit, served):
    page = visit()
    box(page, 0).press("Tab")
    expect(box(page, 1)).to_be_focused()
    expect(box(page, 0)).to_have_value("")
    read = card(page, 1).locator(".grey").inner_text()
    with Library(served.folder) as library:
        for event in served.events()[:2]:
            library.run("UPDATE events SET caption = 'A newer draft.' WHERE id = ?", event.id)
    page.get_by_test_id("stApp").evaluate("() => [...window.lifelogBoxes.values()][0].notify('changed')")
    expect(card(page, 0).locator(".grey")).to_have_text("A newer draft.")
    expect(card(page, 1).locator(".grey")).to_have_text(read)
    page.keyboard.press("Enter")
    expect(card(page, 1)).to_contain_text("✓ Confirmed")
    assert served.events()[1].caption == read


def test_a_note_with_typos_is_one_undo_and_two_peoples_notes_are_both_kept(visit, served):
    def note(page):
        press(card(page, 0), "Change…")
        page.get_by_role("tab", name="Note").click()
        return page.get_by_role("dialog").get_by_role("textbox")

    first, second = visit(), visit()
    ours = note(first)
    for text in "She prr", "She p", "She purred a lto", "She purred a lot.":
        ours.fill(text)
        eventually(first, lambda text=text: served.events()[0].note == text)
    first.keyboard.press("Escape")
    press(card(first, 0), "Undo the note")
    expect(card(first, 0).get_by_role("button", name="Undo")).to_have_count(0)
    ours, theirs = note(first), note(second)
    expect(ours).to_have_value("")
    expect(theirs).to_have_value("")
    ours.fill("Leeks.")
    eventually(first, lambda: served.events()[0].note)
    theirs.fill("Ann came.")
    expect(theirs).to_have_value("Leeks.\nAnn came.")
    assert served.events()[0].note == "Leeks.\nAnn came."


def test_a_note_that_is_stored_after_its_dialog_has_closed_is_shown(visit):
    page, held = visit(), []
    page.route("**/_note/keep", lambda route: held.append(route))
    press(card(page, 0), "Change…")
    page.get_by_role("tab", name="Note").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("Leeks.")
    page.keyboard.press("Escape")
    eventually(page, lambda: held)
    page.wait_for_timeout(1000)
    held[0].continue_()
    expect(card(page, 0)).to_contain_text("Leeks.")


def test_the_rest_are_confirmed_at_once_and_the_summary_and_calendar_follow(visit, served):
    page = visit(device=PHONE)
    expect(page.locator(".photos img").first).to_be_in_viewport(ratio=1)
    expect(page.locator(".summary")).to_be_in_viewport()
    expect(page.locator(".summary")).to_contain_text(re.compile("cooked.*beach.*bus.*Draft"))
    expect(page.get_by_role("button", name=f"{served.day}: 4 to check")).to_be_attached()
    box(page, 4).fill("I took the")
    eventually(page, lambda: served.events()[4].typed)
    press(page, "The rest are right")
    expect(page.get_by_role("button", name=f"{served.day}: 1 to check")).to_be_attached()
    assert [event.status for event in served.events()] == ["confirmed", "confirmed", "draft", "confirmed", "draft"]
    box(page, 4).fill("I took the 42.")
    box(page, 4).press("Enter")
    expect(page.locator(".summary")).to_contain_text(re.compile(r"took the 42\.$"))


def test_doubtful_events_come_first_and_keep_their_place(visit, served):
    with Library(served.folder) as library:
        library.run("UPDATE events SET doubt = 0.9 WHERE id = ?", served.events()[4].id)
    page = visit()
    expect(page.get_by_text("Please check these first")).to_be_visible()
    box(page, 0).fill("I took the 42.")
    box(page, 0).press("Enter")
    expect(card(page, 0)).to_contain_text("✓ Confirmed")
    assert served.events()[4].caption == "I took the 42."


def test_a_detail_is_struck_out_and_events_are_starred_left_out_and_added(visit, served):
    served.nightly(f"{served.day} 16:00", "rainbow")
    page = visit()
    cooking, *_, bus, rainbow = (page.locator(f".st-key-event-{event.id}") for event in served.events())
    expect(rainbow.locator(".grey")).to_contain_text("rainbow")
    press(rainbow, "a rainbow")
    expect(rainbow.locator(".grey")).not_to_contain_text("rainbow")
    press(bus, "☆ Star")
    expect(bus).to_contain_text("★ Starred")
    press(cooking, "Leave out")
    expect(page.locator(".summary")).not_to_contain_text("cooked")
    press(page, "Add something")
    page.get_by_label("What happened?").fill("<b>Ann</b> **rang**.")
    press(page, "Add it")
    expect(page.locator(".summary")).to_contain_text("<b>Ann</b> **rang**")
    [added] = [event for event in served.events() if event.is_added]
    press(page.locator(f".st-key-event-{added.id}"), "Change…")
    expect(page.get_by_role("tab", name="Erase")).to_be_visible()


def test_an_event_is_split_joined_noted_and_erased(visit, served):
    page = visit()
    dialog, cards = page.get_by_role("dialog"), page.locator("[class*=st-key-event-]")
    press(card(page, 0), "Change…")
    dialog.locator(".picker button").nth(5).click()
    expect(dialog.locator(".picker button").nth(5)).to_have_attribute("aria-pressed", "true")
    press(dialog, "Turn left")
    expect(dialog.locator(".photos img")).to_have_js_property("naturalWidth", 64)
    press(dialog, "Start a new event at this photo")
    expect(cards).to_have_count(6)
    press(card(page, 1), "Change…")
    press(dialog, "Join with the next event")
    expect(cards).to_have_count(5)
    press(card(page, 0), "Change…")
    dialog.get_by_role("tab", name="Note").click()
    dialog.get_by_role("textbox").fill("**Leeks** <i>again</i>")
    page.keyboard.press("Escape")
    expect(card(page, 0)).to_contain_text("**Leeks** <i>again</i>")
    press(card(page, 4), "Change…")
    dialog.get_by_role("tab", name="Erase").click()
    dialog.get_by_text("I am sure").click()
    press(dialog, "Erase for good")
    expect(cards).to_have_count(4)
    assert [len(event.photos) for event in served.events()] == [5, 11, 8, 8]


def test_private_photos_are_blurred_until_clicked_and_one_click_undoes_it(visit, served):
    toilet = card(visit(), 2)
    expect(toilet.locator("img").first).to_have_css("filter", re.compile("blur"))
    toilet.get_by_text("click to see").first.click()
    expect(toilet.locator("img").first).to_have_css("filter", "none")
    press(toilet, "Not private")
    expect(toilet.locator(".blurred")).to_have_count(0)
    assert not served.events()[2].private


def test_the_wearer_sees_no_words_until_asking_and_nothing_private(visit, served):
    page = visit("remember", TABLET)
    viewer, (cooking, beach, _, _, bus) = page.locator(".viewer"), served.events()
    for event in (cooking, beach, bus):
        expect(viewer.locator("img")).to_have_attribute("src", re.compile(event.pictures[0].digest))
        expect(viewer).not_to_contain_text(event.caption)
        press(viewer, "Show the words")
        expect(viewer).to_contain_text(event.caption)
        expect(viewer.locator(".draft")).to_be_visible()
        if event != bus:
            press(viewer, "Next")
    press(viewer, "Play the photos")
    expect(viewer.locator("img")).to_have_attribute("src", re.compile(bus.photos[1].digest))
    visit("settings").get_by_text("leave out the words").click()
    expect(viewer).not_to_contain_text(bus.caption)


def test_a_face_and_a_place_are_named_once_struck_out_and_turned_off(visit, served, face_models):
    page, later = visit("people"), next(served.days)
    expect(page.get_by_text("Ask the wearer first")).to_be_visible()
    press(page, "Turn people on")
    expect(page.get_by_text("Type the folder of the face models first.")).to_be_visible()
    for setting in ("people", "on"), ("face-models", str(face_models)), ("places", "on"):
        served.diary.change_setting(*setting)
    for day in served.day, later:
        served.nightly(f"{day} 18:00", "hall", faces=[0], at=(52.0116, 4.3571))
    page.reload()
    page.get_by_label("Name").fill("<b>Zoë</b>")
    page.get_by_label("Who they are").fill("my **niece**")
    press(page, "Save")
    expect(page.get_by_text("<b>Zoë</b>, my **niece**")).to_be_visible()
    page = visit()
    hall = page.locator(f".st-key-event-{served.events()[-1].id}")
    press(hall, "Change…")
    page.get_by_label("Where was this?").fill("the *club*")
    press(page.get_by_role("dialog"), "Save")
    eventually(page, lambda: served.events()[-1].named_place)
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Places").click()
    expect(page.locator(".st-key-named-place-0")).to_contain_text(re.compile(r"the \*club\*\s*2 days"))
    page.get_by_role("link", name="Review").click()
    expect(hall.locator(".grey")).to_contain_text(re.compile(r"(?=.*<b>Zoë</b>).*the \*club\*"))
    expect(hall.locator(".faces img")).not_to_have_js_property("naturalWidth", 0)
    press(hall, "Wrong")
    expect(hall.locator(".grey")).not_to_contain_text("Zoë")
    served.diary.change_setting("wearer-sees-drafts", "marked")
    wearer = visit("remember", TABLET)
    wearer.get_by_role("link", name="Zoë").click()
    expect(wearer.get_by_text("The last time together")).to_be_visible()
    expect(wearer.locator(".when")).to_contain_text([f" {int(later[-2:])} March"])
    for key in "people", "places":
        page.get_by_role("link", name=key.title()).click()
        page.get_by_text(f"Turn {key} off", exact=True).click()
        press(page, "off and erase")
        expect(page.get_by_role("button", name=f"Turn {key} on")).to_be_visible()
    expect(wearer.get_by_text("This person is not in the diary.")).to_be_visible()
    assert not re.search("Zoë|club", served.diary.summary(later))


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


def test_from_an_empty_library_to_a_search_with_the_real_models(browser, tmp_path):
    from lifelog.diary._ingest.sample_day import stage_sample_day

    stage_sample_day(tmp_path / "card *1*")
    Diary(tmp_path / "library").change_setting("second-opinion", "off")  # The demo's test has that model.
    with running(tmp_path / "library") as port:
        page = browser.new_page()
        page.goto(f"http://localhost:{port}")
        press(page, "Add photos")
        page.get_by_label("The camera's folder").fill(str(tmp_path / "card *1*"))
        press(page, "Add the photos")
        expect(page.get_by_text("Looking at photos")).to_be_visible(timeout=300_000)
        expect(page.get_by_text("card *1*.")).to_be_visible(timeout=300_000)
        press(page, "Review Saturday 16 May 2026")
        expect(page.locator(".summary")).to_contain_text("coffee")
        page.get_by_role("link", name="Search").click()
        page.get_by_label("What are you looking for?").fill("When did I see a kitten?")
        press(page, "Search")
        expect(page.locator(".said.large").first).to_contain_text("cat", timeout=120_000)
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


def test_a_text_is_translated_sentence_by_sentence_and_saved(visit, translator):
    Path("letter.txt").write_text("Veo una casa roja.\n\nQuiero una mesa nueva.\n")
    page = visit("translate")
    page.locator("input[type=file]").set_input_files("letter.txt")
    page.get_by_label("The translation model's folder or hub id").fill(str(translator))
    page.keyboard.press("Enter")
    press(page, "Start")
    expect(card(page, 0).locator(".grey")).to_have_text("I see a red house.")
    expect(box(page, 0)).to_be_focused()
    page.keyboard.type("We h")
    expect(card(page, 0).locator(".grey")).to_have_text("ave a red house.")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(card(page, 0).locator(".grey")).to_have_text(["I want a new table."])  # A list waits for the old box to go.
    press(card(page, 0), "This is right")
    expect(page.get_by_text("2 of 2 confirmed")).to_be_visible()
    # A download button works only once it has been drawn again.
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    saved = []
    for name in "Save as text", "Save time and keystrokes":
        with page.expect_download() as download:
            press(page, name)
        saved.append(Path(download.value.path()).read_text())
    assert saved[0] == "We have a red house.\n\nI want a new table.\n"
    assert [row.split(",")[-2:] for row in saved[1].splitlines()[1:]] == [["6", "0"], ["0", "1"]]
