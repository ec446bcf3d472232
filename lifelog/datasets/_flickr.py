"""Flickr8k and Flickr30k: a file of `IMAGE#N<tab>caption`, and a list of images for each split."""

import re
from pathlib import Path

from feature_extraction._errors import InputError
from lifelog.datasets._folder import DataFolder
from lifelog.datasets._items import Item, grouped, require_split
from lifelog.text._files import read_lines

FLICKR_CAPTIONS = r".*\.token(\.txt)?"
_SPLIT_LIST = r"(?:flickr_?\d+k\.)?(train|dev|val|test)(?:images)?\.txt"
_CAPTION_LINE = re.compile(r"\s*(.+?)#\d+(?:\s(.*))?", re.DOTALL)


def read_flickr(path: Path, folder: DataFolder) -> list[Item]:
    pairs = []
    for number, line in enumerate(read_lines(path), 1):
        if match := _CAPTION_LINE.fullmatch(line):
            pairs.append((match[1], match[2] or ""))
        elif line.strip():
            raise InputError(f"{path}, line {number}, should be IMAGE#NUMBER, a tab and a caption.")
    captions = grouped(pairs)
    if not (lists := folder.matching(_SPLIT_LIST)):
        return [Item(name, texts) for name, texts in captions.items()]
    items = []
    for listing in lists:
        split = require_split(re.sub(_SPLIT_LIST, r"\1", listing.name.lower()), listing)
        # Flickr30k's lists leave out the suffix.
        names = (name if "." in name else f"{name}.jpg" for line in read_lines(listing) if (name := line.strip()))
        items += [Item(name, captions.get(name, ()), split) for name in dict.fromkeys(names)]
    listed = {item.id for item in items}
    return items + [Item(name, texts, "unlisted") for name, texts in captions.items() if name not in listed]
