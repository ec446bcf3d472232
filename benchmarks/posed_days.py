"""Drafts days of five posed photos, and prints each draft above what people wrote of its photos.

Usage: posed_days.py FLICKR8K SPLIT DAYS

A day's photos are unrelated, so an event with two of them is wrongly joined. Whether a draft is right takes reading.
"""

import shutil
import sys
import tempfile
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path
from random import Random

from lifelog import Diary

_TIMES = ("091204", "104731", "110518", "153347", "161502")


def main(flickr: Path, split: str, days: int) -> None:
    captions = defaultdict(list)
    for line in (flickr / "Flickr8k.token.txt").read_text().splitlines():
        captions[line.partition("#")[0]].append(line.partition("\t")[2])
    names = Random(0).sample((flickr / f"Flickr_8k.{split}Images.txt").read_text().split(), days * len(_TIMES))
    dates = (date(2024, 6, 1) + timedelta(number) for number in range(days))
    originals = dict(zip((f"IMG_{day:%Y%m%d}_{time}.jpg" for day in dates for time in _TIMES), names, strict=True))
    with tempfile.TemporaryDirectory() as work:
        Path(work, "phone").mkdir()
        for name, original in originals.items():
            shutil.copy(flickr / "images" / original, Path(work, "phone", name))
        diary = Diary(Path(work, "library"), quiet=True)
        diary.add_photos(Path(work, "phone"), timezone="UTC")
        events = diary.events(include_private=True)
        print("The first day:", diary.summary(events[0].day))
    for number, event in enumerate(events):
        print(number, event.caption)
        for photo in event.photos:
            print(f"    {originals[photo.name]}: {max(captions[originals[photo.name]], key=len)}")
    print(f"Of {len(names)} photos:")
    for title, chosen in {
        "in an unclear event": [event for event in events if event.status == "unclear"],
        "joined to another": [event for event in events if len(event.photos) > 1],
        "hidden": [event for event in events if event.private],
    }.items():
        print(f"  {sum(len(event.photos) for event in chosen)} {title}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
