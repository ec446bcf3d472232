"""The wearer's page, in real Chromium."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from browsing import PHONE, TABLET, assert_is_accessible, eventually, press
from playwright.sync_api import expect

from feature_extraction._speech import read_sound
from lifelog.diary._app_diary import AppDiary
from lifelog.diary._output.wording import long_date

# Headless Chromium has no voices. These stand in for a device's, and note what is said with which.
VOICES = """
    window.spoken = [];
    window.voices = [{ name: "far", lang: "en-US", default: true }, { name: "near", lang: "en", localService: true }];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
    speechSynthesis.getVoices = () => voices;
    speechSynthesis.speak = (said) => spoken.push(`${said.voice.name}: ${said.text}`);
"""
# It has no microphone either. This one hums for half a second.
MICROPHONE = """
    navigator.mediaDevices.getUserMedia = async () => {
        const audio = new AudioContext(), hum = audio.createOscillator(), out = audio.createMediaStreamDestination();
        hum.connect(out), hum.start(), hum.stop(0.5);
        return out.stream;
    };
"""


@pytest.fixture
def app(served):
    """The diary of yesterday and of nine days ago, with the settings as they come."""
    diary = AppDiary(served.folder)
    for setting in ("timezone", "UTC"), ("wearer-sees-drafts", "marked"), ("i-remember-this", "off"):
        diary.change_setting(*setting)
    today, _ = diary.wearers_clock()
    served.day = str(today - timedelta(1))
    if not diary.days():
        served.nightly(f"{today - timedelta(9)} 15:00", "cat")
        served.nightly(f"{served.day} 12:00", "cooking", "beach", "toilet", "ceiling", "bus")
        served.diary.star(served.diary.events()[0].id)
        diary.set_pin("2468")
    return diary


@pytest.fixture
def hand_over(served, app, browser):
    pages, faults = [], []

    def open_page(device=TABLET):
        pages.append(page := browser.new_page(**device))
        page.add_init_script(VOICES + MICROPHONE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith("http://localhost") or faults.append(sent))
        page.goto(f"http://localhost:{served.port}/_hand-over")
        press(page, "Hand over")
        expect(page.get_by_role("heading")).to_have_text("Yesterday")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def wake(page):
    """Spares the wait for the page's next read. A tablet whose screen comes on does the same."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_yesterday_is_seen_and_heard_from_start_to_end_and_the_place_is_kept(hand_over, served, app):
    page, (cooking, beach, _, _, bus), (today, _) = hand_over(), served.events(), app.wearers_clock()
    main, cat = page.get_by_role("main"), app.event(served.diary.events()[0].id)
    expect(page.get_by_role("banner")).to_contain_text(long_date(str(today)))
    press(page, "Read aloud")
    press(page, "Start")
    for number, event in enumerate([cooking, beach, bus, cat], 1):
        expect(page.locator(".count")).to_have_text(f"{number} of 4")
        expect(main.get_by_alt_text(event.caption)).to_have_attribute("src", re.compile(event.pictures[0].digest))
        expect(main).not_to_contain_text(event.caption)
        page.keyboard.press("ArrowRight")
        expect(main).to_contain_text(event.caption)
        warning, words = page.evaluate("spoken.slice(-2)")
        assert warning.startswith("near: The computer's draft") and words == f"near: {event.caption}"
        page.reload()
        expect(main).to_contain_text(event.caption)
        expect(page.get_by_role("heading")).to_have_text(long_date(cat.day) if event is cat else "Yesterday afternoon")
        press(page, "Finish" if event is cat else "Next")
    expect(page.get_by_role("heading")).to_have_text("That was yesterday")
    expect(page.get_by_role("button", name="I remember this")).to_have_count(0)
    press(page, "Other days")
    press(page, "9 days ago")
    press(page, "Start")
    press(page, "Play the photos")
    expect(main.locator("img")).to_have_attribute("src", re.compile(cat.photos[0].digest))
    page.evaluate("voices.pop(), spoken.length = 0")
    press(page, "Read aloud")
    press(page, "Read aloud")
    expect(main).to_contain_text("no voice of its own")
    assert page.evaluate("spoken") == []


def test_a_spoken_question_is_shown_and_answered_aloud_with_its_photos(hand_over, served, app):
    page, recordings = hand_over(), []

    def transcribe(route):  # Whisper has tests of its own.
        recordings.append(route.request.post_data_buffer)
        route.fulfill(json={"words": "What did I do yesterday?"})

    page.route("**/_remember/hear", transcribe)
    for button in "Read aloud", "Ask", "Say my question":
        press(page, button)
    expect(page.get_by_label("My question")).to_have_value("What did I do yesterday?")
    assert abs(read_sound(recordings[0])).max() > 0.1
    expect(page.locator("#answer")).to_contain_text("beach")
    assert page.evaluate("spoken.at(-1)") == f"near: {page.locator('#answer').text_content()}"
    expect(page.locator("#found img").first).not_to_have_js_property("naturalWidth", 0)
    expect(page.locator("#draft")).to_be_in_viewport()
    assert_is_accessible(page)
    app.change_setting("wearer-sees-drafts", "nothing")
    wake(page)
    expect(page.get_by_role("main")).not_to_contain_text("beach")
    with page.expect_response("**/_remember/ask") as again:
        page.get_by_label("My question").press("Enter")
    assert again.value.json()["found"] == [] and "beach" not in again.value.json()["answer"]


def test_a_page_left_open_follows_the_diary_and_moves_on_overnight(hand_over, served, app):
    page, cooking = hand_over(), served.events()[0]
    press(page, "Start")
    press(page, "Show the words")
    expect(page.get_by_role("main")).to_contain_text(cooking.caption)
    app.change_setting("wearer-sees-drafts", "photos")
    expect(page.get_by_role("main")).not_to_contain_text(cooking.caption)
    assert cooking.caption not in page.content()
    # In one of these zones it is always another day.
    for zone in "Pacific/Kiritimati", "Etc/GMT+12":
        app.change_setting("timezone", zone)
        if str(app.wearers_clock()[0] - timedelta(1)) != served.day:
            break
    wake(page)
    expect(page.get_by_text("There is nothing from yesterday")).to_be_visible()
    expect(page.get_by_role("banner")).to_contain_text(long_date(str(app.wearers_clock()[0])))
    expect(page.get_by_role("main")).to_contain_text(long_date(served.day))


def test_what_the_wearer_remembers_is_recorded_and_a_caregivers_look_is_not(hand_over, served, app, browser):
    app.change_setting("i-remember-this", "on")
    page, caregiver = hand_over(), browser.new_page()
    press(page, "Start")
    press(page, "I remember this")
    expect(page.get_by_role("button", name="I remember this")).to_have_attribute("aria-pressed", "true")
    look = {"id": served.events()[1].id, "cue": "words"}
    assert caregiver.request.post(f"http://localhost:{served.port}/_remember/viewed", data=look).ok
    caregiver.goto(f"http://localhost:{served.port}/settings")
    with caregiver.expect_download() as download:
        caregiver.get_by_role("link", name="The record (CSV)").click()
    _, row = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    assert served.events()[0].caption in row and row.endswith("from the photos")
    caregiver.get_by_text("leave out the words").click()
    eventually(caregiver, lambda: app.settings()["wearer-sees-drafts"] == "photos")
    caregiver.close()


@pytest.mark.parametrize("device", [PHONE, TABLET], ids=["phone", "tablet"])
def test_each_screen_meets_wcag_and_the_warning_stays_in_sight_of_a_long_note(hand_over, served, app, device):
    app.change_setting("i-remember-this", "on")
    served.diary.write_note(served.events()[0].id, "<img src=x> and leeks. " * 200)
    page = hand_over(device)
    for button in "Start", "Text size", "Text size":
        press(page, button)
    press(page, "Show the words")
    expect(page.locator(".note")).to_contain_text("<img src=x> and leeks.")
    for height in 0, 10**6:
        page.evaluate(f"scrollTo(0, {height})")
        for always in page.get_by_text("may be wrong"), page.get_by_role("banner"), page.locator("#next"):
            expect(always).to_be_in_viewport(ratio=0.99)
    page.evaluate("scrollTo(0, 0)")
    assert_is_accessible(page)
    for button, then in ("Back", "Yesterday"), ("Other days", "Which day?"), ("Ask", "Ask about my days"):
        press(page, button)
        expect(page.get_by_role("heading", name=then, exact=True)).to_be_focused()
        assert_is_accessible(page)
    page.goto(f"http://localhost:{served.port}/_take-back")
    assert_is_accessible(page)
    served.diary.write_note(served.events()[0].id, "")
    app.erase_recollections()
