import re
from pathlib import Path

import pytest
from staging import paint_day

from lifelog.diary._store.library import Library


@pytest.fixture
def two_days(lifelog, painted):
    paint_day(Path("card"), "2024-03-01 11:50", "cooking", "toilet", "bus", "beach", "cat", "ceiling", each=12)
    lifelog("diary", paint_day(Path("card"), "2024-03-04 09:00", "supermarket"))
    return lifelog


@pytest.mark.parametrize("width", [390, 820, 1400])
def test_the_pages_open_from_disk_and_fit_the_screen(two_days, browser, width):
    page = browser.new_page(viewport={"width": width, "height": 900}, offline=True)
    page.goto((two_days.library / "pages/index.html").as_uri())
    page.get_by_text("Friday 1 March 2024", exact=True).click()
    page.wait_for_load_state()
    assert page.locator("h2").all_inner_texts() == ["Morning", "Afternoon"]
    assert page.locator("article").count() == 5
    assert "cooked" in page.locator(".summary").inner_text()
    assert page.locator("article:visible").count() == 4
    assert page.locator("article .mark").all_inner_texts() == ["Draft"] * 4
    assert page.evaluate("document.images.length >= 4 && [...document.images].every(image => image.naturalWidth)")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.get_by_text("Later day").first.click()
    assert page.locator("h1").inner_text() == "Monday 4 March 2024"
    page.close()


@pytest.mark.parametrize("out", ["folder", "one.html"])
def test_a_caption_stays_text_in_an_export_that_needs_no_library(two_days, browser, out):
    caption = '<b>Tea</b> & "cake" {{ 1 + 1 }}'
    with Library(two_days.library) as library:
        library.run("UPDATE events SET caption = ?", caption)
    exported = Path(two_days("export", "--format", "html", "--day", "2024-03-04", "--out", out).out.strip())
    two_days.library.rename("gone")
    page = browser.new_page(offline=True)
    page.goto(exported.as_uri())
    assert page.locator(".caption").first.inner_text().startswith(caption)
    assert page.evaluate("document.images[0].naturalWidth") > 0
    page.close()


def test_private_events_are_exported_only_on_request_and_do_not_linger(two_days):
    assert [event["private"] for event in two_days.events("--include-private")].count(True) == 1
    assert not any(photo["name"].startswith("toilet") for event in two_days.events() for photo in event["photos"])
    two_days("export", "--format", "html", "--include-private")
    Path("lifelog-diary/mine.txt").touch()
    with_private = set(Path("lifelog-diary").glob("photos/*"))
    two_days("export", "--format", "html")
    assert set(Path("lifelog-diary").glob("photos/*")) < with_private
    assert not re.search("bathroom|toilet", Path("lifelog-diary/2024-03-01.html").read_text())
    assert Path("lifelog-diary/mine.txt").exists()


def test_an_export_names_a_missing_day_and_spares_other_folders(two_days):
    assert "2024-03-01 to 2024-03-04" in two_days("export", "--format", "json", "--day", "2024-03-02", code=2).err
    assert "in use" in two_days("export", "--format", "html", "--out", "card", code=2).err
