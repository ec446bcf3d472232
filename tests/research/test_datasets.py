import json
import shutil
from contextlib import contextmanager
from pathlib import Path

import h5py
import numpy as np
import openpyxl
import pytest
import xlwt
from staging import captioned_photos, film, paint

from feature_extraction._errors import InputError
from feature_extraction._reporting import Reporter
from lifelog.datasets._corpus import Wanted, open_corpus
from lifelog.datasets._feature_cache import FeaturesConfig
from lifelog.datasets._items import SPLITS

pytestmark = pytest.mark.usefixtures("painted")


class Listener(Reporter):
    def __init__(self):
        self.warnings = ""

    def warn(self, message):
        self.warnings += message


@contextmanager
def opened(data=".", splits=SPLITS, reporter=None, **features):
    with open_corpus(Path(data), Wanted(FeaturesConfig(**features), 26, splits), reporter or Reporter()) as corpus:
        yield corpus


def listed(data=".", reporter=None):
    with opened(data, reporter=reporter) as corpus:
        return {item.id: (item.split, item.captions) for item in corpus.items}


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content))


THREE = {"1.jpg": ("train", ("One, a.", "One b.")), "2.jpg": ("val", ("Two.",)), "3.jpg": ("test", ("Three.",))}
ROWS = [(name, split, text) for name, (split, texts) in THREE.items() for text in texts]


def flickr8k():
    write("text/Flickr8k.token.txt", "".join(f"{name}#{at}\t{text}\r\n" for at, (name, _, text) in enumerate(ROWS)))
    write("text/Flickr8k.lemma.token.txt", "1.jpg#0\tlemma\n")
    for name, split in zip(THREE, ["train", "dev", "test"], strict=True):
        write(f"text/Flickr_8k.{split}Images.txt", f"{name}\n\n")


def flickr30k():
    write("results_20130124.token", "".join(f"{name}#0\t{text}\n" for name, _, text in ROWS))
    for name, (split, _) in THREE.items():
        write(f"{split}.txt", name.removesuffix(".jpg"))


def karpathy():
    images = [
        {
            "filename": name,
            "filepath": "val2014",
            "split": split.replace("train", "restval"),
            "sentences": [{"raw": text} for text in texts],
        }
        for name, (split, texts) in THREE.items()
    ]
    write("dataset_coco.json", {"images": images})


def plain_csv():
    write("mine.csv", "Title\nSplit,Image,Text\n" + "".join(f'{b.upper()},{a},"{c}"\n,,\n' for a, b, c in ROWS))


def kaggle_bars():
    write(
        "results.csv",
        "image_name| comment_number| comment| split\n" + "".join(f"{a}| 0| {c}| {b}\n" for a, b, c in ROWS),
    )


def plain_jsonl():
    rows = ({"file": name, "captions": texts, "split": split} for name, (split, texts) in THREE.items())
    write("captions.jsonl", "\n\n".join(map(json.dumps, rows)))


def table_for_each_split():
    for name, (split, texts) in THREE.items():
        write(f"{split}.tsv", "file\tcaption\n" + "".join(f"{name}\t{text}\n" for text in texts))


@pytest.mark.parametrize(
    "layout", [flickr8k, flickr30k, karpathy, plain_csv, kaggle_bars, plain_jsonl, table_for_each_split]
)
def test_each_layout_gives_the_same_items(layout):
    for name in THREE:
        paint(Path("Some Archive/val2014", name))
    layout()
    assert listed() == THREE


def test_coco_takes_the_latest_year():
    for year, splits in (2014, {"train": "2", "val": "1"}), (2017, {"train": "1", "val": "2"}):
        for split, number in splits.items():
            name = paint(Path(f"{split}{year}/{year}{number}.jpg")).name
            notes = [{"image_id": int(number), "caption": text} for text in THREE[f"{number}.jpg"][1]]
            images = [{"id": int(number), "file_name": name}]
            write(f"annotations/captions_{split}{year}.json", {"images": images, "annotations": notes})
    assert listed() == {"20171.jpg": THREE["1.jpg"], "20172.jpg": THREE["2.jpg"]}
    assert list(listed("annotations/captions_val2014.json")) == ["20141.jpg"]


@pytest.mark.parametrize("form", ["splits", "text", "table"])
def test_msvd_in_each_published_form(form):
    clips = {"-aB_1_5": ("vid1200", "train"), "c_d_2_6": ("vid1201", "val"), "e_3_7": ("vid1301", "test")}
    Path("YouTubeClips").mkdir()
    for count, clip in enumerate(clips, 2):
        film(Path(f"YouTubeClips/{clip}.mp4"), np.arange(count) / 25)
    write("youtube_mapping.txt", "".join(f"{clip} {number}\n" for clip, (number, _) in clips.items()))
    if form == "splits":
        for number, split in clips.values():
            write(f"sents_{split}_lc_nopunc.txt", f"{number}\ta man, cooking\n")
    elif form == "text":
        write("AllVideoDescriptions.txt", "# A notice\n\n" + "".join(f"{clip} a man, cooking\n" for clip in clips))
    else:
        sayings = ['English,"a man, cooking"', "German,ein Mann"]
        rows = (",".join([*clip.rsplit("_", 2), saying]) for clip in clips for saying in sayings)
        write("video_corpus.csv", "\n".join(["VideoID,Start,End,Language,Description", *rows]))
    assert listed() == {f"{clip}.mp4": (split, ("a man, cooking",)) for clip, (_, split) in clips.items()}
    with opened() as corpus:
        assert sorted(len(corpus.frames(item)) for item in corpus.items) == [2, 3, 4]


def test_edub_built_from_real_photos(real_data):
    photos = iter(sorted((real_data / "narrative-morning").rglob("*.jpg"))[::9])
    names = ["095800", "095830", "095900", "100000", "100030", "100100", "100130"]
    cells = ["95800 95900", "100000-100000", " 100030 - 100130.jpg"]
    for day, sheet in {"Marc2": "GT_Marc2.xls", "Marc6": "Marc6.xlsx", "Marc1": "GT_Marc1.xlsx"}.items():
        Path("Images", day).mkdir(parents=True)
        for name in names:
            shutil.copy(next(photos), f"Images/{day}/{name}.jpg")
        write(
            f"GT/descriptions/{day}.txt", "Segment3,I ate\nSegment1,I walked, slowly\nSegment2,error\nSegment1,I left\n"
        )
        Path("GT/segmentations").mkdir(exist_ok=True)
        book = xlwt.Workbook() if sheet.endswith(".xls") else openpyxl.Workbook()
        page = book.add_sheet("day") if sheet.endswith(".xls") else book.active
        for row, cell in enumerate(["images", *cells], 1):  # The first row and column are empty.
            page.write(row, 1, cell) if sheet.endswith(".xls") else page.cell(row + 1, 2, cell)
        book.save(f"GT/segmentations/{sheet}")
    with opened() as corpus:
        assert {item.day: item.split for item in corpus.items} == {"Marc1": "test", "Marc2": "train", "Marc6": "val"}
        for split in SPLITS:
            first, last = corpus.split(split)
            assert (first.captions, [path.stem for path in first.files]) == (("I walked, slowly", "I left"), names[:3])
            assert (last.captions, [path.stem for path in last.files]) == (("I ate",), names[4:])
            assert (corpus.previous[last.id], first.id in corpus.previous) == (first, False)
    write("GT/descriptions/Marc1.txt", "Segment4,I slept")
    with pytest.raises(InputError, match=r"Segment4, but .* has 3 segments"):
        listed()


@pytest.mark.parametrize(
    "orders",
    [["10", "9", "1"], ["1:05 PM", "9:30", "08:00:10"], ["2015-05-17T13:00", "2015-05-17 09:00", "2015-05-17T08:00"]],
)
def test_events_follow_their_order_within_days_and_the_latest_days_are_held_out(orders):
    rows = [f"{day}/{at},Caption,{day},{order}" for day in ("Mon", "Tue", "Wed") for at, order in enumerate(orders)]
    for row in rows:
        for photo in ("10.jpg", "9.jpg"):
            paint(Path(row.partition(",")[0], photo))
    write("captions.csv", "\n".join(["file,caption,day,order", *rows]))
    with opened() as corpus:
        assert [item.id for item in corpus.split("val")] == ["Tue/2", "Tue/1", "Tue/0"]
        assert {name: item.id for name, item in corpus.previous.items() if "Wed" in name} == {
            "Wed/1": "Wed/2",
            "Wed/0": "Wed/1",
        }
        assert [path.name for path in corpus.items[0].files] == ["9.jpg", "10.jpg"]


def test_made_up_splits_do_not_depend_on_the_order_of_rows():
    first = listed(captioned_photos(Path("data")))
    header, *rows = Path("data/captions.csv").read_text().splitlines()
    write("data/captions.csv", "\n".join([header, *reversed(rows)]))
    assert listed("data") == first
    assert [[split for split, _ in first.values()].count(name) for name in SPLITS] == [33, 3, 4]


def test_faults_are_named_and_the_rest_is_kept():
    names = [paint(Path(f"{number}.jpg")).name for number in range(8)]
    shutil.copy("0.jpg", "copy.jpg")
    Path("7.jpg").write_bytes(b"broken")
    rows = ["0.jpg,A,test", "copy.jpg,A,train", "gone.jpg,A,train", "6.jpg, ,train", "5.jpg,A,val", "7.jpg,A,train"]
    write("captions.csv", "\n".join(["file,caption,split", *rows, *(f"{name},A,train" for name in names[1:5])]))
    listener = Listener()
    assert sorted(listed(reporter=listener)) == names[:6]
    for fault in ["captions of 6.jpg", "no photo or video: gone.jpg", "copy.jpg (as 0.jpg)", "not be read: 7.jpg"]:
        assert fault in listener.warnings


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("file,caption,split\na/1.jpg,A,train\na/1.jpg,B,test", r"leak.*a/1.jpg \(test and train\)"),
        ("file,caption,split\na,A,train\na/1.jpg,B,val", r"leak.*the file .*1.jpg \(train and val\)"),
        ("file,caption,split,day\na/1.jpg,A,train,x\na/2.jpg,B,val,X", r"leak.*the day x"),
        ("file,caption,day\na/1.jpg,A,x\na/1.jpg,B,y", "a/1.jpg"),
        ("file,caption,split\na/1.jpg,A,trian", "line 2 names the split 'trian'"),
        ("file,caption,split\na/1.jpg,A,train\na/2.jpg,B,", "line 3 has no split"),
        ("file,caption,order\na/1.jpg,A,first", "line 2 has the order 'first'"),
        ("file,caption\nb/1.jpg,A\nb/2.jpg,B", "2 items of 2 with no photo"),
        ("file,caption\n1.jpg,A", "could be any of"),
        ("file,caption\n", "no captions at all"),
    ],
    ids=range(10),
)
def test_a_bad_table_is_refused_before_any_extraction(painted, table, cause):
    paint(Path("a/1.jpg")), paint(Path("a/2.jpg")), paint(Path("c/1.jpg"), size=(200, 99))
    write("captions.csv", table)
    with pytest.raises(InputError, match=cause):
        listed()
    assert painted.photos_seen == 0


def test_features_are_extracted_once_and_again_when_a_photo_changes(painted):
    data = captioned_photos(Path("data"))
    files = sorted(data.iterdir())
    for splits, seen in (["train", "val"], 36), (["test"], 40), (SPLITS, 40):
        with opened(data, splits) as corpus:
            assert painted.photos_seen == seen
            before = {item.id: corpus.frames(item) for item in corpus.items}
    paint(data / "cat0.jpg", "bus")
    with opened(data) as corpus:
        assert [item.id for item in corpus.items if (corpus.frames(item) != before[item.id]).any()] == ["cat0.jpg"]
    assert (painted.photos_seen, sorted(data.iterdir())) == (41, files)
    for scene in "beach", "hall":
        paint(data / "cat0.jpg", scene)
        with opened(data):
            # Those of the first two splits, of the third, and of this photo as it now is.
            assert len(list(Path("cache").glob("features/*/*.h5"))) == 3


@pytest.mark.parametrize("form", ["rows.h5", "named.h5", "named.npz", "rows.npz", "folder"])
def test_features_computed_elsewhere(form):
    arrays = {"v1": np.arange(8.0).reshape(2, 4), "v2": np.ones((3, 4)), "v3": np.full(4, 5.0)}
    names = [name for name, array in arrays.items() for _ in np.atleast_2d(array)]
    content = {"features": np.vstack([*arrays.values()]), "names": np.array(names, "S")} if "rows" in form else arrays
    if form.endswith(".h5"):
        with h5py.File(form, "w") as file:
            file.update(content)
    elif form.endswith(".npz"):
        np.savez(form, **content)
    else:
        Path(form).mkdir()
        for name, array in arrays.items():
            np.save(f"{form}/{name}.npy", array)
    write("captions.csv", "file,caption\n" + "".join(f"clips/{name}.avi,A\n" for name in arrays))
    with opened(file=form) as corpus:
        assert [corpus.frames(item).tolist() for item in corpus.items] == [
            np.atleast_2d(own).tolist() for own in arrays.values()
        ]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [(np.full(4, np.nan), "not all finite"), (np.ones(3), "b has 3 features"), (np.array([{}]), "not all finite")],
)
def test_bad_outside_features_are_named(bad, cause):
    np.savez("features.npz", a=np.ones(4), b=bad)
    write("captions.csv", "id,caption\na,A\nb,B")
    with pytest.raises(InputError, match=cause):
        listed()


def test_the_real_flickr8k_has_its_published_splits(real_data, monkeypatch):
    monkeypatch.setattr("lifelog.datasets._corpus._with_extracted", lambda items, *_: items)
    listener = Listener()
    with opened(real_data / "flickr8k", reporter=listener) as items:
        assert [sum(item.split == split for item in items) for split in SPLITS] == [6000, 1000, 1000]
    assert {len(item.captions) for item in items} == {5}
    assert "2258277193_586949ec62.jpg.1" in listener.warnings
