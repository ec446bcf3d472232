"""From a folder to scores, as a researcher goes."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import safetensors.torch
import timm
from PIL import Image
from staging import SAYINGS, TINY, PaintedExtractor, captioned_features, captioned_photos, film, paint, paint_day, tiny

import lifelog as api
from feature_extraction._extract import key_of
from feature_extraction._feature_file import Row, write_features
from feature_extraction._kind import BackboneId, FeatureKind
from feature_extraction._video import Sampling
from lifelog.diary import _steps
from lifelog.models._folder import load_model


def test_four_commands_from_photos_to_a_significance_test(lifelog, painted, monkeypatch):
    monkeypatch.setenv("PATH", "")
    data = captioned_photos(Path("data"))
    for name, steps in ("good", 60), ("poor", 1):
        lifelog("train", "events", "--data", data, "--out", name, *tiny(training__steps=steps))
        Path(f"{name}.json").write_text(lifelog("caption", "--model", name, "--data", data, "--json").out)
    scored = lifelog("evaluate", "good.json", data, "--json")
    assert json.loads(scored.out)["Bleu_1"] == pytest.approx(1)
    assert "no caption for" not in scored.err
    assert json.loads(lifelog("compare", "poor.json", "good.json", data, "--json").out)["ROUGE_L"]["difference"] > 0.5

    def effort(*options):
        return json.loads(lifelog("simulate", "--data", data, "--json", *options).out)

    characters = sum(len(own["caption"]) for own in json.loads(Path("good.json").read_text()))
    good = effort("--model", "good", "--plot", "effort.png", "--items", "items.json")
    assert (good["KSMR"], good["WSR"], good["TER"]) == (pytest.approx(100 * 4 / characters), 0, 0)
    assert good["response_ms_p95"] > 0
    assert Image.open("effort.png").width > 500
    assert [item["keystrokes"] for item in json.loads(Path("items.json").read_text())] == [0] * 4
    for_ten = "--model", "poor", "--split", "train", "--limit", 10
    assert effort(*for_ten, "--online")["KSMR"] < effort(*for_ten)["KSMR"]
    assert effort("--model", "good", "--model", "good", "--interaction", "segment", "--level", "word")["WSR"] == 0


def test_a_photo_a_video_and_an_event_each_get_a_caption(lifelog, painted):
    lifelog("train", "events", "--data", captioned_photos(Path("data")), "--out", "trained", *tiny())
    model = shutil.move("trained", "copied")
    shutil.rmtree("data")
    Path("broken.jpg").write_bytes(b"no")
    event = paint_day(Path("event"), "2015-05-17 10:00", "beach", each=30)
    files = paint(Path("new/cat.jpg"), "cat"), "broken.jpg", film(Path("clip.mp4"), [0, 0.1, 0.2]), event
    outcome = lifelog("caption", *files, "--model", model, "--json")
    assert "broken.jpg" in outcome.err
    assert json.loads(outcome.out) == [
        {"image_id": name, "caption": SAYINGS[scene]}
        for name, scene in {"cat.jpg": "cat", "clip.mp4": "cooking", "event": "beach"}.items()
    ]
    [result] = api.caption(event, model, n_best=4, length_penalty=0, attention="looks")
    assert result["n_best"][0]["caption"] == result["caption"]
    log_probs = [choice["log_prob"] for choice in result["n_best"]]
    assert (log_probs, len({choice["caption"] for choice in result["n_best"]})) == (sorted(log_probs, reverse=True), 4)
    assert (result["attention"], Image.open("looks/event.png").width > 500) == (str(Path("looks/event.png")), True)
    assert lifelog("caption", files[0]).out.startswith("cat.jpg\t")
    assert "cat" in lifelog("caption", files[0]).out.partition("\t")[2]
    assert "None of the files" in lifelog("caption", "broken.jpg", code=2).err


def test_a_transformer_of_regions_captions_photos_and_writes_a_diary(lifelog, monkeypatch):
    safetensors.torch.save_file(timm.create_model("test_resnet").state_dict(), "tiny.safetensors")
    data = Path("data")
    colours = {"red": (200, 0, 0), "blue": (0, 0, 200)}
    rows = [f"{name}{shade}.png,It was {name}." for name in colours for shade in range(10)]
    data.mkdir()
    for name, colour in colours.items():
        for shade in range(10):
            Image.new("RGB", (40, 40), tuple(own + shade for own in colour)).save(data / f"{name}{shade}.png")
    (data / "captions.csv").write_text("\n".join(["file,caption", *rows]))
    settings = tiny(
        features={"backbones": "timm:test_resnet", "grid": 2},
        model__decoder="transformer",
        model__inputs__regions={"projection_size": 8},
    )
    lifelog("train", "events", "--data", data, "--out", "model", "--weights", "tiny.safetensors", *settings)
    [result] = api.caption(data / "red3.png", "model", weights="tiny.safetensors", attention="looks")
    assert result["caption"] == "It was red."
    assert np.array(Image.open(result["attention"]).convert("RGB"), int).dot([1, -1, -1]).max() > 150  # The photo.

    real, scenes = _steps.load_extractor, PaintedExtractor()
    monkeypatch.setattr(_steps, "load_extractor", lambda *own: real(*own) if own[0].grid else scenes)
    Path("card").mkdir()
    for second in range(4):
        Image.new("RGB", (64, 64), (second, 0, 200)).save(f"card/20150517_1000{second}0.png")
    lifelog("diary", "card", "--model", "model", "--weights", "timm:test_resnet=tiny.safetensors")
    [event] = lifelog.events()
    assert event["caption"] == "It was blue."
    lifelog("correct", event["id"], "It was Zoë's sky.")
    assert lifelog("complete", event["id"], "It was Z").out.startswith("It was Zoë")
    lifelog("check")


def test_a_library_teaches_its_confirmed_events_and_not_its_private_ones(lifelog, painted):
    for day in range(11, 15):
        paint_day(Path("card"), f"2015-05-{day} 10:00", "hall", "toilet", "beach", "cat")
    lifelog("diary", "card")
    texts = {"hall": "I was at Oakfield.", "toilet": "Xyzzy xyzzy.", "beach": "I saw the sea."}
    for event in lifelog.events("--include-private"):
        if text := texts.get(event["photos"][0]["name"].partition("-")[0]):
            lifelog("correct", event["id"], text)
    outcome = lifelog(
        "train",
        "starter-tuned",
        "--data",
        lifelog.library,
        "--out",
        "model",
        "training.steps=40",
        "training.learning_rate=0.003",
    )
    assert "Training on 4 items, and validating on 2" in outcome.err
    assert "cannot erase" in outcome.err
    assert not any(b"yzzy" in spelling for spelling in load_model(Path("model")).vocabulary.token_bytes)
    results = api.caption(model="model", data=lifelog.library)
    assert [result["caption"] for result in results] == [texts["hall"], texts["beach"]]
    assert not Path("cache").exists()


def test_a_model_of_outside_features_says_that_it_cannot_see(lifelog):
    data = captioned_features(Path("data"))
    lifelog("train", "events", "--data", data, "--out", "model", *tiny(training__steps=1))
    photo = paint(Path("card/20150517_100000.jpg"))
    for command in ("caption", "diary"):
        assert "computed elsewhere" in lifelog(command, photo, "--model", "model", code=2).err
    assert "different vocabularies" in lifelog("caption", photo, "--model", "starter", "--model", "model", code=2).err
    (data / "features.npz").rename("moved.npz")
    assert "--features" in lifelog("simulate", "--model", "model", "--data", data, code=2).err
    assert len(api.caption(model="model", data=data, features="moved.npz")) == 4


def test_real_msvd_clips_go_from_video_files_to_scores(lifelog, real_data, java):
    data = real_data / "video/msvd"
    lifelog("train", "events", "--data", data, "--out", "model", *tiny(model__max_frames=2, training__steps=100))
    Path("test.json").write_text(lifelog("caption", "--model", "model", "--data", data, "--json").out)
    first = json.loads(Path("test.json").read_text())[0]
    assert api.caption(data / first["image_id"], "model") == [first]
    scores = json.loads(lifelog("evaluate", "test.json", data, "--json").out)
    assert scores["Bleu_1"] > 0.2
    assert scores["METEOR"] > 0


def test_a_model_samples_video_as_its_features_were_sampled():
    Path("captions.csv").write_text("file,caption\n" + "".join(f"{n}.mp4,I saw {n}.\n" for n in range(10)))
    keys = [key_of(film(Path(f"{n}.mp4"), [0]), f"{n}.mp4", Sampling(8)) for n in range(10)]
    rows = [Row(name, second, stamp) for name, stamp in keys for second in range(8)]
    kind = FeatureKind(backbones=(BackboneId(name="made-up", weights="0"),), size=3)
    write_features(Path("extracted.h5"), kind, rows, [np.random.default_rng(0).normal(size=(80, 3))])
    settings = TINY | {"training.steps": 1, "features.file": "extracted.h5"}
    assert load_model(api.train("events", ".", "model", settings, quiet=True).folder).network.config.max_frames == 8
