"""Counts the pictures that are taken for paperwork. Usage: paperwork.py FLICKR8K WEARABLE_PHOTOS [FOLDER ...]

It stages screenshots, papers and cards, and then goes through Flickr8k's test split and each folder of real photos.
"""

import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from PIL import Image
from staged_paperwork import staged

from feature_extraction._extractor import Extractor
from feature_extraction._photos import read_photo
from lifelog.diary._events.judging import shows_paperwork

_KINDS = {
    "paperwork, used in development": "bank chat settings map post shop receipt letter form bank_card",
    "paperwork, held aside": "mail payment prescription bill identity_card ticket",
    "ordinary, used in development": "newspaper book menu",
}
_EACH = 8


def count(title: str, images: Iterable[Image.Image], extractor: Extractor) -> None:
    prepared, verdicts = map(extractor.prepare, images), []
    while batch := list(islice(prepared, 16)):
        verdicts += shows_paperwork(extractor.embed(batch)).tolist()
    print(f"{title}: {sum(verdicts)} of {len(verdicts)}", flush=True)


def photos_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in (".jpg", ".png", ".heic", ".heif"))


def main(flickr: Path, wearable: Path, *folders: Path) -> None:
    extractor = Extractor()
    train, test = (
        [flickr / "images" / name for name in (flickr / f"Flickr_8k.{split}Images.txt").read_text().split()]
        for split in ("train", "test")
    )
    for title, kinds in _KINDS.items():
        for kind in kinds.split():
            count(f"{title}, {kind}", staged([kind], _EACH, train[:200], photos_in(wearable)), extractor)
    for title, paths in {"Flickr8k": test, **{str(own): photos_in(own) for own in (wearable, *folders)}}.items():
        count(title, (read_photo(path, extractor.decode_side).image for path in paths), extractor)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
