import json
from pathlib import Path

import pytest
from staging import SCENES, paint, paint_day

from lifelog.diary._events.judging import scene_index
from lifelog.training._phrasebook import read_phrasebook


@pytest.fixture
def find(lifelog, painted, monkeypatch):
    """The scenes of the events found. A stand-in for the text tower knows the painted scenes by name."""
    texts = [view.text for view in read_phrasebook().views]

    def embed(queries):
        scene = next((text for name, text in SCENES.items() if name in queries[0]), None)
        return scene_index().views[[texts.index(scene or SCENES["ceiling"])]] * bool(scene)

    monkeypatch.setattr("lifelog.diary._diary.load_text_embedder", lambda *_: embed)
    paint(Path("card/glimpse.jpg"), "cat", "2024-03-01 12:05:10")
    lifelog("diary", paint_day(Path("card"), "2024-03-01 12:00", "cooking", "bus", "beach", "toilet"))
    return lambda query: [
        event["photos"][0]["name"].partition("-")[0] for event in json.loads(lifelog("search", query, "--json").out)
    ]


def test_what_was_seen_is_found_whatever_the_caption_says(lifelog, find):
    lifelog("correct", lifelog.events()[2]["id"], "A lovely afternoon.")
    assert find("When did we go to the beach?") == ["beach"]
    assert find("cat") == ["bus"]


def test_what_was_written_is_found_in_any_case_accent_or_tense(lifelog, find):
    lifelog("correct", lifelog.events()[0]["id"], "I baked with Zoë's 100% rye.")
    assert find("ZOE") == find("baking") == find("100%") == ["cooking"]
    assert find("%") == find("x' OR 1=1 --") == find("giraffes") == []


def test_private_events_are_not_found(lifelog, find):
    lifelog("correct", lifelog.events("--include-private")[3]["id"], "Quirinus.")
    assert find("toilet") == find("Quirinus") == []


def test_an_unknown_word_or_name_finds_nothing(find):
    assert find("beach") == ["beach"]
    assert find("beach with Margaret") == find("florbix beach") == []


def test_dates_are_understood(lifelog, find):
    lifelog("diary", paint_day(Path("card"), "2024-03-03 19:00", "cat"))
    lifelog("correct", lifelog.events()[0]["id"], "I cooked Sunday lunch early.")
    assert find("cat") == ["cat", "bus"]
    assert find("cat on Friday") == find("cat, 1 March") == find("cat 2024-03-01") == ["bus"]
    assert find("the 3rd") == find("Sunday evening") == ["cat"]
    assert find("cat yesterday") == find("beach in February") == []
    assert "cooking" in find("Sunday lunch")
