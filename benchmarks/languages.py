"""Drafts the same days in each language, and scores and times them. Usage: languages.py SCORER LIBRARY MOMENTS...

SCORER is score_diary.py, and each uncorrected LIBRARY is followed by its moments.csv. English is judged by the
scorer's own words, and the others by those of scene_words.yaml. Drafting is all of a night that a language changes.
"""

import importlib.util
import json
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from types import ModuleType

import yaml

from lifelog import Diary
from lifelog.language._language import languages

_WORDS = yaml.safe_load((Path(__file__).parent / "scene_words.yaml").read_bytes())


def scorer_for(path: Path, code: str) -> ModuleType:
    specification = importlib.util.spec_from_file_location("scorer", path)
    scorer = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(scorer)
    if code in _WORDS:
        scorer.SCENES, scorer.CLAIMS = _WORDS[code]["scenes"], _WORDS[code]["claims"]
    return scorer


def drafted(library: Path, code: str) -> tuple[list[dict], float]:
    with tempfile.TemporaryDirectory() as scratch:
        diary = Diary(shutil.copytree(library, Path(scratch, "library")), quiet=True)
        diary.change_setting("language", code)
        started = time.process_time()
        diary.retell()
        seconds = time.process_time() - started
        days = json.loads(diary.export("json", include_private=True))["days"]
    return [event for day in days for event in day["events"]], seconds


def main(scorer_path: Path, *paths: Path) -> None:
    drafted(paths[0], "en")  # So that no language pays for the imports.
    for code in languages():
        scorer, verdicts, seconds = scorer_for(scorer_path, code), Counter(), 0.0
        for library, moments in zip(paths[::2], paths[1::2], strict=True):
            events, own_seconds = drafted(library, code)
            seconds += own_seconds
            event_of = {photo["name"]: event for event in events for photo in event["photos"]}
            for moment in scorer.read_rows(moments):
                verdict = scorer.verdict(event := event_of[moment["photo"]], set(moment["scenes"].split()))
                verdicts[verdict] += 1
                if verdict != "right":
                    print(f"  {verdict} for {moment['scenes']}: {event['caption']}")
        print(f"{code}: {dict(verdicts)}, drafted in {seconds:.1f} s of processor")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
