"""The family's pages, in real Chromium."""

import re

from browsing import PHONE, TABLET, assert_is_accessible, box, card, eventually, press, running
from playwright.sync_api import expect

from lifelog import Diary
from lifelog.diary._store.library import Library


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
    wearer = visit("remember", TABLET)
    press(wearer, "People")
    press(wearer, "<b>Zoë</b> my **niece**")
    expect(wearer.get_by_alt_text("The face of <b>Zoë</b>")).not_to_have_js_property("naturalWidth", 0)
    expect(wearer.get_by_text("The last time together")).to_be_visible()
    expect(wearer.locator(".card h2")).to_contain_text([f" {int(later[-2:])} March"])
    assert_is_accessible(wearer)
    for key in "people", "places":
        page.get_by_role("link", name=key.title()).click()
        page.get_by_text(f"Turn {key} off", exact=True).click()
        press(page, "off and erase")
        expect(page.get_by_role("button", name=f"Turn {key} on")).to_be_visible()
    expect(wearer.get_by_text("This person is not in the diary.")).to_be_visible()
    assert not re.search("Zoë|club", served.diary.summary(later))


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
        for words, shown in ("coffee", "coffee"), ("Did I see Margaret?", "I didn't see that"), ("kitten", "cat"):
            page.get_by_label("What are you looking for?").fill(words)
            press(page, "Search")
            expect(page.locator(".said.large").first).to_contain_text(shown, timeout=120_000)
            expect(page.get_by_label("What are you looking for?")).to_have_value(words)
        page.close()
