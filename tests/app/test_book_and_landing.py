"""Making a book, landing at an event, and where a refusal stands, in real Chromium."""

from urllib.parse import urljoin

import pypdf
from browsing import TABLET, card, press
from playwright.sync_api import expect


def test_a_book_of_the_week_is_downloaded_with_its_warning_until_the_diary_changes(visit, served):
    served.nightly("2024-02-27 12:00", "beach")
    served.diary.confirm(served.events()[0].id, "I baked \U000f0123.")
    page = visit(device=TABLET)
    press(page, "Make a book")
    press(page, "Make the book")
    expect(page.get_by_role("dialog")).to_contain_text("No font on this computer has")
    link = page.get_by_role("link", name="Download the book")
    with page.expect_download() as download:
        link.click()
    cover, *pages = (own.extract_text() for own in pypdf.PdfReader(download.value.path()).pages)
    assert "27 February to 1 March 2024" in cover and "I baked" in "".join(pages)
    address = urljoin(page.url, link.get_attribute("href"))
    assert page.request.get(address).headers["cache-control"] == "no-store"
    served.diary.set_private(served.events()[0].id)
    refused = page.request.get(address)
    assert refused.status == 404 and "make it again" in refused.text()
    expect(page.get_by_role("dialog")).to_contain_text("The diary has changed")
    expect(link).to_have_count(0)


def test_the_review_page_lands_at_an_event_once(visit, served):
    page, last = visit(), served.events()[-1]
    page.goto(f"{page.url}&event={last.id}")
    found = page.locator(f".st-key-event-{last.id}")
    expect(found).to_be_in_viewport(ratio=0.9)
    page.mouse.move(600, 400)
    page.mouse.wheel(0, -20_000)
    expect(page.locator(".st-key-links")).to_be_in_viewport()
    card(page, 0).get_by_role("button", name="☆ Star").first.dispatch_event("click")
    expect(card(page, 0)).to_contain_text("★ Starred")
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.locator(".st-key-links")).to_be_in_viewport()
    assert "event=" not in page.url


def test_a_refusal_in_names_leaves_the_links_clear(visit):
    page = visit("settings")
    page.get_by_label("Add a person").fill("x" * 101)
    page.keyboard.press("Enter")
    expect(warning := page.locator(".said.warning", has_text="100 characters")).to_be_in_viewport()
    links = page.locator(".st-key-links").bounding_box()
    assert warning.bounding_box()["y"] > links["y"] + links["height"]
