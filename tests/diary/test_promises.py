"""A family does anything, in any order, and the four promises hold after every step.

The machine keeps its own account of what was written, hidden and erased, by the names of the photos. For a long run:
LIFELOG_LONG_RUN=300 pytest tests/diary/test_promises.py
"""

import os
import shutil
import struct
import tempfile
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import count
from pathlib import Path

from filming import recorded, tone
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from PIL import Image
from staging import paint

from feature_extraction._reporting import Reporter
from lifelog import Conflict, Diary, InputError
from lifelog.diary._app_diary import AppDiary, Box
from lifelog.diary._events.towns import Gazetteer
from lifelog.diary._store.library import Library
from lifelog.models._folder import load_model
from lifelog.models._model import Draft

# London's clocks go back at 01:00 UTC, and its diary day ends at 04:00.
STARTS = [
    datetime(2024, 10, 27, hour, minute, tzinfo=UTC) for hour, minute in [(0, 10), (0, 12), (1, 10), (3, 58), (9, 0)]
]
ZONES = st.sampled_from(["Europe/London", "Europe/London", "America/New_York"])
SCENES = st.sampled_from(["cat", "bus", "beach", "toilet", "ceiling"])
EDITORS = st.sampled_from("AB")
ANY = st.integers(0, 30)
with_events = precondition(lambda family: family.diary.days())


class Family(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp(dir="."))
        self.diary = AppDiary(self.home / "library").reporting_to(Reporter())
        self.numbers = count()
        self.words = {}  # Each text that must still be somewhere, and the photos that it was about.
        self.typists = {}  # Who typed each text that was never confirmed.
        self.hidden = set()  # The photos that have been hidden, and that nobody has uncovered since.
        self.alone, self.uncovered_alone = set(), set()  # Those that a person named on their own.
        self.erased, self.erased_words, self.erased_spans = {}, set(), []
        self.backed_up = None
        self.names = {}  # Each name that was given, and whether it is of people or of places.
        self.forgotten = set()  # Names, and the bytes of faces and positions, that must be nowhere.
        self.spoken = {}  # The sound of each spoken note that must still be there, and the photos that it was about.
        self.tabs = {}  # What each editor last loaded, which may be out of date.

    def teardown(self):
        shutil.rmtree(self.home)

    def events(self):
        return self.diary.events(include_private=True)

    def pick(self, number):
        events = self.events()
        return events[number % len(events)]

    def photos(self):
        return {photo.name: photo for event in self.events() for photo in event.photos}

    def new_words(self):
        return f"Qz{next(self.numbers):04}x."

    def written_on(self, event):
        history = [edit.text or "" for edit in self.diary.history(event.id)]
        return " ".join([event.caption, event.note, self.diary.event(event.id).typed, *history])

    @contextmanager
    def refusable(self):
        """Whatever is refused changes nothing."""
        before = self.events()
        try:
            yield
        except InputError:
            assert self.events() == before

    @initialize(scenes=st.lists(SCENES, min_size=2, max_size=3))
    def first_night(self, scenes):
        for key in ("people", "places"):
            self.diary.change_setting(key, "on")
        for start, scene in zip(STARTS[::2], scenes, strict=False):
            self.add_photos("first", start, scene, 4, "Europe/London")
        assert len(self.photos()) == 4 * len(scenes)

    @rule(
        camera=st.sampled_from(["first", "second"]),
        start=st.sampled_from(STARTS),
        scene=SCENES,
        number=st.integers(1, 6),
        zone=ZONES,
    )
    def add_photos(self, camera, start, scene, number, zone):
        offset = next(self.numbers)
        for at in range(number):
            taken = start + timedelta(seconds=40 * at + offset % 39)
            seen = {"faces": [offset % 3], "at": (50 + offset % 2 + offset / 1e6, 5 + at / 1e6) if at % 2 else None}
            paint(self.home / camera / f"{offset}x{at}.jpg", scene, f"{taken:%Y-%m-%d %H:%M:%S}", "+00:00", **seen)
        night = self.diary.add_photos(self.home / camera, timezone=zone)
        assert set(night.days) <= set(self.diary.days())

    @with_events
    @rule(editor=EDITORS)
    def reload(self, editor):
        self.tabs[editor] = self.events()

    @with_events
    @rule(editor=EDITORS, which=ANY, action=st.sampled_from(["type", "confirm", "confirm", "note"]))
    def write(self, editor, which, action):
        tab = self.tabs.get(editor) or self.events()
        event, text = tab[which % len(tab)], self.new_words()
        replaced = next((self.diary.event(own.id).typed for own in self.events() if own.id == event.id), "")
        box = Box(int(event.id), event.photos[0].id, editor)
        try:
            if action == "note":
                self.diary.keep_note(box, f"{event.note} {text}".strip(), event.note)
            elif action == "type":
                self.diary.keep_typed(box, text)
            else:
                self.diary.confirm_typed(box, text, event.caption if event.status == "confirmed" else "")
        except Conflict as conflict:
            assert conflict.theirs == self.diary.event(event.id).caption != event.caption
            return
        except InputError as error:
            if "not saved" in str(error):
                assert event.photos[0].id not in [photo.id for photo in self.photos().values()]
                return
        [holder] = [own for own in self.events() if text in self.written_on(own)]
        self.words[text] = {photo.name for photo in holder.photos}
        if action == "type":
            self.typists[text] = editor
        if holder.id == event.id and action != "note" and self.typists.get(replaced) == editor:
            self.words.pop(replaced, None)  # An editor may drop their own half-typed words.
        self.tabs[editor] = [holder if own.id == holder.id else own for own in tab]

    def notes(self):
        """Gives each spoken note's sound, with its id and its event."""
        return {
            self.diary.playable(note.id)[1].read_bytes(): (note.id, event)
            for event in self.events()
            for own in filter(None, [self.diary.recordings_on(event.day).get(int(event.id))])
            for note in own.notes
        }

    @with_events
    @rule(which=ANY)
    def speak(self, which):
        event = self.pick(which)
        self.diary.add_spoken_note(event.photos[-1].id, recorded(tone(300 + next(self.numbers), 0.2)))
        [sound] = self.notes().keys() - self.spoken.keys()
        self.spoken[sound] = {photo.name for photo in event.photos}

    @precondition(lambda self: self.spoken)
    @rule()
    def delete_spoken_note(self):
        sound = next(iter(self.spoken))
        self.diary.delete_recording(self.notes()[sound][0])
        del self.spoken[sound]
        self.forgotten.add(sound)

    @invariant()
    def spoken_notes_stay_with_their_photos(self):
        notes = self.notes() if self.spoken else {}
        pages = "".join(page.read_text() for page in self.diary.folder.glob("pages/*.html"))
        assert pages.count("<audio") == sum(not (event.private or event.left_out) for _, event in notes.values())
        for sound, names in self.spoken.items():
            assert names & {photo.name for photo in notes[sound][1].photos}

    @with_events
    @rule(which=ANY, photo=ANY)
    def split(self, which, photo):
        photos = self.pick(which).photos
        with self.refusable():
            self.diary.split(photos[photo % len(photos)].id)

    @with_events
    @rule(which=ANY)
    def join(self, which):
        with self.refusable():
            self.diary.join(self.pick(which).id)

    @with_events
    @rule(which=ANY, change=st.sampled_from(["star", "leave_out", "retell"]))
    def tell_otherwise(self, which, change):
        self.diary.retell() if change == "retell" else getattr(self.diary, change)(self.pick(which).id)

    @with_events
    @rule(which=ANY)
    def turn(self, which):
        photo = self.pick(which).photos[0]
        size = Image.open(photo.path).size
        self.diary.turn_photo(photo.id, 90)
        assert Image.open(photo.path).size == size[::-1]

    @with_events
    @rule(which=ANY, private=st.sampled_from([True, True, False]))
    def mark_event(self, which, private):
        event = self.pick(which)
        with self.refusable():
            self.diary.set_private(event.id, private)
            assert self.diary.event(event.id).private == private
            if not private:
                self.hidden -= {photo.name for photo in event.photos} - self.alone

    @with_events
    @rule(which=ANY, photo=ANY, private=st.booleans())
    def mark_photo(self, which, photo, private):
        event = self.pick(which)
        photo = event.photos[photo % len(event.photos)]
        self.diary.set_photos_private([photo.id], private)
        assert self.photos()[photo.name].private == private
        self.alone = self.alone | {photo.name} if private else self.alone - {photo.name}
        if not private:
            # Those uncovered before it come into view with it, once they are most of their event.
            self.uncovered_alone.add(photo.name)
            self.hidden -= self.uncovered_alone.intersection(own.name for own in event.photos) - self.alone

    @with_events
    @rule(which=ANY)
    def undo(self, which):
        event = self.pick(which)
        with self.refusable():
            subject = self.diary.undo(event.id).subject
            [now] = [own for own in self.events() if own.id == event.id]
            names = {photo.name for photo in (*event.photos, *now.photos)}
            if subject == "making it private":
                self.hidden -= names - self.alone
            elif subject == "hiding a photo":
                self.hidden -= names
                self.alone -= {photo.name for photo in now.photos if not photo.private or now.private}
            elif subject == "the split":
                self.hidden -= {photo.name for photo in now.photos if not photo.private} - self.alone

    @with_events
    @rule(which=ANY, offset=st.sampled_from(["+0:00", "+0:02", "+1:00", "-1:00", "+24:00"]), zone=st.none() | ZONES)
    def fix_clock(self, which, offset, zone):
        imports, before = self.diary.imports(), self.photos().keys()
        with self.refusable():
            outcome = self.diary.fix_clock(imports[which % len(imports)].id, offset, timezone=zone)
            assert len(before - self.photos().keys()) == outcome.removed

    @with_events
    @rule(which=ANY, is_wiped=st.booleans())
    def undo_import(self, which, is_wiped):
        imports, before = self.diary.imports(), self.photos().keys()
        chosen = imports[which % len(imports)]
        if is_wiped:
            shutil.rmtree(chosen.source, ignore_errors=True)
        with self.refusable():
            outcome = self.diary.undo_import(chosen.id)
            gone = before - self.photos().keys()
            assert len(gone) == outcome.removed == chosen.photos - outcome.kept
            assert all((chosen.source / name).exists() for name in gone)

    @with_events
    @rule(which=ANY, minutes=st.sampled_from([None, 0, 1, 59]), meanwhile=st.booleans())
    def erase(self, which, minutes, meanwhile):
        event = self.pick(which)
        if minutes is None:
            plan, going = self.diary.plan_erasure(event.id), {photo.name for photo in event.photos}
        else:
            span = [
                f"{event.start.replace(tzinfo=None) + timedelta(minutes=later):%Y-%m-%d %H:%M}"
                for later in (0, minutes)
            ]
            plan = self.diary.plan_erasure(first=span[0], last=span[1])
            going = {name for name, photo in self.photos().items() if is_in(photo, span)}
        assert plan.summary.startswith(f"{len(going)} photo")
        shown = self.photos()
        if meanwhile:
            self.add_photos("second", event.start.astimezone(UTC), "cat", 1, str(event.start.tzinfo))
        before, events = self.photos(), self.events()
        current = {own.id: " ".join([own.caption, own.note, self.diary.event(own.id).typed]) for own in events}
        content = {name: photo.path.read_bytes() for name, photo in before.items()}
        faces, positions = self.gathered("people"), self.gathered("places")
        self.diary.erase(plan)
        silenced = self.spoken.keys() - self.notes().keys()
        assert len(silenced) == " ".join(plan.lines).count("a spoken note")
        self.spoken = {sound: names for sound, names in self.spoken.items() if sound not in silenced}
        self.forgotten |= silenced
        gone = before.keys() - self.photos().keys()
        assert gone & shown.keys() == going
        self.forgotten |= {trace for name, trace in [*faces, *positions] if name in gone}
        self.erased |= {name: content[name] for name in gone}
        if minutes is not None:
            self.erased_spans.append(span)
        left = " ".join(map(self.written_on, self.events()))
        for text in [text for text in self.words if text not in left]:
            was_current = [key for key, words in current.items() if text in words]
            assert text in " ".join(plan.lines) or not was_current, "Words went that were not shown."
            self.erased_words |= {text} if self.words.pop(text) <= gone else set()
        assert not [text for text, names in self.words.items() if names <= gone]

    def gathered(self, key):
        """Lists each stored face or position as its photo's name, and the bytes that SQLite holds it as."""
        column, table = ("descriptor", "faces") if key == "people" else ("longitude, latitude", "positions")
        with Library(self.diary.folder) as library:
            rows = library.rows(f"SELECT name, {column} FROM {table} JOIN photos ON photos.id = photo_id")
        return [(row[0], row[1] if key == "people" else struct.pack(">dd", row[2], row[1])) for row in rows]

    @with_events
    @rule(which=ANY, key=st.sampled_from(["people", "places"]))
    def give_name(self, which, key):
        event, name = self.pick(which), f"Nq{next(self.numbers):04}x"
        with self.refusable():
            if key == "people":
                self.diary.name_face(name, event.photos[0].name)
                assert name in [person.name for person in self.diary.event(event.id).people]
            else:
                self.diary.name_place(event.id, name)
                assert self.diary.event(event.id).place == name
            self.names[name] = key

    @precondition(lambda self: self.names)
    @rule(which=ANY)
    def forget_name(self, which):
        name = sorted(self.names)[which % len(self.names)]
        with self.refusable():
            (self.diary.forget_person if self.names.pop(name) == "people" else self.diary.forget_place)(name)
            self.forgotten.add(name.encode())

    @with_events
    @rule(which=ANY)
    def strike_person(self, which):
        event = self.pick(which)
        for name in event.people:
            self.diary.strike_person(event.id, name)
        assert not self.diary.event(event.id).people

    @with_events
    @rule(key=st.sampled_from(["people", "places"]))
    def turn_off_and_on(self, key):
        traces = {trace for _, trace in self.gathered(key)}
        self.diary.change_setting(key, "off")
        self.forgotten |= {name.encode() for name, kind in self.names.items() if kind == key}
        self.assert_no_trace(self.diary.folder, traces)
        self.diary.change_setting(key, "on")

    @invariant()
    def names_rest_on_what_is_shown(self):
        shown = self.diary.events()
        assert {name for name, _ in self.gathered("people")} <= {p.name for event in shown for p in event.photos}
        with Library(self.diary.folder) as library:
            marks = library.rows(
                """SELECT places.name, photos.name FROM place_marks
                   JOIN places ON places.id = place_id JOIN photos ON photos.id = photo_id"""
            )
        public = {place for place, name in marks if name in {p.name for event in shown for p in event.photos}}
        pages = "".join(page.read_text() for page in self.diary.folder.glob("pages/*.html"))
        named = " ".join([pages, *(f"{event.place} {event.caption}" for event in shown)])
        assert not [
            name for name, key in self.names.items() if key == "places" and name in named and name not in public
        ]

    @rule()
    def back_up(self):
        assert self.diary.back_up(self.home / "stick") == len(self.photos())
        self.backed_up = dict(self.words), set(self.photos())

    @precondition(lambda self: self.backed_up)
    @rule()
    def restore(self):
        assert self.diary.restore(self.home / "stick") == []
        words, names = self.backed_up
        notes = self.notes()
        assert all(sound in notes or not about <= self.photos().keys() for sound, about in self.spoken.items())
        self.spoken = {sound: {photo.name for photo in event.photos} for sound, (_, event) in notes.items()}
        assert self.photos().keys() <= names - self.erased.keys()
        for kept in self.home.glob("library-before-restore-*"):
            self.assert_no_trace(kept)
            shutil.rmtree(kept)
        if self.photos().keys() != names:
            left = " ".join(map(self.written_on, self.events()))
            words = {text: own for text, own in words.items() if text in left}
        self.words = dict(words)

    @invariant()
    def words_stay_with_their_photos(self):
        written = [(self.written_on(event), {photo.name for photo in event.photos}) for event in self.events()]
        for text, names in self.words.items():
            assert any(text in words and names & held for words, held in written), text

    @invariant()
    def private_stays_private(self):
        shown = self.diary.events()
        visible = {photo.name for event in shown for photo in event.photos}
        assert not visible & self.hidden
        photos = self.photos()
        self.hidden |= photos.keys() - visible
        pages = "".join(page.read_text() for page in self.diary.folder.glob("pages/*.html"))
        assert not [name for name in self.hidden & photos.keys() if photos[name].path.name in pages]
        readable = " ".join(f"{event.caption} {event.note}" for event in shown if not event.left_out)
        assert [text for text in self.words if text in pages] == [text for text in self.words if text in readable]

    @invariant()
    def erased_stays_gone(self):
        assert not self.photos().keys() & self.erased.keys()
        assert not [name for name, photo in self.photos().items() for span in self.erased_spans if is_in(photo, span)]
        self.assert_no_trace(self.diary.folder)

    def assert_no_trace(self, folder, more=()):
        traces = [*self.erased.values(), *map(str.encode, self.erased_words), *self.forgotten, *more]
        files = (
            [path for path in folder.rglob("*") if path.is_file() and path.parent.name != "personal"] if traces else []
        )
        assert not [
            path for path in files for content in [path.read_bytes()] if any(trace in content for trace in traces)
        ]


def is_in(photo, span):
    return span[0] <= f"{photo.taken:%Y-%m-%d %H:%M}" <= span[1]


def test_the_four_promises_hold(painted, monkeypatch):
    # Edits are followed at once, so that a run can be repeated. What the model writes or learns is beside the point.
    monkeypatch.setattr(AppDiary, "_follow", Diary._follow)
    monkeypatch.setattr("lifelog.diary._captions.personal.updated", lambda adapted, *_: adapted)
    monkeypatch.setattr(
        "lifelog.diary._captions.personal.PersonalModel.recognised", lambda *_: [Draft("I was out.", 1)]
    )
    monkeypatch.setattr("lifelog.diary._captions.personal.load_model", cache(load_model))
    monkeypatch.setattr("lifelog.diary._events.towns.Gazetteer", cache(Gazetteer))
    monkeypatch.setattr("lifelog.diary._events.transcribing.transcribe_notes", lambda *_: None)
    monkeypatch.setattr("os.fsync", lambda _: None)
    runs = int(os.environ.get("LIFELOG_LONG_RUN", 8))
    phases = [Phase.generate]  # Shrinking would take many minutes.
    run_state_machine_as_test(
        Family,
        settings=settings(
            max_examples=runs, stateful_step_count=40, phases=phases, suppress_health_check=list(HealthCheck)
        ),
    )
