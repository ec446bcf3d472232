"""Who was there: finding, naming, correcting and forgetting."""

import io
import shutil
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy.cluster.hierarchy import fcluster, linkage
from staging import FAR, FRAMED, is_anywhere, paint, paint_day

from feature_extraction._faces import MODEL_FILES
from lifelog import Diary, InputError
from lifelog.diary._app_diary import AppDiary
from lifelog.diary._events.face_groups import SAME_WITHIN, KnownGroups, place_in_groups
from lifelog.diary._events.faces import load_finder
from lifelog.diary._store.library import Library
from lifelog.diary._store.mentions import with_mentions
from lifelog.language._language import english

ANN, BOB, CAL = 0, 1, 2
# One man at a picnic and twice on the day before, and then other people.
REAL_MOMENTS = "0510_1643", "0509_1218", "0510_0011", "0508_1318"


@pytest.fixture
def app(diary, monkeypatch):
    monkeypatch.setattr(AppDiary, "_follow", Diary._follow)
    diary.change_setting("people", "on")
    return AppDiary(diary.folder)


def day(diary, number, *faces, scene="beach", each=4):
    """Adds one event, and gives the name of its first photo."""
    diary.add_photos(paint_day(Path(f"card{number}"), f"2024-03-{number:02} 12:00", scene, each=each, faces=faces))
    return f"{scene}-{number:02}.1200.00x.jpg"


def company(diary):
    return [list(event.people) for event in diary.events()]


def stored(diary, query):
    with Library(diary.folder) as library:
        return library.column(query)


def test_nothing_is_gathered_until_it_is_on_and_then_earlier_days_are_too(lifelog, diary):
    photo = day(diary, 1, ANN)
    assert not stored(diary, "SELECT 1 FROM faces") and lifelog.events()[0]["people"] == []
    assert "settings people on" in lifelog("people", "name", "Ann", "--photo", photo, code=2).err
    assert "Ask the wearer" in lifelog("settings", "people", "ON").err
    assert "lifelog diary" in lifelog("people", "name", "Ann", "--photo", photo, code=2).err
    lifelog("diary")
    lifelog("people", "name", "Zoë <b>", "--photo", photo.upper(), "--relation", "my daughter")
    day(diary, 2, BOB, ANN)
    day(diary, 3, BOB)
    events = lifelog.events()
    assert [event["people"] for event in events] == [["Zoë <b>"], ["Zoë <b>"], []]
    assert events[1]["caption"].endswith(" with Zoë <b>.") and "Zoë" in lifelog.days()[1]["summary"]
    assert "with Zoë &lt;b&gt;" in (diary.folder / "pages" / "2024-03-02.html").read_text("utf-8")
    assert lifelog("people", "list").out == "Zoë <b>\tmy daughter\n"


def test_the_largest_face_is_named_and_bad_choices_are_explained(app):
    photo, empty = day(app, 1, BOB, ANN), day(app, 2)
    day(app, 3, BOB)
    paint(Path("other") / empty, "bus", "2024-03-04 09:00:00", faces=[CAL])
    for name, file, cause in [(" ", photo, "empty"), ("Bob", "x.jpg", "no photo"), ("Bob", empty, "No face")]:
        with pytest.raises(InputError, match=cause):
            app.name_face(name, file)
    app.name_face("Bob", photo)
    app.add_photos("other")
    with pytest.raises(InputError, match="Several photos"):
        app.name_face("Cal", empty)
    app.name_face("Cal", f"other/{empty}")
    assert company(app) == [["Bob"], [], ["Bob"], ["Cal"]]


def test_a_picture_a_passer_by_and_the_wearer_are_not_company(app):
    app.name_face("Ann", day(app, 1, ANN))
    day(app, 2, ANN + FRAMED)
    day(app, 3, ANN + FAR, each=1)
    day(app, 4, ANN + FAR)
    day(app, 5, BOB)
    app.set_role(app.groups_to_ask_about()[0].face_ids[0], "wearer")
    assert company(app) == [["Ann"], [], [], ["Ann"], []] and not app.groups_to_ask_about()


def test_a_face_that_is_as_like_someone_else_is_given_no_name(app):
    app.name_face("Ann", day(app, 1, ANN))
    app.name_face("Twin", day(app, 2, BOB))
    with Library(app.folder) as library:
        library.run(
            "UPDATE faces SET descriptor = (SELECT descriptor FROM faces AS f WHERE f.id = faces.id - 4) WHERE id > 4"
        )
    day(app, 3, ANN)
    assert company(app) == [["Ann"], ["Twin"], []]


def test_a_struck_name_stays_out_through_hiding_and_retelling_until_undone(app):
    app.name_face("Ann", day(app, 1, ANN))
    day(app, 2, ANN)
    event = app.events()[1]
    app.strike_person(event.id, "Ann")
    app.set_private(event.id)
    assert len(stored(app, "SELECT 1 FROM faces")) == 4
    app.undo(event.id)
    app.retell()
    assert len(stored(app, "SELECT 1 FROM faces")) == 8
    assert company(app) == [["Ann"], []] and "Ann" not in app.events()[1].caption
    app.undo(event.id)
    assert app.events()[1].caption == event.caption and "Ann" in event.caption


def test_groups_are_merged_renamed_and_weeded(app):
    app.name_face("Ann", day(app, 1, ANN))
    app.name_face("Annie", day(app, 2, BOB), "my sister")
    day(app, 3, BOB, each=1)
    app.describe_person(app.people()[1], "ann", "my sister")
    [ann] = app.people()
    assert company(app) == [["Ann"]] * 3 and ann.relation == "my sister"
    app.take_face_out(stored(app, "SELECT max(id) FROM faces")[0])
    app.unname_group(app.groups_of(ann)[0].face_ids[0])
    assert company(app) == [[], ["Ann"], []] and len(app.groups_to_ask_about()) == 1
    assert "Ann" not in (app.folder / "pages" / "2024-03-01.html").read_text("utf-8")


def test_someone_never_to_be_recognised_is_neither_stored_nor_asked_about_again(app):
    app.name_face("Quenby", day(app, 1, ANN))
    app.never_recognise(app.people()[0])
    day(app, 2, ANN)
    assert len(stored(app, "SELECT 1 FROM faces")) == 4 and not app.groups_to_ask_about()
    assert company(app) == [[], []] and not is_anywhere(app.folder, b"Quenby")


def test_a_caption_offers_the_link_only_if_one_group_fits(app):
    day(app, 1, ANN, BOB)
    day(app, 2, ANN, CAL)
    first, second = app.events()
    app.confirm(first.id, "I swam with Quenby.")
    assert not app.links()
    app.confirm(second.id, "I saw my friend Quenby at Ann's.")
    link = app.links()[int(first.id)]
    app.name_group(link.face_ids[0], link.guess)
    day(app, 3, ANN)
    assert company(app) == [["Quenby"]] * 3 and not app.links()
    assert app.events()[0].caption == "I swam with Quenby."


def test_completion_offers_those_present_first_and_search_finds_them(app, monkeypatch):
    monkeypatch.setattr("lifelog.diary._diary.load_text_embedder", lambda *_: None)
    app.name_face("Mabel", day(app, 1, ANN), "my daughter")
    app.name_face("Marcus", day(app, 2, BOB))
    first, second = app.events()
    assert app.complete(second.id, "We swam with ").startswith("We swam with Marcus")
    assert app.complete(first.id, "We met Ma").startswith("We met Mabel")
    assert app.complete(first.id, "We met Mar").startswith("We met Marcus")
    assert [[event.id for event in app.search(words)] for words in ("marcus", "my daughter")] == [
        [second.id],
        [first.id],
    ]


def test_a_persons_page_has_only_what_the_wearer_may_see(app):
    app.name_face("Ann", day(app, 1, ANN))
    for number in 2, 3, 4:
        day(app, number, ANN)
    events, [ann] = app.events(), app.people()
    app.confirm(events[0].id, "I swam with Ann.")
    app.leave_out(events[2].id)
    app.set_private(events[3].id)
    assert [(own.event.day, own.is_draft) for own in app.times_together(ann)] == [("2024-03-02", 1), ("2024-03-01", 0)]
    app.change_setting("wearer-sees-drafts", "photos")
    assert [own.event.text for own in app.times_together(ann)] == ["I swam with Ann."]


@pytest.mark.parametrize(
    "how", [("people", "forget", "quenby"), ("settings", "people", "off"), ("forget", "--yes", "--event", 1)]
)
def test_forgetting_leaves_no_trace_and_no_restore_brings_it_back(lifelog, app, how):
    app.name_face("Quenby", day(app, 1, ANN), "my xylographer")
    traces = [b"Quenby", b"xylographer", *stored(app, "SELECT descriptor FROM faces")]
    day(app, 2, BOB)
    app.back_up("stick")
    assert all(is_anywhere(app.folder, trace) for trace in traces)
    lifelog(*how)
    assert not any(is_anywhere(app.folder, trace) for trace in traces)
    assert app.restore("stick") == []
    assert not any(is_anywhere(app.folder, trace) for trace in traces)
    assert len(stored(app, "SELECT 1 FROM faces")) == (0 if "off" in how else 4)
    Diary("elsewhere", quiet=True).restore("stick")
    assert company(Diary("elsewhere")) == [["Quenby"], []]


def test_strangers_are_erased_after_thirty_days(app, monkeypatch):
    app.name_face("Ann", day(app, 1, ANN, BOB))
    strangers, now = stored(app, "SELECT descriptor FROM faces WHERE id % 2 = 0"), time.time()
    for days, is_kept in (29, True), (31, False):
        monkeypatch.setattr("time.time", lambda days=days: now + days * 86400)
        app.add_photos()
        assert [is_anywhere(app.folder, own) for own in strangers] == [is_kept] * 4
    assert company(app) == [["Ann"]]


def test_a_long_diary_is_searched_latest_first_and_its_old_pages_follow_at_night(diary, monkeypatch):
    for number in range(1, 10):
        paint_day(Path("card"), f"2024-03-{number:02} 12:00", "beach", each=2, faces=[ANN])
    diary.add_photos("card")
    diary.change_setting("people", "on")
    monkeypatch.setattr("lifelog.diary._events.faces.MOST_PHOTOS_A_RUN", 16)
    diary.add_photos()
    diary.name_face("Ann", "beach-09.1200.00x.jpg")
    assert company(diary) == [[]] + [["Ann"]] * 8
    diary.add_photos()
    assert all("with Ann" in page.read_text("utf-8") for page in diary.folder.glob("pages/*.html"))


def test_a_face_turns_with_its_photo(app):
    app.name_face("Ann", day(app, 1, ANN))
    for degrees in 90, 180:
        app.turn_photo(app.events()[0].photos[0].id, degrees)
        face = Image.open(io.BytesIO(app.face(1)))
        red, green, blue = np.median(
            np.array(face)[face.height // 3 : -face.height // 3, face.width // 3 : -face.width // 3], (0, 1)
        )
        assert min(red, blue) > 200 > 60 > green


def test_new_faces_are_grouped_as_scipy_groups_them(tmp_path):
    chance = np.random.default_rng(0)
    descriptors = chance.normal(0, 0.05, (6, 128))[chance.integers(0, 6, 40)] + chance.normal(0, 0.02, (40, 128))
    with Library(tmp_path / "library", create=True) as library:
        ours = [own["group_id"] for own in place_in_groups(library, descriptors)]
    theirs = fcluster(linkage(descriptors, "average"), SAME_WITHIN, "distance")
    assert len(set(zip(ours, theirs, strict=True))) == len(set(ours)) == 6


def test_a_distance_is_the_mean_to_a_groups_other_faces():
    faces = np.random.default_rng(0).normal(0.1, 0.05, (6, 128)).astype(np.float32)
    groups = [[0, 1, 2], [3], [4, 5]]
    wanted = [
        [np.mean([np.linalg.norm(faces[at] - faces[other]) for other in own if other != at] or [0]) for own in groups]
        for at in range(6)
    ]
    np.testing.assert_allclose(KnownGroups(np.arange(3), np.array([0, 3, 4]), faces).distances(faces), wanted, 1e-4)


@pytest.mark.parametrize(
    ("draft", "people", "place", "town", "wanted"),
    [
        ("I had lunch with someone.", ["Ann"], None, None, "I had lunch with Ann."),
        (
            "I had a drink with others at a bar.",
            ["Ann"],
            "the Swan",
            None,
            "I had a drink with Ann and others at the Swan.",
        ),
        ("I walked, and saw a canal.", ["A", "B"], None, "Delft", "I walked in Delft with A and B, and saw a canal."),
        ("We ate together.", ["Ann"], "home", None, "We ate together at home. Ann was there."),
        (
            "I spent time with a dog.",
            list("ABCD"),
            None,
            None,
            "I spent time with a dog. A, B, C and others were there.",
        ),
        ("I read at home.", [], None, "Arezzo", "I read in Arezzo."),
        ("I read at home.", [], r"\1 House", None, r"I read at \1 House."),
        ("The cat kept me company.", ["Ann"], None, None, "The cat kept me company. I was with Ann."),
        ("Ein Mann geht.", ["Ann"], "home", None, "Ein Mann geht."),
    ],
)
def test_names_enter_a_draft(draft, people, place, town, wanted):
    assert with_mentions(english(), draft, people, place, town) == wanted


def test_missing_or_damaged_models_cost_no_diary(lifelog, painted, monkeypatch):
    monkeypatch.setattr("lifelog.diary._events.faces.load_finder", load_finder)
    lifelog("settings", "people", "on")
    assert "face-models" in lifelog("diary", paint_day(Path("card"), "2024-03-01 12:00", "cat")).err
    Path("models").mkdir()
    assert MODEL_FILES[0] in lifelog("settings", "face-models", "models", code=2).err
    for name in MODEL_FILES:
        Path("models", name).write_bytes(b"x")
    lifelog("settings", "face-models", "models")
    assert "are damaged" in lifelog("diary").err and lifelog.events()


def test_real_faces_are_known_on_other_days_and_the_others_are_blurred(lifelog, real_data, face_models):
    Path("card").mkdir()
    for moment in REAL_MOMENTS:
        for photo in (real_data / "autographer-days").rglob(f"*{moment}*.jpg"):
            shutil.copy(photo, "card")
    for setting in ("people", "on"), ("face-models", face_models), ("second-opinion", "off"):
        lifelog("settings", *setting)
    lifelog("diary", "card")
    lifelog("people", "name", "Ed", "--photo", next(Path("card").glob(f"*{REAL_MOMENTS[0]}*")).name)
    found = {day["date"]: {name for own in day["events"] for name in own["people"]} for day in lifelog.days()}
    assert found == {"2015-05-08": set(), "2015-05-09": {"Ed"}, "2015-05-10": {"Ed"}}
    lifelog("export", "--format", "html", "--blur", "--out", "out")
    with Library(lifelog.library) as library:
        query = """SELECT digest, person_id, x0, y0, x1, y1 FROM faces JOIN photos ON photos.id = photo_id
                   JOIN face_groups ON face_groups.id = group_id"""
        kept = {True: [], False: []}
        for digest, person, *box in library.rows(query):
            if (copy := Path(f"out/photos/{digest}.jpg")).exists():
                kept[bool(person)].append(detail(copy, box) / detail(library.copy_path(digest), box))
    assert min(kept[True]) > 0.8 and max(kept[False]) < 0.4


def detail(path, box):
    image = Image.open(path).convert("L")
    return np.abs(np.diff(np.array(image.crop(np.multiply(box, image.size * 2).tolist()), float))).mean()
