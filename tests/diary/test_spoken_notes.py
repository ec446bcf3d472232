import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from filming import film_scenes, pitches_in, recorded, tone
from rapidfuzz.distance import Levenshtein
from staging import is_anywhere, paint_day

from feature_extraction._errors import Unavailable
from feature_extraction._reporting import Warnings
from feature_extraction._speech import read_sound
from lifelog import Conflict, Diary, InputError
from lifelog.diary._app_diary import AppDiary

DAY = "2024-03-01"


class Listener:
    def transcribe(self, samples, language):
        return {"en": "We met Quillon and ate gooseberries.", "de": "Wir haben Stachelbeeren gegessen."}[language]


@pytest.fixture
def app(diary, monkeypatch):
    monkeypatch.setattr(AppDiary, "_follow", Diary._follow)
    diary.add_photos(paint_day(Path("card"), f"{DAY} 12:00", "cat", "bus"))
    return AppDiary(diary.folder)


@pytest.fixture
def listener(monkeypatch):
    monkeypatch.setattr("lifelog.diary._events.transcribing.load_transcriber", lambda *_: Listener())


def speak(app, position, pitch=440):
    app.add_spoken_note(app.events(include_private=True)[position].photos[-1].id, recorded(tone(pitch)))


def spoken(app):
    """Gives the pitches of each event's notes."""
    notes = [app.recordings_on(event.day).get(int(event.id)) for event in app.events(include_private=True)]
    return [[pitches_in(app.playable(note.id)[1])[0] for note in own.notes] if own else [] for own in notes]


@pytest.mark.parametrize(("container", "codec"), [("webm", "libopus"), ("mp4", "aac"), ("mp3", "mp3"), ("adts", "aac")])
def test_any_recording_is_kept_once_as_sound_that_any_browser_plays(app, container, codec):
    for _ in range(2):
        app.add_spoken_note(app.events()[1].photos[3].id, recorded(tone(440), container, codec))
    assert spoken(app) == [[], [440]]
    [content] = [path.read_bytes() for path in app.folder.glob("recordings/*.m4a")]
    assert content.index(b"moov") < content.index(b"mp4a") < content.index(b"mdat")


def test_what_is_not_someone_speaking_for_a_few_minutes_is_refused(app, monkeypatch):
    monkeypatch.setattr("lifelog.diary._edits.spoken_notes.LONGEST_NOTE_SECONDS", 3)
    refused = {
        "could not be read": b"not sound",
        "Nothing can be heard": recorded(np.zeros(16_000)),
        "too long": recorded(tone(440, 5)),
        "That is a video": film_scenes("a.mp4", [("cat", 2)]).read_bytes(),
    }
    for cause, recording in refused.items():
        with pytest.raises(InputError, match=cause):
            app.add_spoken_note(1, recording)
    assert spoken(app) == [[], []] and not app.history(1)


def test_a_note_follows_its_photos(app, listener):
    speak(app, 0, 400)
    speak(app, 1, 500)
    cat, bus = app.events()
    app.join(cat.id)
    assert spoken(app) == [[400, 500]]
    app.undo(cat.id)
    assert spoken(app) == [[400], [500]]
    with pytest.raises(InputError, match="no change to undo"):
        app.undo(bus.id)
    app.split(bus.photos[4].id)
    app.retell()
    app.fix_clock(1, "+24:00")
    assert spoken(app) == [[400], [500], []]


def test_a_note_keeps_its_photos_from_being_undone_even_when_its_history_has_gone(app, listener):
    app.add_photos(paint_day(Path("second"), f"{DAY} 13:00", "beach", "cooking"))
    bus, beach = app.events()[1:3]
    speak(app, 2)
    app.join(bus.id)
    app.split(beach.photos[4].id)
    app.erase(app.plan_erasure(app.events()[2].id))
    assert (app.undo_import(2).kept, spoken(app)) == (4, [[], [440]])
    app.fix_clock(2, "+5:00")
    assert (app.undo_import(2).kept, spoken(app)) == (4, [[], [], [440]])


def test_a_transcript_is_searched_and_waits_for_a_missing_model(lifelog, app, monkeypatch):
    def missing(*_):
        raise Unavailable("The speech model could not be loaded.")

    monkeypatch.setattr("lifelog.diary._events.transcribing.load_transcriber", missing)
    monkeypatch.setattr("lifelog.diary._diary.load_text_embedder", lambda *_: None)
    speak(app, 1)
    assert "1 spoken note cannot be searched yet" in lifelog("diary").err
    assert spoken(app) == [[], [440]] and not app.search("gooseberry")
    monkeypatch.setattr("lifelog.diary._events.transcribing.load_transcriber", lambda *_: Listener())
    lifelog("diary")
    [bus] = app.search("gooseberry")
    assert app.search("Quillon") == [bus] == app.events()[1:]
    assert "ate gooseberries" not in app.ask("When did we eat gooseberries?", DAY).answer
    assert not is_anywhere(app.folder / "pages", b"gooseberries")
    app.set_private(bus.id)
    assert not app.search("gooseberry")


def test_a_note_is_heard_in_the_diarys_language(app, listener, monkeypatch):
    monkeypatch.setattr("lifelog.diary._diary.load_text_embedder", lambda *_: None)
    app.change_setting("language", "de")
    speak(app, 1)
    app.transcribe_notes()
    assert app.search("Stachelbeere") == app.events()[1:]


def test_a_note_is_shown_with_its_event(app):
    def is_on_pages():
        app.export("html", "out")
        answers = {is_anywhere(app.folder / "pages", b"<audio"), any(Path("out").rglob("*.m4a"))}
        [answer] = answers | {bool(app.playable(1, for_wearer=True))}
        return answer

    speak(app, 0)
    cat = app.events()[0]
    app.set_photos_private([cat.photos[0].id])
    assert is_on_pages()
    for change in app.leave_out, app.set_private:
        change(cat.id)
        assert not is_on_pages() and app.playable(1)
        change(cat.id, False)
        assert is_on_pages()


@pytest.mark.parametrize("how", ["with part of its event", "alone"])
def test_an_erased_note_is_gone_and_no_backup_brings_it_back(app, listener, how):
    plan = app.plan_erasure(first=f"{DAY} 12:03", last=f"{DAY} 12:03")
    speak(app, 0)
    app.transcribe_notes()
    content = app.playable(1)[1].read_bytes()
    app.back_up("stick")
    with pytest.raises(Conflict):
        app.erase(plan)
    plan = app.plan_erasure(first=f"{DAY} 12:03", last=f"{DAY} 12:03")
    assert "2 photos, 1 spoken note" in plan.summary and "heard as “We met Quillon" in plan.lines[0]
    app.delete_recording(1) if how == "alone" else app.erase(plan)
    shutil.copytree("stick", "old stick")
    app.back_up("stick")
    assert app.restore("old stick") == []
    for folder in app.folder, Path("stick"), *app.folder.parent.glob("*before-restore*"):
        assert not is_anywhere(folder, content) and not is_anywhere(folder, b"gooseberries")


def test_a_restore_keeps_newer_notes_or_says_where_they_are(app, listener):
    speak(app, 0, 400)
    app.back_up("stick")
    app.add_photos(paint_day(Path("second"), f"{DAY} 15:00", "beach"))
    speak(app, 1, 500)
    speak(app, 2, 600)
    app.set_private(app.events()[1].id)
    warnings = Warnings()
    assert app.reporting_to(warnings).restore("stick") == []
    assert spoken(app) == [[400], [500]] and not app.playable(2, for_wearer=True)
    [kept] = re.findall(r"1 spoken note, whose sound is now only in (.*)\.", " ".join(warnings.said))
    assert [600] in [pitches_in(path) for path in Path(kept).iterdir()]
    shutil.rmtree(app.folder)
    assert app.restore("stick") == [] and spoken(app) == [[400], []]
    app.playable(1)[1].unlink()
    assert "A spoken note (2024-03-01, event 1) is lost" in app.check()[0]


def test_real_speech_of_over_half_a_minute_is_heard_to_its_end(app, real_data):
    folder = real_data / "speech"
    sentences = re.findall(r"<s> (.*) </s> \((.*)\)", (folder / "librivox-transcription.txt").read_text())
    sentences += sentences[:2]
    samples = np.concatenate([read_sound((folder / f"{name}.wav").read_bytes()) for _, name in sentences])
    assert len(samples) > 33 * 16_000
    app.add_spoken_note(1, recorded(samples))
    app.transcribe_notes()
    heard = re.findall(r"\w+", app.playable(1)[0].transcript.lower())
    said = " ".join(words for words, _ in sentences).split()
    assert Levenshtein.distance(heard, said) < 0.2 * len(said) and heard[-2:] == said[-2:]
