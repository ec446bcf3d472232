"""Which frames of a video are kept, and its clips."""

import io
import shutil
from pathlib import Path

import av
import pytest
from filming import film_scenes, pitches_in, scene_of, scenes_in
from PIL import Image
from staging import is_anywhere, paint

from lifelog.diary._app_diary import AppDiary
from lifelog.diary._ingest.copies import file_digest
from lifelog.diary._ingest.video_copies import copy_video, digests_of_frames
from lifelog.diary._store.digests import short_digest
from lifelog.diary._store.library import Library

THREE = [("cat", 8), ("beach", 8), ("bus", 8)]


def scenes_of(copies):
    return [scene_of(Image.open(io.BytesIO(copy.jpeg))) for copy in copies]


def photos(diary):
    return [photo for event in diary.events(include_private=True) for photo in event.photos]


def clip_files(folder):
    return sorted(Path(folder).glob("recordings/*.mp4"))


def is_shown(diary):
    """Says whether the one clip can be played, on which the pages, the app and an export must agree."""
    app, page = AppDiary(diary.folder), (diary.folder / "pages/2024-03-01.html").read_text()
    diary.export("html", "out", include_private=True)
    answers = {"<video" in page, bool(app.playable(1)), bool(app.playable(1, True)), bool(clip_files("out"))}
    assert len(answers) == 1
    return answers.pop()


@pytest.fixture
def three(diary):
    diary.add_photos(film_scenes("card/clip.mp4", THREE, location="+48.8577-002.2950/"))
    return diary


@pytest.mark.parametrize("key_seconds", [1, 10, 100])
@pytest.mark.parametrize("scenes", [THREE, [("cat", 12), ("bus", 12)], [("cat", 3), ("beach", 18), ("bus", 3)]])
def test_each_scene_of_a_short_video_gives_one_frame(scenes, key_seconds):
    copies = list(copy_video(film_scenes("a.mp4", scenes, key_seconds=key_seconds, has_sound=False)))
    assert scenes_of(copies) == [scene for scene, _ in scenes]
    assert {copy.digest for copy in copies} <= digests_of_frames(file_digest(Path("a.mp4")))


def test_a_long_video_gives_a_frame_for_each_half_minute_and_one_for_a_scene_between():
    video = film_scenes("a.mp4", [("cat", 140), ("bus", 20), ("cat", 140)], rate=1, key_seconds=2, has_sound=False)
    copies = list(copy_video(video))
    assert scenes_of(copies) == ["cat"] * 5 + ["bus"] + ["cat"] * 5
    assert [copy.seconds for copy in copies[:5] + copies[6:]] == list(range(15, 300, 30))


@pytest.mark.parametrize(("seconds_of_each", "most"), [(5, 30), (10, 30 + 8 + 30 // 4)])
def test_a_restless_camera_does_not_flood_the_diary(seconds_of_each, most):
    scenes = [(("cat", "bus", "beach", "toilet")[at % 4], seconds_of_each) for at in range(900 // seconds_of_each)]
    assert 30 <= len(list(copy_video(film_scenes("a.mp4", scenes, rate=1, key_seconds=1, has_sound=False)))) <= most + 1


def test_a_time_lapse_gives_a_frame_for_each_half_minute_of_life_and_never_one_twice():
    video = film_scenes("a.mp4", THREE, has_sound=False)
    assert [copy.seconds for copy in copy_video(video, 7.5)] == [2, 6, 10, 14, 18, 22]
    assert [round(copy.seconds * 5) for copy in copy_video(video, 3000)] == list(range(1, 24 * 5))


@pytest.mark.parametrize("speed", [1, 10])
@pytest.mark.parametrize("then", ["kept", "erased", "hidden and undone"])
def test_a_video_of_an_earlier_release_gains_no_frames(three, speed, then):
    only_frame = short_digest(f"{file_digest(Path('card/clip.mp4'))}/0".encode())
    with Library(three.folder) as library:
        library.run("DELETE FROM photos WHERE digest != ?", only_frame)
        library.run("UPDATE photos SET video_seconds = NULL")
    three.retell()
    [event] = three.events()
    event.photos[0].path.unlink()
    assert three.check() == [] and scene_of(Image.open(event.photos[0].path)) == "beach"
    if then == "erased":
        three.erase(three.plan_erasure(event.id))
    elif then == "hidden and undone":
        with Library(three.folder) as library:
            library.run("UPDATE photos SET chosen_private = 1")
        three.undo_import(1)
    with Library(three.folder) as library:
        assert [copy.digest for copy in copy_video(Path("card/clip.mp4"), speed, library)] == [only_frame]


def test_a_clip_has_all_of_a_short_video_with_its_sound_in_a_form_for_any_browser(three):
    [clip] = clip_files(three.folder)
    assert scenes_in(clip) == ["cat"] * 40 + ["beach"] * 40 + ["bus"] * 40
    assert pitches_in(clip) == list(range(300, 540, 10))
    with av.open(str(clip)) as container:
        video, audio = (stream.codec_context for stream in container.streams)
        assert (video.name, video.pix_fmt, audio.name) == ("h264", "yuv420p", "aac")
        assert not {"location", "creation_time"} & container.metadata.keys()
    assert clip.read_bytes().index(b"moov") < clip.read_bytes().index(b"mdat")
    assert is_shown(three)
    with Library(three.folder) as library:
        assert library.column("SELECT transcript FROM recordings") == [None]


@pytest.mark.parametrize("name", ["a.mp4", "a.mts", "a.mkv"])
def test_a_long_videos_clip_has_the_sound_of_its_own_seconds(diary, name):
    diary.add_photos(film_scenes(f"VID_20240301_120000{name[1:]}", [("cat", 100)], key_seconds=2))
    with Library(diary.folder) as library:
        [(start, seconds)] = library.rows("SELECT clip_start, seconds FROM recordings")
    heard = pitches_in(clip_files(diary.folder)[0])
    assert seconds == pytest.approx(30, abs=0.3)
    assert heard[:29] == list(range(300 + 10 * round(start), 590 + 10 * round(start), 10))


def test_a_clip_leaves_out_a_glimpse_that_no_frame_shows(diary):
    scenes = [("cat", 2.2), ("toilet", 0.2), ("cat", 14), ("toilet", 0.2), ("cat", 3.4)]
    diary.add_photos(film_scenes("a.mp4", scenes, has_sound=False))
    assert len(photos(diary)) == 1
    assert scenes_in(clip_files(diary.folder)[0]) == ["cat"] * 70


def test_a_clip_is_hidden_while_any_of_its_frames_is(three):
    first, _, last = photos(three)
    for photo in first, last:
        three.set_photos_private([photo.id])
        assert not is_shown(three)
        three.set_photos_private([photo.id], False)
        assert is_shown(three)
    for photo in photos(three)[1:]:
        if photo not in [event.photos[0] for event in three.events()]:
            three.split(photo.id)
    for event in three.events():
        for change in three.leave_out, three.set_private:
            change(event.id)
            assert not is_shown(three)
            change(event.id, False)
            assert is_shown(three)


def test_a_frame_that_seems_private_hides_the_clip(diary):
    diary.add_photos(film_scenes("a.mp4", [("cat", 8), ("beach", 8), ("toilet", 8)]))
    assert [photo.private for photo in photos(diary)] == [False, False, True]
    assert not is_shown(diary)


@pytest.mark.parametrize("what", ["a frame", "a time between its frames", "a later hour", "the clip alone"])
def test_an_erased_clip_is_gone_and_no_backup_or_import_brings_it_back(three, what):
    content = clip_files(three.folder)[0].read_bytes()
    three.back_up("stick")
    if what == "the clip alone":
        AppDiary(three.folder).delete_recording(1)
    else:
        moment = "2024-03-01 12:00:12"
        if what != "a frame":
            moment = f"2024-03-01 {13 if what == 'a later hour' else 12}:00:08"
            three.add_photos(paint(Path("other/a.jpg"), "cat", moment))
        plan = three.plan_erasure(first=moment, last=moment)
        assert plan.summary.startswith("1 photo and" if "13:" in moment else "1 photo, 1 clip and")
        three.erase(plan)
        if "13:" in moment:
            three.fix_clock(1, "+1:00")
    assert len(photos(three)) == 3 - (what == "a frame") and not is_anywhere(three.folder, content)
    assert three.restore("stick") == []
    three.add_photos(shutil.copytree("card", "copy"))
    assert not clip_files(three.folder) and not is_anywhere(three.folder, content)


def test_a_partly_erased_video_that_is_imported_afresh_gets_no_clip(three):
    last = f"{photos(three)[-1].taken:%Y-%m-%d %H:%M:%S}"
    three.erase(three.plan_erasure(first=last, last=last))
    three.undo_import(1)
    three.add_photos("card", clock_offset="+2:00")
    assert len(photos(three)) == 2 and not clip_files(three.folder)


def test_past_the_days_budget_only_frames_are_kept(lifelog, three, monkeypatch):
    monkeypatch.setattr("lifelog.diary._ingest.clips.BYTES_A_DAY", 3_500_001)
    film_scenes("card/later.mp4", [("bus", 8)], "2024-03-01T15:00:00Z")
    film_scenes("card/tomorrow.mp4", [("cat", 8)], "2024-03-02T15:00:00Z")
    assert "some of later.mp4 is kept only as photos" in lifelog("diary", "card").err
    assert len(photos(three)) == 5
    assert sorted(scenes_in(clip)[-1] for clip in clip_files(three.folder)) == ["bus", "cat"]


def test_check_makes_frames_and_clips_again_and_a_backup_keeps_the_good_one(three):
    three.back_up("stick")
    [clip] = clip_files(three.folder)
    good, sound = clip.read_bytes(), pitches_in(clip)
    clip.write_bytes(good + b"damage")
    three.back_up("stick")
    assert clip_files("stick")[0].read_bytes() == good
    for photo in photos(three):
        photo.path.unlink()
    assert three.check() == []
    assert [scene_of(Image.open(photo.path)) for photo in photos(three)] == ["cat", "beach", "bus"]
    [clip] = clip_files(three.folder)
    assert pitches_in(clip) == sound and clip.name in (three.folder / "pages/2024-03-01.html").read_text()
    clip.write_bytes(bytes(len(good)))
    film_scenes("card/clip.mp4", THREE[::-1])
    assert "A clip of clip.mp4 (2024-03-01, event" in three.check()[0]
    assert three.restore("stick") == [] and clip_files(three.folder)[0].read_bytes() == good


def test_a_backup_does_not_read_the_clips_that_it_has(three):
    three.back_up("stick")
    [kept] = clip_files("stick")
    kept.write_bytes(marked := bytes(kept.stat().st_size))
    three.back_up("stick")
    assert kept.read_bytes() == marked
    assert three.restore("stick") == [] and clip_files(three.folder)[0].read_bytes() != marked


def test_exports_carry_the_clip_unless_they_are_blurred_or_too_large(lifelog, three, monkeypatch):
    three.export("html", "out")
    assert f'src="recordings/{clip_files("out")[0].name}"' in Path("out/2024-03-01.html").read_text()
    three.export("markdown", "out")
    assert clip_files("out")
    assert b"data:video/mp4;base64" in three.export("html")
    monkeypatch.setattr("lifelog.diary._output.export._RECORDED_BYTES_IN_ONE_FILE", 1000)
    assert "this one has none" in lifelog("export", "--format", "html", "--out", "one.html").err
    assert "<video" not in Path("one.html").read_text()
    monkeypatch.setattr("lifelog.diary._output.blurring.HeadAndScreenFinder", NobodyFound)
    three.export("html", "out", blur=True)
    assert not clip_files("out") and "<video" not in Path("out/2024-03-01.html").read_text()


class NobodyFound:
    def find(self, image):
        return [], []


def test_real_phone_videos_give_upright_clips(diary, real_data):
    diary.add_photos(real_data / "devices/quicktime-hvc1.mov")
    with av.open(str(clip_files(diary.folder)[0])) as container:
        frame = next(container.decode(video=0))
        assert (frame.width, frame.height, frame.rotation, len(container.streams)) == (360, 640, 0, 2)
