import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from staging import film, paint, paint_day

pytestmark = pytest.mark.usefixtures("painted")
CARD = Path("card")


def test_only_the_capture_time_and_its_own_offset_count(lifelog):
    paint(CARD / "local.jpg", taken="2024-06-01 23:04:00", DateTime="2025:01:01 00:00:00")
    paint(CARD / "abroad.heic", taken="2024-06-01 12:00:00", offset="-05:00")
    paint(CARD / "20200101_101010.jpg", taken="2024-06-02 03:59:59")
    paint(CARD / "morning.png", taken="2024-06-02 04:00:00")
    paint(CARD / "edited.jpg", DateTime="2024:06:01 10:00:00")
    warnings = lifelog("diary", CARD, "--timezone", "europe/madrid").err
    assert "no capture time" in warnings
    assert "edited.jpg" in warnings
    assert lifelog.times("--day", "2024-06-01") == {
        "abroad.heic": "2024-06-01T12:00:00-05:00",
        "local.jpg": "2024-06-01T23:04:00+02:00",
        "20200101_101010.jpg": "2024-06-02T03:59:59+02:00",
    }
    assert lifelog.times("--day", "2024-06-02") == {"morning.png": "2024-06-02T04:00:00+02:00"}


def test_a_date_is_never_guessed_nor_remembered(lifelog):
    paint(CARD / "072334.jpg")
    assert "--date" in lifelog("diary", CARD, code=2).err
    lifelog("diary", CARD, "--date", "2024-03-01")
    paint(CARD / "080000.jpg")
    assert "080000.jpg" in lifelog("diary").err
    assert lifelog.times() == {"072334.jpg": "2024-03-01T07:23:34+00:00"}


def test_a_reset_clock_is_reported_and_can_be_cured(lifelog):
    paint(CARD / "a.jpg", taken="1970-01-01 00:10:00")
    paint(CARD / "b.jpg", taken="1970-01-01 00:40:00")
    paint(CARD / "c.jpg", taken="1970-01-03 00:40:00")
    assert "clock is wrong" in lifelog("diary", CARD, code=2).err
    assert "1970-01-03" in lifelog("diary", CARD, "--date", "2024-03-01").err
    lifelog("fix-clock", 1, "--starts-at", "2024-03-01 9:00")
    assert lifelog.times() == {"a.jpg": "2024-03-01T09:00:00+00:00", "b.jpg": "2024-03-01T09:30:00+00:00"}


def test_one_local_day_of_a_narrative_clip_spans_two_folders_and_is_turned_upright(lifelog):
    paint(CARD / "2024/03/01/233000.jpg")
    paint(CARD / "2024/03/02/003000.jpg")
    (CARD / "2024/03/02/meta").mkdir()
    (CARD / "2024/03/02/meta/003000.json").write_text(json.dumps({"acc_data": {"samples": [[0.1, 0.9, 0.2]]}}))
    lifelog("diary", CARD, "--timezone", "America/New_York")
    assert list(lifelog.times("--day", "2024-03-01").values()) == [
        "2024-03-01T18:30:00-05:00",
        "2024-03-01T19:30:00-05:00",
    ]
    assert {Image.open(path).size for path in lifelog.library.glob("photos/*/*")} == {(96, 64), (64, 96)}


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_an_autographer_card_gives_its_offset_and_not_its_thumbnails(lifelog, separator):
    name = "b00000000_21i88h_20180102_120959"
    paint(CARD / f"DATA/2018_01_02/12/{name}e.JPG")
    paint(CARD / f"DATA/2018_01_02/12/640_480/{name}4.jpg")
    rows = [["#dt", "id"], [], ["2018-01-02T12:09:59+0200", name.upper(), "4014"]]
    (CARD / "DATA/image_table.txt").write_text("\r\n".join(map(separator.join, rows)))
    lifelog("diary", CARD)
    assert lifelog.times() == {f"{name}e.JPG": "2018-01-02T10:09:59+00:00"}


def test_duplicates_hidden_and_broken_files_do_not_stop_the_rest(lifelog):
    good = paint(CARD / "a.jpg", taken="2024-03-01 10:00:00", size=(600, 400))
    paint(CARD / "burst.jpg", taken="2024-03-01 10:00:00")
    paint(CARD / ".hidden.jpg", taken="2024-03-01 10:01:00")
    shutil.copy(good, CARD / "copy.jpg")
    Image.open(good).resize((300, 200)).save(CARD / "smaller.jpg", exif=Image.open(good).getexif())
    (CARD / "cut.jpg").write_bytes(good.read_bytes()[:2000])
    (CARD / "empty.jpg").touch()
    warnings = lifelog("diary", CARD).err
    assert set(lifelog.times()) == {"a.jpg", "burst.jpg"}
    assert all(text in warnings for text in ["cut.jpg: it is damaged", "empty.jpg: it is empty", "2 duplicates"])


def test_a_name_that_is_not_text_is_imported(lifelog):
    paint(CARD / "a.jpg", taken="2024-03-01 10:00:00").rename(CARD / os.fsdecode(b"caf\xe9.jpg"))
    lifelog("diary", CARD)
    assert list(lifelog.times()) == ["caf\ufffd.jpg"]


def still_film(path):
    return film(path, np.arange(40) * 3, metadata={"creation_time": "2024-03-01T10:00:00Z"}, brightening=0)


def test_long_video_becomes_a_photo_stream(lifelog):
    CARD.mkdir()
    still_film(CARD / "walk.mp4")
    lifelog("diary", CARD, "--timezone", "Europe/Paris")
    taken = [photo["taken"][11:] for event in lifelog.events("--include-private") for photo in event["photos"]]
    assert taken == ["11:00:15+01:00", "11:00:45+01:00", "11:01:15+01:00", "11:01:45+01:00"]


def test_the_diary_never_imports_its_own_output(lifelog):
    paint_day(CARD, "2024-03-01 10:00", "cat", each=3)
    options = "--library", CARD / "library"
    lifelog("diary", CARD, *options)
    lifelog("export", "--format", "html", "--out", CARD / "pages", *options)
    assert "Skipped" not in lifelog("diary", *options).err
    assert len(lifelog.times(*options)) == 3


def test_a_clock_offset_stays_with_its_folder_and_old_photos_are_fixed_by_command(lifelog):
    paint(CARD / "a.jpg", taken="2024-03-02 04:30:00")
    lifelog("diary", CARD)
    assert "fix-clock 1" in lifelog("diary", CARD, "--clock-offset", "-1:00").err
    paint(CARD / "b.jpg", taken="2024-03-05 12:00:00")
    lifelog("diary")
    lifelog("fix-clock", 1, "--clock-offset", "-1:00", "--timezone", "Asia/Tokyo")
    assert lifelog.times() == {"a.jpg": "2024-03-02T03:30:00+09:00", "b.jpg": "2024-03-05T11:00:00+00:00"}
    pages = sorted(path.stem for path in lifelog.library.glob("pages/*"))
    assert pages == ["2024-03-01", "2024-03-05", "index"]


def test_an_import_can_be_undone_and_made_again(lifelog):
    lifelog("diary", paint_day(Path("first"), "2024-03-01 10:00", "cat"))
    before = lifelog.days()
    lifelog("diary", paint_day(Path("second"), "2024-03-02 10:00", "beach"))
    lifelog("undo-import", 2)
    lifelog("diary")
    assert lifelog.days() == before
    assert len(list(lifelog.library.glob("photos/*/*"))) == 8
    assert "2024-03-02" not in "".join(path.read_text() for path in lifelog.library.glob("pages/*"))
    lifelog("diary", "second")
    assert len(lifelog.times()) == 16


def test_undoing_asks_before_losing_the_only_copy(lifelog):
    lifelog("diary", paint_day(CARD, "2024-03-01 10:00", "cat"))
    shutil.rmtree(CARD)
    assert "--yes" in lifelog("undo-import", 1, code=2).err
    assert len(lifelog.times()) == 8
    lifelog("undo-import", 1, "--yes")
    assert lifelog.days() == []


def test_the_real_card_gives_five_photos(lifelog, real_data):
    lifelog("diary", real_data / "autographer-card")
    assert [time[11:] for time in lifelog.times().values()][::4] == ["12:09:59+00:00", "12:13:47+00:00"]
    assert len(lifelog.times()) == 5


def test_every_real_format_is_dated_or_refused_by_name(lifelog, real_data):
    folders = real_data / "photo-formats", real_data / "video"
    warnings, times = lifelog("diary", *folders).err, lifelog.times()
    assert times["Canon_40D.jpg"] == "2008-05-30T15:56:01+00:00"
    assert times["gopro-max-heromode.mp4"].startswith("2019-11-18T15:45")
    media = [path for folder in folders for path in folder.rglob("*.*") if path.suffix != ".txt"]
    assert all((path.name in times) != (str(path) in warnings) for path in media)


def test_a_file_that_has_taken_an_originals_name_is_no_original(lifelog):
    lifelog("diary", paint(CARD / "IMG_0001.jpg", "cat", "2024-03-01 10:00:00").parent)
    paint(CARD / "IMG_0001.jpg", "bus", "2024-03-09 10:00:00")
    assert "only copy of 1 photo" in lifelog("undo-import", 1, code=2).err
    assert "untouched" not in lifelog("undo-import", 1, "--yes").out


def test_a_videos_frames_have_it_as_their_original(lifelog):
    lifelog("diary", still_film(Path("walk.mp4")))
    assert "Removed 4 photos. The originals are untouched." in lifelog("undo-import", 1).out


def test_a_portrait_photo_with_a_mistyped_tag_is_read_upright(lifelog):
    path = paint(CARD / "a.jpg", taken="2024-03-01 10:00:00", Orientation=6, XResolution=72)
    rational, text = (b"\x01\x1a\x00" + kind + b"\x00\x00\x00" for kind in (b"\x05", b"\x02"))
    assert rational in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(rational + b"\x01", text + b"\x08"))
    lifelog("diary", CARD)
    assert [Image.open(copy).size for copy in lifelog.library.glob("photos/*/*")] == [(64, 96)]


@pytest.mark.parametrize(
    "options",
    [
        ["--starts-at", "9999-12-31 23:59"],
        ["--starts-at", "0001-01-01 00:00+05:00"],
        ["--clock-offset", "-999999:00"],
        ["--clock-offset", "+999999:00"],
    ],
)
def test_a_clock_cannot_be_set_to_an_impossible_time(lifelog, options):
    lifelog("diary", paint(CARD / "a.jpg", taken="2024-03-01 10:00:00"))
    assert "check the time" in lifelog("fix-clock", 1, *options, code=2).err
    assert lifelog.times() == {"a.jpg": "2024-03-01T10:00:00+00:00"}
