"""Clips and spoken notes, in real Chromium."""

from pathlib import Path

import pytest
from browsing import PHONE, assert_is_accessible, card, eventually, press
from filming import film_scenes, pitches_in, recorded, tone
from playwright.sync_api import expect
from staging import use_painted_models

from lifelog.diary._app_diary import AppDiary

# Headless Chromium has no microphone. This one hums at 440 Hz.
MICROPHONE = """() => {
    navigator.mediaDevices.getUserMedia = async () => {
        const audio = new AudioContext(), hum = audio.createOscillator(), out = audio.createMediaStreamDestination();
        hum.connect(out), hum.start();
        return (window.microphone = out.stream);
    };
}"""
PLAY = """async (media) => {
    await media.play();
    media.currentTime = media.duration / 2;
    await new Promise((resolve) => (media.onseeked = resolve));
    return [Math.round(media.duration), media.videoWidth ?? 0, media.webkitAudioDecodedByteCount > 0];
}"""


def test_a_clip_plays_in_review_in_remember_and_in_the_pages_until_it_is_private(visit, served, browser):
    with pytest.MonkeyPatch.context() as patch:
        use_painted_models(patch)
        served.diary.add_photos(film_scenes("a.mp4", [("cat", 12), ("bus", 12)], f"{served.day}T08:00:00Z"))
    event = served.events()[0]
    served.diary.star(event.id)
    review = visit(device=PHONE)
    assert review.locator("video").evaluate(PLAY) == [24, 96, True]
    url = review.locator("video").evaluate("video => video.src")
    part = review.request.get(url, headers={"Range": "bytes=4-7", "Accept-Encoding": "gzip"})
    assert (part.status, part.body(), part.headers["cache-control"]) == (206, b"ftyp", "no-store")

    served.diary.export("html", "out")
    served.diary.export("html", "one.html")
    with browser.new_page() as page:
        for path in served.folder / f"pages/{served.day}.html", Path(f"out/{served.day}.html"), Path("one.html"):
            page.goto(path.absolute().as_uri())
            assert page.locator("video").evaluate(PLAY) == [24, 96, True]

    remember = visit("remember", PHONE)
    for button in "Start", "Play the video":
        press(remember, button)
    eventually(remember, lambda: remember.locator("video").evaluate("video => video.currentTime") > 0)
    served.diary.set_photos_private([event.photo_ids[0]])
    expect(remember.locator("video")).to_have_count(0)
    assert {review.request.get(own).status for own in (url, url.replace("/_", "/_remember/"))} == {404}


def test_a_note_is_spoken_or_chosen_and_is_played_and_deleted(visit, served):
    def pitches():
        notes = [note for own in app.recordings_on(served.day).values() for note in own.notes]
        return [pitches_in(app.playable(note.id)[1])[0] for note in notes]

    app, page = AppDiary(served.folder), visit(device=PHONE)
    dialog = page.get_by_role("dialog")
    press(card(page, 0), "Change…")
    assert page.locator("audio").count() == 0
    dialog.get_by_role("tab", name="Note").click()
    page.evaluate(MICROPHONE)
    page.route("**/_voice/*", lambda route: route.abort(), times=1)
    press(dialog, "Record a spoken note")
    expect(dialog).to_contain_text("0:02 of 5:00")
    press(dialog, "Stop and save")
    press(dialog, "Try to save it again")
    expect(dialog.locator("audio")).to_have_count(1)
    dialog.locator("input[type=file]").set_input_files({"name": "a.m4a", "mimeType": "audio/mp4", "buffer": b"no"})
    expect(dialog).to_contain_text("could not be read as sound")
    sound = recorded(tone(600, 4), "mp4", "aac")
    dialog.locator("input[type=file]").set_input_files({"name": "a.m4a", "mimeType": "audio/mp4", "buffer": sound})
    expect(dialog.locator("audio")).to_have_count(2)
    assert pitches() == [440, 600]
    for button in "Delete this spoken note", "Delete for good":
        press(dialog, button)
    expect(dialog.locator("audio")).to_have_count(1)

    press(dialog, "Record a spoken note")
    expect(dialog).to_contain_text("0:02 of 5:00")
    press(dialog, "Close")
    eventually(page, lambda: pitches() == [600, 440])
    assert not page.evaluate("microphone.active")
    page.reload()
    assert card(page, 0).locator("audio").first.evaluate(PLAY) == [4, 0, True]
    assert_is_accessible(page)
