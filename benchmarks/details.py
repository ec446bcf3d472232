"""How often a detail that is claimed is in none of a photo's human captions. Usage: details.py FLICKR8K MSVD [PHOTOS]

It takes the first PHOTOS of Flickr8k's test split (150 by default), each as an event of one photo, and each MSVD clip
as an event of six. People leave much unsaid, so the result is an upper bound on how often a claim is false.
"""

import re
import sys
import tempfile
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path

from PIL import Image

from feature_extraction._video import Sampling, read_frames
from lifelog import Diary
from lifelog.diary._recall.vocabulary import read_vocabulary
from lifelog.language._language import english
from lifelog.models._things import read_things

_GENERIC = {"game", "match"}


def flickr(folder: Path, count: int) -> dict[str, tuple[list[Image.Image], str]]:
    captions = defaultdict(str)
    for line in (folder / "Flickr8k.token.txt").read_text().splitlines():
        captions[line.partition("#")[0]] += " " + line.partition("\t")[2]
    names = (folder / "Flickr_8k.testImages.txt").read_text().split()[:count]
    return {name: ([Image.open(folder / "images" / name)], captions[name]) for name in names}


def msvd(folder: Path) -> dict[str, tuple[list[Image.Image], str]]:
    captions = defaultdict(str)
    for line in (line for path in folder.glob("sents_*.txt") for line in path.read_text().splitlines()):
        captions[line.split()[0]] += " " + line
    ids = dict(map(str.split, (folder / "youtube_mapping.txt").read_text().splitlines()))
    return {
        path.name: ([frame.image for frame in read_frames(path, Sampling(6))], captions[ids[path.stem]])
        for path in sorted(folder.glob("*.avi"))
    }


def is_mentioned(detail: str, captions: str) -> bool:
    head = [word for word in detail.split() if word not in _GENERIC][-1]
    stem = read_vocabulary(english()).stem
    return bool(
        {*map(stem, (head, *read_things().things[detail].words))} & {*map(stem, re.findall(r"[\w-]+", captions))}
    )


def measure(title: str, items: dict[str, tuple[list[Image.Image], str]]) -> None:
    with tempfile.TemporaryDirectory() as work:
        card, days = Path(work, "card"), {}
        card.mkdir()
        # A day each, so that no two are joined.
        for number, (name, (images, _)) in enumerate(items.items()):
            start = datetime(2020, 1, 1, 12) + timedelta(number)
            days[f"{start:%F}"] = name
            for at, image in enumerate(images):
                image.save(card / f"{start + timedelta(seconds=30 * at):%Y%m%d_%H%M%S}.jpg", quality=95)
        diary = Diary(Path(work, "library"), quiet=True)
        diary.add_photos(card, timezone="UTC")
        events = diary.events(include_private=True)
    claims = [(days[event.day], detail) for event in events for detail in event.details]
    unsaid = [(name, detail) for name, detail in claims if not is_mentioned(detail, items[name][1])]
    print(f"{title}: {len(claims)} claims on {len(items)} items, and {len(unsaid)} in no caption: {unsaid}")
    if title == "MSVD":
        for event in events:
            print(f"  {event.caption} {list(event.details)} <- {items[days[event.day]][1].split(None, 1)[1][:60]}")


if __name__ == "__main__":
    measure("MSVD", msvd(Path(sys.argv[2])))
    measure("Flickr8k", flickr(Path(sys.argv[1]), int(sys.argv[3]) if sys.argv[3:] else 150))
