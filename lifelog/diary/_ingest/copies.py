"""Turns an original into the library's own copies: upright, of display size, and with no location or other tags."""

import hashlib
import io
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from feature_extraction._errors import UnreadableFile
from feature_extraction._photos import read_photo
from lifelog.diary._ingest import capture_time
from lifelog.diary._ingest.sidecars import narrative_turn

LONGEST_SIDE = 1280
# Mean difference between two 16 by 16 thumbnails, in grey levels, that saving a photo again stays under.
_SAME_PICTURE = 2.0


@dataclass(frozen=True)
class Copy:
    digest: str
    jpeg: bytes
    sharpness: float
    seconds: float = 0.0  # From the start of its video.


@dataclass(frozen=True)
class CopiedPhoto:
    copy: Copy
    clock: datetime | None
    warning: str | None


def copy_photo(path: Path) -> CopiedPhoto:
    photo = read_photo(path, LONGEST_SIDE * 3 // 4)
    turn, warning = 0, None
    try:
        turn = 0 if photo.has_orientation else narrative_turn(path)
    except UnreadableFile as error:
        warning = f"{error}, so {path.name} may be on its side."
    copy = copy_image(photo.image.rotate(turn, expand=True), file_digest(path))
    return CopiedPhoto(copy, capture_time.from_exif(photo.exif), warning)


def turned_copy(copy: Path, degrees: int) -> bytes:
    return to_jpeg(read_photo(copy, LONGEST_SIDE).image.rotate(degrees, expand=True), quality=92)


def is_same_picture(jpeg: bytes, other: Path) -> bool:
    if not other.is_file():
        return False
    return float(np.abs(_thumbnail(io.BytesIO(jpeg)) - _thumbnail(other)).mean()) < _SAME_PICTURE


def to_jpeg(image: Image.Image, quality: int = 82) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=quality, comment=b"", xmp=b"", icc_profile=image.info.get("icc_profile"))
    return buffer.getvalue()


def file_digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:32]
    except OSError as error:
        raise UnreadableFile(path, str(error.strerror)) from error


def copy_image(image: Image.Image, digest: str, seconds: float = 0.0) -> Copy:
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BICUBIC)
    return Copy(digest, to_jpeg(image), _sharpness(image), seconds)


def _sharpness(image: Image.Image) -> float:
    """The strength of fine detail, at a size where sensor noise has averaged out."""
    grey = image.convert("L")
    grey.thumbnail((320, 320))
    return float((np.asarray(grey, np.float32) - np.asarray(grey.filter(ImageFilter.BoxBlur(1)), np.float32)).std())


def _thumbnail(source: Path | io.BytesIO) -> np.ndarray:
    with Image.open(source) as image:
        return np.asarray(image.resize((16, 16), Image.Resampling.BOX), np.float32)
