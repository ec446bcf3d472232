"""The time of every ordinary photo, whatever phone or export it has come through."""

import json
import shutil
import unicodedata
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from PIL import ExifTags, Image
from staging import film, paint, paint_day

from lifelog.diary._ingest import archives
from lifelog.diary._ingest.file_names import day_in_path, from_path, is_screenshot

pytestmark = pytest.mark.usefixtures("painted")
CARD = Path("card")
ALBUM = Path("Takeout/Google Fotos/Fotos von 2024")
DETAILS = "imgName,fileChecksum,favorite,hidden,deleted,originalCreationDate,viewCount,importDate\n"


@pytest.mark.parametrize(
    ("path", "clock"),
    [
        ("IMG_20240131_230405.jpg", "2024-01-31T23:04:05"),
        ("b00000003_21i57n_20150508_080125e.jpg", "2015-05-08T08:01:25"),
        ("B20010101_21I57N_20150508_080125E.JPG", "2015-05-08T08:01:25"),
        ("PXL_20240131_230405123.jpg", "2024-01-31T23:04:05.123000+00:00"),
        ("2024-01-31 23.04.05.jpg", "2024-01-31T23:04:05"),
        ("2024-01-31 23.04.jpg", "2024-01-31T23:04:00"),
        ("WhatsApp Image 2024-01-31 at 9.04.05 PM.jpeg", "2024-01-31T21:04:05"),
        ("WhatsApp Image 2026-06-01 at 3.15.30 p.m..jpeg", "2026-06-01T15:15:30"),
        ("WhatsApp Image 2026-06-01 at 3.15.30 p.\N{NO-BREAK SPACE}m. (2).jpeg", "2026-06-01T15:15:30"),
        ("WhatsApp Image 2026-06-01 at 12.15.30 a. m..jpeg", "2026-06-01T00:15:30"),
        ("Imagen de WhatsApp 2026-06-01 a las 15.15.30_3fa2b1c9.jpg", "2026-06-01T15:15:30"),
        ("Screenshot 2026-06-01 at 3.15.30\N{NARROW NO-BREAK SPACE}PM.png", "2026-06-01T15:15:30"),
        ("Bildschirmfoto 2026-06-01 um 10.15.30.png", "2026-06-01T10:15:30"),
        ("Capture d'écran 2026-06-01 à 10.15.30.png", "2026-06-01T10:15:30"),
        ("스크린샷 2026-06-01 오후 3.15.30.png", "2026-06-01T15:15:30"),
        ("Screenshot_2026-06-01-10-15-30-123_com.bank.jpg", "2026-06-01T10:15:30"),
        ("2026-06-01 10.15.30 Amsterdam.jpg", "2026-06-01T10:15:30"),
        ("signal-2024-01-31-000000.jpg", "2024-01-31T00:00:00"),
        ("VID20240131230405.mp4", "2024-01-31T23:04:05"),
        ("2015/05/17/230405.jpg", "2015-05-17T23:04:05+00:00"),
        ("2015-05-17/photos/230405.jpg", "2015-05-17T23:04:05"),
        ("2015-05-17/IMG_101530.jpg", "2015-05-17"),
        ("IMG-20240131-WA0001.jpg", "2024-01-31"),
        ("IMG_20240131_0004.jpg", "2024-01-31"),
        ("2026-06-01 Beach/2026-06-01 picnic.jpg", "2026-06-01"),
        ("2026-06-01 Beach/20260602.jpg", "2026-06-02"),
        ("2026-06-01 Beach/picnic.jpg", "2026-06-01"),
        ("2026-06-01 order 101530.jpg", "2026-06-01"),
        ("2026-06-01 to 2026-06-14 Spain/picnic.jpg", None),
        ("Backup 2026-06-01/picnic.jpg", None),
        ("IMG_20241331_230405.jpg", None),
        ("31-01-2024 23.04.05.jpg", None),
        ("072334.jpg", None),
    ],
)
def test_times_and_days_in_names(path, clock):
    reading = from_path(Path("/card") / path)
    found = reading.clock if reading else day_in_path(Path("/card") / path)
    assert (found and found.isoformat()) == clock


@pytest.mark.parametrize(
    "name", ["Bildschirmfoto 1.png", "Captura de pantalla 1.png", "Capture d'écran.png", "Screenshots/1.jpg"]
)
def test_a_screenshot_is_known_by_its_name_however_its_accents_are_stored(name):
    assert is_screenshot(Path(unicodedata.normalize("NFD", name))) and not is_screenshot(Path("sunscreen.jpg"))


def with_tags(path, scene="cooking", xmp=None, **tags):
    image, exif = Image.open(paint(path, scene)), Image.Exif()
    exif.get_ifd(ExifTags.IFD.Exif).update({ExifTags.Base[name]: value for name, value in tags.items()})
    image.save(path, exif=exif.tobytes(), **({"xmp": xmp.encode()} if xmp else {}))
    return path


def sidecar(path, taken, **more):
    seconds = int(datetime.fromisoformat(f"{taken}Z").timestamp())
    path.parent.mkdir(parents=True, exist_ok=True)
    times = {"creationTime": {"timestamp": "1800000000"}, "photoTakenTime": {"timestamp": str(seconds)}}
    path.write_text(json.dumps(times | more))


def zipped(target, *files):
    target.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.write(file)
            file.unlink()
    return target


def test_a_photo_without_a_capture_time_has_that_of_its_other_tags(lifelog):
    with_tags(CARD / "created.jpg", DateTimeDigitized="2024:03:01 09:00:00")
    with_tags(CARD / "inside.jpg", xmp='<x xmp:ModifyDate="2025-01-01T00:00" xmp:CreateDate="2024-03-01T10:00:00"/>')
    paint(CARD / "beside.avif")
    (CARD / "beside.XMP").write_text("<exif:DateTimeOriginal>2024-03-01T11:00:00+09:00</exif:DateTimeOriginal>")
    lifelog("diary", CARD)
    assert lifelog.times() == {
        "created.jpg": "2024-03-01T09:00:00+00:00",
        "inside.jpg": "2024-03-01T10:00:00+00:00",
        "beside.avif": "2024-03-01T11:00:00+09:00",
    }


def test_every_form_of_takeouts_sidecar_is_found(lifelog):
    long = "a very long name that somebody gave to a good photo"
    forms = {
        "a.jpg": "a.jpg.json",
        "b.JPG": "b.JPG.supplemental-metadata.json",
        "b(3).JPG": "b.JPG.supplemental-metadata(3).json",
        "PXL_20200101_063000139.PORTRAIT.jpg": "PXL_20200101_063000139.PORTRAIT.jpg.supplement.json",
        f"{long}.jpg": f"{long[:46]}.json",
        "c-bearbeitet.jpg": "c.jpg.json",
        "d (1).jpg": "d (1).jpg.json",
    }
    for hour, (name, sidecar_name) in enumerate(forms.items(), 10):
        paint(ALBUM / name)
        sidecar(ALBUM / sidecar_name, f"2024-03-01 {hour}:00")
    paint(ALBUM / "own.jpg", taken="2024-03-01 09:00:00")
    sidecar(ALBUM / "own.jpg.json", "2024-03-01 20:00")
    paint(ALBUM / "binned.jpg", taken="2024-03-01 09:30:00")
    sidecar(ALBUM / "binned.jpg.json", "2024-03-01 09:30", trashed=True)
    lifelog("diary", "Takeout", "--timezone", "Europe/Paris")
    hours = {name: int(taken[11:13]) for name, taken in lifelog.times().items()}
    assert hours == {"own.jpg": 9} | {name: hour for hour, name in enumerate(forms, 11)}


@pytest.mark.parametrize("given", [["in"], ["in/takeout-001.zip"], ["in/takeout-001.zip", "in/takeout-002.zip"]])
def test_zips_are_read_in_place_with_sidecars_from_their_other_parts(lifelog, diary, given):
    photo, clip = paint(ALBUM / "a.jpg"), film(ALBUM / "VID_20240301_120000.mp4", range(8))
    repeat = Path(shutil.copy(photo, paint(ALBUM.with_name("Holiday") / "a.jpg")))
    sidecar(ALBUM / "a.jpg.json", "2024-03-01 10:00")
    sidecar(repeat.with_suffix(".jpg.json"), "2024-03-01 10:00")
    (ALBUM / "cut.jpg").write_bytes(photo.read_bytes()[:700])
    live = film(ALBUM / "IMG_7.MP4", range(3), metadata={"creation_time": "2024-03-01T15:00:00Z"})
    zipped(Path("in/takeout-003.zip"), paint(ALBUM / "IMG_7.HEIC"))
    zipped(Path("in/takeout-001.zip"), photo, clip, repeat, live, ALBUM / "cut.jpg")
    zipped(Path("in/takeout-002.zip"), ALBUM / "a.jpg.json", repeat.with_suffix(".jpg.json"))
    assert f"takeout-001.zip/{ALBUM}/cut.jpg: it is damaged" in lifelog("diary", *given).err
    assert {name: taken[11:16] for name, taken in lifelog.times().items()} == {"a.jpg": "10:00", clip.name: "12:00"}
    assert not list(lifelog.library.glob("unpacked/*"))
    assert "No new photos" in lifelog("diary", *given).err
    for copy in lifelog.library.glob("photos/*/*"):
        copy.unlink()
    assert diary.check() == []
    assert "originals are untouched" in lifelog("undo-import", 1).out


def test_a_zip_that_is_cut_short_or_too_large_is_refused_by_name(lifelog, monkeypatch):
    whole = zipped(Path("in/whole.zip"), *paint_day(CARD, "2024-03-01 10:00", "cat").iterdir())
    Path("in/cut.zip").write_bytes(whole.read_bytes()[:3000])
    assert "cut.zip: it is not a whole zip" in lifelog("diary", "in/cut.zip", code=2).err
    monkeypatch.setattr(archives, "MOST_PHOTO_BYTES", 100)
    assert "over the limit" in lifelog("diary", whole, code=2).err
    monkeypatch.setattr(archives, "MOST_MEMBERS", 7)
    assert "more than 7 files" in lifelog("diary", whole, code=2).err


@pytest.mark.parametrize("is_saved_again", [False, True])
def test_icloud_gives_times_and_keeps_back_what_is_hidden(lifelog, is_saved_again):
    photos = Path("iCloud/Photos")
    for name in "plain.jpg", "secret.jpg", "gone.jpg":
        paint(photos / name, taken=None if name == "plain.jpg" else "2024-03-01 10:00:00")
    film(photos / "secret.mov", range(3), metadata={"creation_time": "2024-03-01T10:00:00Z"})
    rows = [("plain", "no", "no"), ("secret", "yes", "no"), ("gone", "no", "yes")]
    table = DETAILS + "".join(
        f'{own[0]}.jpg,x,no,{own[1]},{own[2]},"Friday March 01,2024 1:11 PM GMT",1,\n' for own in rows
    )
    if is_saved_again:
        table = "Photos\n\n" + table.upper().replace(",", ";").replace("01;2024", "01,2024")
    (photos / "Photo Details.csv").write_text(table)
    (photos / "Photo Details-1.csv").touch()
    assert "3 hidden or deleted photos" in lifelog("diary", "iCloud", "--timezone", "Europe/Paris").err
    assert lifelog.times() == {"plain.jpg": "2024-03-01T14:11:00+01:00"}


def test_nothing_is_taken_from_icloud_while_its_table_cannot_be_read(lifelog):
    paint(Path("Photos/secret.jpg"), taken="2024-03-01 10:00:00")
    Path("Photos/Photo Details.csv").write_text(DETAILS, "utf-16")
    assert "Photo Details.csv is not UTF-8" in lifelog("diary", "Photos", code=2).err


def test_a_day_abroad_keeps_its_clock_and_lends_it_to_what_is_dated_in_utc(lifelog):
    paint(CARD / "dinner.heic", taken="2024-01-12 21:38:53", offset="-08:00")
    paint(CARD / "PXL_20240113_054500000.jpg")
    paint(CARD / "home.jpg", taken="2024-01-20 12:00:00", offset="+01:00")
    paint(CARD / "PXL_20240120_120000000.jpg")
    lifelog("diary", CARD, "--timezone", "Europe/Amsterdam")
    assert [*lifelog.times("--day", "2024-01-12").values()] == [
        "2024-01-12T21:38:53-08:00",
        "2024-01-12T21:45:00-08:00",
    ]
    assert [*lifelog.times("--day", "2024-01-20").values()] == [
        "2024-01-20T12:00:00+01:00",
        "2024-01-20T13:00:00+01:00",
    ]
    assert "9:38" in (lifelog.library / "pages/2024-01-12.html").read_text()


def test_a_burst_is_in_order_however_it_is_named_and_whenever_it_comes(lifelog):
    first = with_tags(CARD / "c.jpg", DateTimeOriginal="2024:03:01 10:00:00", SubsecTimeOriginal="09")
    for name, fraction in ("a.jpg", "9"), ("b.jpg", "100"):
        exif = Image.open(first).getexif()
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.SubsecTimeOriginal] = fraction
        Image.open(first).save(CARD / name, exif=exif)
        lifelog("diary", CARD / name)
    lifelog("diary", first)
    assert list(lifelog.times()) == ["c.jpg", "b.jpg", "a.jpg"]


@pytest.mark.parametrize("one_by_one", [False, True])
def test_an_edited_copy_and_a_live_photos_clip_are_the_same_photo(lifelog, one_by_one):
    files = [
        paint(CARD / name, taken="2024-03-01 10:00:00") for name in ("IMG_1.heic", "IMG_E1.jpg", "IMG_1-modifié.jpg")
    ]
    files.append(film(CARD / "IMG_1.MOV", range(3), metadata={"creation_time": "2024-03-01T09:59:59Z"}))
    files.append(paint(CARD / "IMG_1 and more.jpg", taken="2024-03-01 10:05:00"))
    lifelog("diary", *(files if one_by_one else [CARD]))
    assert list(lifelog.times()) == ["IMG_1.heic", "IMG_1 and more.jpg"]


def test_a_screenshot_is_private_and_hides_nothing_beside_it(lifelog, diary):
    paint(CARD / "cat.jpg", "cat", "2026-06-01 10:15:00")
    paint(CARD / "cat again.jpg", "cat", "2026-06-01 10:16:00")
    paint(CARD / "Bildschirmfoto 2026-06-01 um 10.15.30.png", "cat")
    with_tags(CARD / "IMG_2.jpg", "cat", DateTimeOriginal="2026:06:01 10:15:40", UserComment=b"ASCII\0\0\0Screenshot")
    assert "Kept private: 2 screenshots" in lifelog("diary", CARD).err
    assert [photo.name for event in diary.events() for photo in event.photos] == ["cat.jpg", "cat again.jpg"]
    [hidden] = (event for event in diary.events(include_private=True) if event.private)
    diary.erase(diary.plan_erasure(hidden.id))
    diary.add_photos(CARD, paint(Path("late.jpg"), "cat", "2026-06-01 10:15:35"))
    assert set(lifelog.times()) == {"cat.jpg", "cat again.jpg", "late.jpg"}


@pytest.fixture
def chat(diary):
    """A timed cat at noon, and a beach and a bus of unknown time."""
    paint_day(CARD, "2026-01-21 11:59", "cat")
    paint(CARD / "IMG-20260121-WA0004.jpg", "beach")
    paint(CARD / "IMG-20260121-WA0009.jpg", "bus")
    diary.add_photos(CARD, clock_offset="+0:01")
    return diary.events()


def test_a_photo_with_only_a_day_is_never_given_a_time(lifelog, diary, chat):
    assert [len(event.photos) for event in chat] == [8, 1, 1]
    diary.confirm(chat[1].id, "I was at the beach.")
    assert (lifelog.library / "pages/2026-01-21.html").read_text().count("time unknown") >= 2
    assert "That day, I was at the beach" in diary.summary("2026-01-21")
    answer = diary.ask("When was I at the beach?", "2026-01-22").answer
    assert "at an unknown time" in answer and "12:" not in answer
    assert diary.ask("Was I at the beach yesterday afternoon?", "2026-01-22").outcome == "not_seen"
    assert [(own["time_known"], own["photos"][0]["time_known"]) for own in lifelog.events()[:2]] == [
        (True, True),
        (False, False),
    ]
    rows = lifelog("export", "--format", "csv").out.splitlines()
    assert [row.rpartition(",")[2] for row in rows] == ["time_known", "true", "false", "false"]
    diary.fix_clock(1, starts_at="2026-01-19 08:00")
    assert [event.day for event in diary.events()] == ["2026-01-19", "2026-01-21", "2026-01-21"]


def test_photos_of_unknown_time_are_not_hidden_or_erased_with_each_other_or_with_noon(lifelog, diary, chat):
    diary.set_private(chat[1].id)
    assert [event.id for event in diary.events()] == [chat[0].id, chat[2].id]
    diary.erase(diary.plan_erasure(chat[1].id))
    diary.erase(diary.plan_erasure(first="2026-01-21 11:00", last="2026-01-21 13:00"))
    diary.add_photos(paint(CARD / "IMG-20260121-WA0010.jpg", "hall").parent)
    assert list(lifelog.times()) == ["IMG-20260121-WA0009.jpg", "IMG-20260121-WA0010.jpg"]
    diary.erase(diary.plan_erasure(first="2026-01-21", last="2026-01-21"))
    diary.add_photos(paint(CARD / "IMG-20260121-WA0011.jpg", "hall").parent)
    assert lifelog.times() == {}


def test_an_event_added_to_a_day_abroad_has_that_days_clock(diary):
    diary.add_photos(paint(CARD / "a.jpg", "bus", "2026-01-21 21:38:00", "+09:00"), timezone="Europe/London")
    diary.add_event("2026-01-21 15:00", "Ann rang.")
    assert diary.events()[0].start.isoformat() == "2026-01-21T15:00:00+09:00"


def test_a_chats_copy_of_a_photo_is_no_second_photo(lifelog):
    sent = paint(CARD / "IMG_9.jpg", taken="2026-01-21 09:00:00", size=(600, 400))
    Image.open(sent).resize((300, 200)).save(CARD / "IMG-20260121-WA0001.jpg")
    lifelog("diary", CARD)
    assert list(lifelog.times()) == ["IMG_9.jpg"]


def test_real_phones_and_exports(lifelog, real_data):
    lifelog("diary", real_data / "devices", real_data / "phone-exports", "--timezone", "Europe/Amsterdam")
    times = lifelog.times()
    assert times["samsung-one-ui-6.heic"] == "2024-01-12T21:38:53-08:00"
    assert times["photo_wo_exif.jpg"] == "2023-10-06T14:11:00+02:00"
    assert times["quicktime-hvc1.mov"].startswith("2023-09-22T18:34:0")
    assert times["PXL_20220724_210650210.NIGHT.mp4"].startswith("2022-07-24T23:06:5")
    assert len([name for name, taken in times.items() if taken.startswith("2023-10-06T08:30:00")]) == 1
