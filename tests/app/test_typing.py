"""What is typed in the app is completed, and never lost."""

import re

from browsing import TABLET, box, card, eventually, press
from playwright.sync_api import expect

from lifelog.diary._store.library import Library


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


def test_chinese_is_taken_and_kept_word_by_word_and_an_input_method_confirms_nothing(visit, served):
    served.diary.confirm(served.events()[0].id, "我们今天去公园散步。")
    page, asked = visit(), []
    page.route("**/complete", lambda route: (asked.append(route.request.post_data_json), route.abort()))
    own = page.locator(f".st-key-event-{served.events()[0].id}")
    field = own.get_by_role("textbox")
    field.fill("")
    press(own, "Next word")
    expect(field).to_have_value("我们")
    for word in "公园", "散步":
        own.locator(".words").get_by_role("button", name=word, exact=True).click()
    eventually(page, lambda: asked and asked[-1]["segments"] == ["公园散步"])
    for key in "Enter", "Tab":
        field.dispatch_event("keydown", {"key": key, "isComposing": True})
        field.dispatch_event("keydown", {"key": key, "keyCode": 229})  # As Safari sends it.
    eventually(page, lambda: served.events()[0].typed == "我们")
    assert served.events()[0].caption == "我们今天去公园散步。"
