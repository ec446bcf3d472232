"""A caregiver puts a clock and a folder right, on a phone's screen and with no command."""

from datetime import date, timedelta
from pathlib import Path

from browsing import PHONE, press
from phoning import painted_app
from playwright.sync_api import expect
from staging import paint_day

from lifelog import Diary

YESTERDAY = date.today() - timedelta(1)


def add(page, folder):
    page.get_by_label("The camera's folder").fill(str(folder.absolute()))
    press(page, "Add the photos")


def answer(within, day, time):
    for field, typed in ("stDateInput", f"{day:%d%m%Y}"), ("stTimeInput", time):
        within.get_by_test_id(field).get_by_role("spinbutton").first.focus()
        within.page.keyboard.type(typed, delay=30)


def test_a_wrong_clock_a_reset_one_and_a_wrong_folder(tmp_path, browser):
    diary = Diary(tmp_path / "library")
    with painted_app(diary.folder) as (port, _), browser.new_page(**PHONE) as page:
        page.goto(f"http://localhost:{port}/import")
        add(page, paint_day(Path("camera"), "2015-01-01 00:03", "cat"))
        expect(page.get_by_text("These photos are dated long ago.")).to_be_visible(timeout=60_000)
        press(page, "The times are wrong")
        answer(page.get_by_role("dialog"), YESTERDAY, "0930a")
        press(page, "Move the photos")
        expect(page.get_by_text("Moved 8 photos.")).to_be_visible()

        add(page, paint_day(Path("flat"), "1970-01-01 00:10", "bus"))
        question = page.locator(".st-key-clock-question")
        expect(question).to_be_visible()
        answer(question, YESTERDAY, "0300p")
        press(question, "Answer")
        expect(question).to_have_count(0)
        expect(page.get_by_role("button", name="Review ")).to_be_visible()

        add(page, paint_day(Path("holiday"), f"{YESTERDAY - timedelta(90)} 12:00", "beach"))
        expect(page.get_by_text("holiday.")).to_be_visible()
        press(page, "Undo")
        press(page, "Take them out")
        expect(page.get_by_text("holiday is no longer watched.")).to_be_visible()
    assert [f"{event.start:%F %H:%M}" for event in diary.events()] == [f"{YESTERDAY} 09:30", f"{YESTERDAY} 15:00"]
    assert sorted(folder.name for folder in diary.watched_folders()) == ["camera", "flat"]
