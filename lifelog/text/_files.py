"""Users' text files, read with errors that name the file and the cause."""

import json
from pathlib import Path
from typing import Any

from feature_extraction._errors import InputError

MAX_BYTES = 1 << 30  # The largest file of COCO captions is a seventh of this.


def read_text(path: Path, most_bytes: int = MAX_BYTES) -> str:
    if not path.exists() or path.is_dir():
        raise InputError(f"There is no file {path}; check the path.")
    too_large = InputError(
        f"{path} is larger than the limit of {most_bytes >> 20:,} MB; check that it is the right file."
    )
    if path.stat().st_size > most_bytes:
        raise too_large
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(most_bytes + 1)  # A pipe has no size beforehand.
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8.") from None
    if len(text) > most_bytes:
        raise too_large
    if "\0" in text:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8.")
    return text


def read_lines(path: Path) -> list[str]:
    """Only a real line end ends a line: `splitlines` would also break at a form feed or U+2028 in a caption."""
    text = read_text(path)
    return text.removesuffix("\n").split("\n") if text else []


def parse_json(text: str, origin: object) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{origin} is not valid JSON: {error}.") from None


def read_json(path: Path) -> Any:
    return parse_json(read_text(path), path)
