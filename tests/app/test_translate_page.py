"""The Translate page, in real Chromium."""

from pathlib import Path
from urllib.parse import urljoin

from browsing import box, card, press
from playwright.sync_api import expect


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
    saved = []
    for name in "Save as text", "Save time and keystrokes":
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        saved.append(Path(download.value.path()).read_text())
    assert saved[0] == "We have a red house.\n\nI want a new table.\n"
    assert [row.split(",")[-2:] for row in saved[1].splitlines()[1:]] == [["6", "0"], ["0", "1"]]
    assert download.value.suggested_filename == "letter.log.csv"
    address = urljoin(page.url, page.get_by_role("link", name="Save as TMX").get_attribute("href"))
    assert "<seg>We have a red house.</seg>" in page.request.get(address).text()
    press(page, "Close…")
    press(page, "Close the document")
    expect(page.locator("input[type=file]")).to_be_attached()
    assert page.request.get(address).status == 404
