"""A phone's few photos: which are posed, what is said of them, and the paperwork among them."""

import re
import shutil
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageFont
from staging import paint, paint_day

from lifelog import Diary
from lifelog.diary._captions import posed
from lifelog.diary._events.posing import are_posed
from lifelog.language._language import english
from lifelog.models._snapshots import read_snapshots
from lifelog.models._things import read_things

DAY = "2024-03-01"
HOUR = 3600


@pytest.mark.parametrize(
    ("times", "composure", "expected"),
    [
        ([0, HOUR, HOUR + 60, 5 * HOUR, 9 * HOUR], -1, [True] * 5),  # Five photos are posed, however they look.
        ([0, 1, 2, 3, 4, 5, 6, 7], -1, [True] * 8),  # A burst.
        ([0, 30, 61, 90, 119, 150, 4 * HOUR], 1, [False] * 6 + [True]),  # A timer, and a phone's photo later.
        ([0, 30, 60, None, 90, 120, 150], 1, [False] * 3 + [True] + [False] * 3),
        (np.cumsum([17, 45, 80, 33, 61] * 8).tolist(), 1, [False] * 40),  # A camera that follows its sensors.
        ([1500 * at for at in range(30)], 1, [True] * 30),  # A holiday.
        ([1500 * at for at in range(30)], -1, [False] * 30),  # A worn camera's highlights.
        ([None, None], -1, [True, True]),
        ([], 1, []),
    ],
)
def test_posed_photos_are_told_from_those_of_a_worn_camera(times, composure, expected):
    assert are_posed(times, np.full(len(times), composure)).tolist() == expected


def motifs_of(tree):
    return [own for motif in tree for own in (motif, *motifs_of(motif.kinds))]


def test_every_subject_is_worded_as_it_is_written_and_none_is_the_wearers_deed(monkeypatch):
    trees = read_snapshots().what
    for top, motif in ((tree, own) for tree in trees for own in motifs_of([tree]) if own.say):
        paths = {trees: [(top, 1), (motif, 1)]}
        monkeypatch.setattr(posed, "_sure_path", lambda tree, *_, paths=paths: paths.get(tree, []))
        [draft] = posed.tell_posed(english(), np.ones((1, 768)), None, [], [])
        assert re.fullmatch(rf"(I saw|There was|There were) {motif.say}\.", draft.text)
    assert all(re.match("I (was|had|kept) |$", motif.say) for motif in motifs_of(read_snapshots().where))


def sample(name):
    return Image.open(files("skimage") / "data" / name).convert("RGB")


def written(size, paper, ink, lines):
    image = Image.new("RGB", size, paper)
    for at, line in enumerate(lines):
        for left, part in zip((30, size[0] - 150), line.split("|"), strict=False):
            ImageDraw.Draw(image).text((left, 30 + 56 * at), part, ink, ImageFont.load_default(26))
    return image


def paperwork():
    spent = ["Supermarket|-42.10", "Pension|+812.00", "Pharmacy|-9.65", "Gas|-71.30", "Cash machine|-50.00"] * 2
    bank = written((480, 1000), "#101418", "white", ["10:15|4G 80%", "My bank", "Current account", "1,204.55", *spent])
    bill = ["CORNER STORES", "Milk|1.20", "Bread|1.85", "Soap|2.10", "TOTAL|5.15", "VISA ****1234", "THANK YOU"]
    table, receipt = sample("brick.png").resize((800, 800)), written((380, 480), "white", "black", bill)
    laid = receipt.convert("RGBA").rotate(8, Image.Resampling.BICUBIC, expand=True)
    table.paste(laid, (170, 120), laid)
    return bank, table


@pytest.fixture(scope="module")
def phone(tmp_path_factory, real_data):
    """The real models' diary of two days. Flickr8k's people wrote of a climber, a dog in snow, and a surfer."""
    folder = tmp_path_factory.mktemp("phone")
    bank, receipt = paperwork()
    sky = Image.open(real_data / "narrative-morning/photos/083115.jpg").crop((0, 0, 300, 200))
    black = ImageEnhance.Brightness(sample("coins.png")).enhance(0.01)
    pictures = {"080000": sample("chelsea.png"), "080030": bank, "100000": sky, "130000": sample("coffee.png")}
    for time, image in (pictures | {"160000": receipt, "230000": black}).items():
        image.save(folder / f"IMG_20240301_{time}.jpg")
    captions = (real_data / "flickr8k/Flickr8k.token.txt").read_text().splitlines()
    for minute, words in enumerate(
        ["pants climbs a rock wall", "dogs are running over snow", "surfing on a green surfboard"]
    ):
        name = next(line.partition("#")[0] for line in captions if words in line)
        shutil.copy(real_data / "flickr8k/images" / name, folder / f"IMG_20240302_14{2 * minute}500.jpg")
    diary = Diary(tmp_path_factory.mktemp("library"), quiet=True)
    diary.change_setting("second-opinion", "off")
    diary.add_photos(folder, timezone="UTC")
    return diary


def by_time(diary, day, **options):
    return {f"{event.start:%H%M%S}": event for event in diary.events(**options) if str(event.day) == day}


def test_a_screenshot_and_a_receipt_stay_out_whatever_their_names_and_hide_nothing_else(phone):
    assert list(by_time(phone, DAY)) == ["080000", "100000", "130000", "230000"]
    hidden = {time: own.caption for time, own in by_time(phone, DAY, include_private=True).items() if own.private}
    assert hidden == {"080030": "I kept a screenshot.", "160000": "I kept a photo of a paper or a card."}


def test_every_clear_photo_is_told_and_pictured_and_only_the_dark_one_is_unclear(phone):
    *clear, dark = by_time(phone, DAY).values()
    for event, word in zip(clear, ["cat", "sky", "coffee"], strict=True):
        assert word in event.caption and word in phone.summary(DAY)
        assert event.photos[0].path.name in (phone.folder / f"pages/{DAY}.html").read_text()
    assert dark.status == "unclear"


def test_unlike_photos_are_not_joined_and_what_others_do_is_not_claimed(phone):
    climber, dogs, surfer = (event.caption for event in by_time(phone, "2024-03-02").values())
    assert "there was some climbing" in climber.lower() and "there was some surfing" in surfer
    assert "snow" in dogs and "dogs" in dogs


def test_a_subject_that_a_person_strikes_out_leaves_the_draft():
    features = np.array([posed.thing_index().vector("A photo of a cat.")])
    cat = read_things().things["a cat"]
    assert "cat" in posed.tell_posed(english(), features, 9, [], [])[0].text
    assert not [draft for draft in posed.tell_posed(english(), features, 9, [], [cat]) if "cat" in draft.text]


@pytest.mark.parametrize(("hour", "caption"), [(13, "I had lunch."), (None, "I had a meal.")])
def test_a_meal_is_named_only_by_a_known_time(hour, caption):
    features = np.array([posed.thing_index().vector("A photo of a bowl of soup.")])
    assert posed.tell_posed(english(), features, hour, [], [])[0].text == caption


def test_captions_of_unknown_time_are_learnt_but_lend_no_meal_to_another_day(diary):
    for day in "01", "02":
        diary.add_photos(paint(Path(f"IMG-202403{day}-WA0001.jpg"), "hall"))
        diary.confirm(diary.events()[-1].id, "I was at Willowbank for lunch.")
    diary.add_photos(
        paint(Path("IMG-20240303-WA0001.jpg"), "hall"), paint_day(Path("card"), "2024-03-04 12:00", "hall")
    )
    assert [event.caption for event in diary.events()[2:]] == ["I was at Willowbank."] * 2


def test_photos_already_in_the_diary_are_not_taken_for_paperwork_even_when_turned(diary, monkeypatch):
    diary.add_photos(paint_day(Path("card"), f"{DAY} 12:00", "hall"))
    monkeypatch.setattr("lifelog.diary._events.judging.shows_paperwork", lambda rows: np.ones(len(rows), bool))
    diary.turn_photo(diary.events()[0].photos[0].id, 90)
    diary.add_photos(paint(Path("new.jpg"), "hall", f"{DAY} 12:01:10"))
    assert [(event.private, len(event.photos)) for event in diary.events(include_private=True)] == [(0, 8), (1, 1)]
