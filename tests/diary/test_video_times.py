"""When each camera's video began and how fast it runs, and the questions that settle what it cannot say."""

import struct
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pytest
from staging import paint

from lifelog import InputError
from lifelog.diary._app_diary import AppDiary
from lifelog.diary._ingest import gopro
from lifelog.diary._ingest.video_facts import read_video_facts

pytestmark = pytest.mark.usefixtures("painted")
PARIS = "--timezone", "Europe/Paris"


def record(name, seconds, created=None, handler=None, timecode=None, rate=1, has_sound=True, **tags):
    """Makes a video that slowly brightens, as a camera tags it."""
    path = Path("card", name)
    path.parent.mkdir(exist_ok=True)
    with av.open(str(path), "w", options={"movflags": "use_metadata_tags"} if tags else {}) as container:
        container.metadata.update({key.replace("_", "."): text for key, text in tags.items()})
        container.metadata.update({"creation_time": f"{created}Z"} if created else {})
        stream = container.add_stream("libx264", rate=Fraction(rate), options={"preset": "ultrafast", "g": "30"})
        stream.width, stream.height = 32, 32
        stream.metadata.update(
            {key: own for key, own in {"handler_name": handler, "timecode": timecode}.items() if own}
        )
        if has_sound:
            sound = container.add_stream("aac", 8000, layout="mono")
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 2048), np.float32), "fltp", "mono")
            silence.rate, silence.pts = 8000, 0
            container.mux([*sound.encode(silence), *sound.encode()])
        for index in range(seconds * rate):
            grey = np.full((32, 32, 3), 100 + 40 * index // (seconds * rate), np.uint8)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(grey, "rgb24")))
        container.mux(stream.encode())
    return path


def spans(diary):
    """Gives each video's first and last frame, to the minute."""
    times = {}
    for photo in (photo for event in diary.events(include_private=True) for photo in event.photos):
        times.setdefault(photo.name, []).append(f"{photo.taken:%d %H:%M%z}")
    return {name: (min(own), max(own)) for name, own in times.items()}


@pytest.mark.parametrize(
    ("name", "created", "more", "start"),
    [
        ("VID_20260516_140000.mp4", "2026-05-16T12:05:02", {}, "16 14:00+0200"),
        ("VID_20260516_140000.mp4", "2026-05-16T05:05:02", {}, "16 14:00+0900"),
        ("DJI_20260516140000_0001_D.MP4", "2026-05-16T14:00:00", {}, "16 14:00+0200"),
        ("1000012345.mp4", "2026-05-16T12:05:00", {"com_android_version": "14"}, "16 14:00+0200"),
        ("VID-20260518-WA0001.mp4", "2026-05-16T12:00:00", {"handler": "Core Media Video"}, "16 14:00+0200"),
        (
            "IMG_1.MOV",
            "2026-05-20T08:00:00",
            {"com_apple_quicktime_creationdate": "2026-05-16T14:00-0400"},
            "16 14:00-0400",
        ),
        ("GH010042.MP4", "2026-05-16T14:00:00", {"handler": "GoPro AVC", "timecode": "13:59:10:00"}, "16 14:00+0200"),
        ("GX010042.MP4", "2026-05-16T12:00:00", {"handler": "GoPro H.265", "timecode": "13:59:10:00"}, "16 14:00+0200"),
        ("GX010042.MP4", "2026-05-16T23:00:00", {"handler": "GoPro H.265", "timecode": "08:00:01:00"}, "17 08:00+0900"),
    ],
)
def test_a_video_starts_when_it_was_lived_and_nothing_is_asked(lifelog, diary, name, created, more, start):
    assert "Question" not in lifelog("diary", record(name, 300, created, **more), *PARIS).err
    assert spans(diary) == {name: (start, start.replace(":00", ":04", 1))}


@pytest.mark.parametrize("names", [("GH010042", "GH020042", "GH030042"), ("GOPR0042", "GP010042", "GP020042")])
def test_a_gopros_chapters_follow_one_another(lifelog, diary, names):
    for name in names:
        record(f"{name}.MP4", 120, "2026-05-16T14:00:00", "GoPro AVC", title=name)
    record("GH010043.MP4", 60, "2026-05-16T15:00:00", "GoPro AVC")
    lifelog("diary", "card")
    assert [first[3:8] for first, _ in spans(diary).values()] == ["14:00", "14:02", "14:04", "15:00"]


def test_a_real_gopro_has_its_zone_from_the_satellites_and_is_no_time_lapse(lifelog, real_data):
    path = real_data / "video" / "gopro-max-heromode.mp4"
    assert "Question" not in lifelog("diary", path, *PARIS).err
    assert lifelog.times()[path.name].startswith("2019-11-18T15:45:") and lifelog.times()[path.name].endswith("-08:00")
    assert gopro.set_speed(path, 30) == 15  # exiftool reads its rate as 2_1SEC.


def test_a_newer_gopros_satellite_time_counts_only_with_a_fix():
    def packet(fix):
        return b"GPS9?\x20\0\x01" + struct.pack(">7l2H", 0, 0, 0, 0, 0, 9632, 43_200_500, 120, fix)

    assert list(gopro._fix_in(packet(3))) == [datetime(2026, 5, 16, 12, 0, 0, 500_000, UTC)]
    assert list(gopro._fix_in(packet(0))) == []


def test_a_camcorder_has_its_clock_in_its_first_frame():
    path = record("00001.MTS", 2, has_sound=False, rate=25)
    clock = b"MDPM\x02\x18\x02\x20\x26\x05\x19\x16\x14\x00\x00\x03\x00"
    path.write_bytes(path.read_bytes().replace(b"x264 - core 1", clock.ljust(13), 1))
    assert datetime.fromisoformat(read_video_facts(path, path.name).tag("creation_time")) == datetime(2026, 5, 16, 14)


def test_a_camera_that_does_not_say_how_it_keeps_time_is_asked_about_once(lifelog, diary):
    said = lifelog("diary", record("MOV0001.MP4", 50, "2026-05-16T14:00:00", "Cam AVC").parent, *PARIS).err
    assert "2:00\N{NO-BREAK SPACE}pm" in said and "4:00\N{NO-BREAK SPACE}pm" in said and "--answer 1" in said
    diary.confirm(diary.events(include_private=True)[0].id, "I went for a ride.")
    assert "no answer" in lifelog("imports", "--answer", 1, "perhaps", code=2).err
    assert "Question" not in lifelog("imports", "--answer", 1, "local").out
    record("MOV0002.MP4", 50, "2026-05-17T09:00:00", "Cam AVC")
    assert "Question" not in lifelog("diary").err
    assert [first for first, _ in spans(diary).values()] == ["16 14:00+0200", "17 09:00+0200"]
    lifelog("imports", "--answer", 1, "UTC")
    assert [first for first, _ in spans(diary).values()] == ["16 16:00+0200", "17 11:00+0200"]
    assert diary.events(include_private=True)[0].caption == "I went for a ride."


def test_a_time_lapse_runs_in_lifes_time(lifelog, diary):
    record("a.mp4", 10, "2026-05-16T12:10:00", rate=30, has_sound=False, com_android_capture_fps="0.5")
    path = record("GH010007.MP4", 10, "2026-05-16T16:00:00", "GoPro AVC", "16:00:00:00", rate=30, has_sound=False)
    path.write_bytes(path.read_bytes() + b"\0\0\0\x16freeRATEc\x01\0\x061_2SEC")
    assert "Question" not in lifelog("diary", "card", *PARIS).err
    assert spans(diary) == {"a.mp4": ("16 14:00+0200", "16 14:09+0200"), path.name: ("16 16:00+0200", "16 16:09+0200")}
    assert sum(len(event.photos) for event in diary.events(include_private=True)) >= 40


def test_a_time_lapse_that_does_not_say_its_speed_is_asked_about(lifelog, diary):
    path = record("Hyperlapse_20260516_140000.mp4", 30, has_sound=False)
    assert "For how many minutes" in lifelog("diary", path).err
    for minutes, last in (600, "23"), (60, "14"):
        lifelog("imports", "--answer", 1, minutes)
        assert spans(diary)[path.name][1].startswith(f"16 {last}:")
    assert spans(diary)[path.name][1] > "16 14:50"


def test_one_answer_dates_all_the_days_of_a_reset_clock_and_no_others(lifelog):
    for name, taken in {"a": "1970-01-01 00:10:00", "b": "1970-01-03 00:40:00", "c": "2024-02-01 12:00:00"}.items():
        paint(Path(f"card/{name}.jpg"), taken=taken)
    assert "the first, a.jpg, is from 12:10" in lifelog("diary", "card", *PARIS).err
    assert "future" in lifelog("imports", "--answer", 1, "2999-01-01 09:00", code=2).err
    assert "Question" not in lifelog("imports", "--answer", 1, "2024-03-01 9:00").out
    assert [own[:16] for own in lifelog.times().values()] == [
        "2024-02-01T12:00",
        "2024-03-01T09:00",
        "2024-03-03T09:30",
    ]
    paint(Path("card/d.jpg"), taken="1970-01-01 00:20:00")
    assert "--answer 2" in lifelog("diary").err
    lifelog("imports", "--answer", 2, "leave out")
    assert "Question" not in lifelog("diary").err and "d.jpg" not in lifelog.times()


def test_files_from_a_phone_are_deleted_but_for_those_that_wait_for_an_answer(lifelog):
    app = AppDiary(lifelog.library)
    batch = app.inbox / "batch"
    paint(batch / "image.jpg", taken="2024-03-01 10:00:00")
    paint(batch / "2" / "image.jpg", "cat")
    paint(batch / "old.jpg", taken="1980-01-01 10:00:00")
    app.add_received(batch)
    assert {path.name for path in batch.rglob("*.jpg")} == {"image.jpg", "old.jpg"} and not app.watched_folders()
    reset, day = app.clock_questions()
    app.answer_clock_question(reset.id, "leave out")
    with pytest.raises(InputError, match="not a date"):
        app.answer_clock_question(day.id, "soon")
    app.answer_clock_question(day.id, "2024-03-02")
    assert app.days() == ["2024-03-01", "2024-03-02"] and not app.clock_questions() and not batch.exists()
