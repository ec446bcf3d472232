"""Blurs, in the photos of an export, screens and the head of everyone who is not named."""

from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFilter

from feature_extraction._faces import Box, holds_middle_of
from feature_extraction._heads_and_screens import HeadAndScreenFinder
from feature_extraction._photos import read_photo
from lifelog.diary._ingest.copies import LONGEST_SIDE, to_jpeg
from lifelog.diary._store.company import read_sightings
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Photo

_CELLS = 5  # Across a box. So few leave nothing that sharpening could bring back.


class Blurrer:
    """Makes blurred copies. The library's own are never changed."""

    def __init__(self, library: Library) -> None:
        self._library, self._finder = library, HeadAndScreenFinder()

    def jpeg(self, photo: Photo) -> bytes:
        image = read_photo(self._library.copy_path(photo.digest), LONGEST_SIDE).image
        sure = {own.companion.face_id for own in read_sightings(self._library, _ONE_PHOTO, photo.id)}
        named: list[Box] = []
        unnamed: list[Box] = []
        for face_id, role, *box in self._library.rows(_FACES, photo.id):
            (named if face_id in sure or role == "wearer" else unnamed).append(tuple(box))
        heads, screens = self._finder.find(image)
        for face in named:
            # Only the smallest box around them is theirs. Another may be of someone behind.
            if own := [head for head in heads if holds_middle_of(head, face)]:
                heads.remove(min(own, key=lambda box: (box[2] - box[0]) * (box[3] - box[1])))
        return to_jpeg(blurred(image, [*heads, *screens, *(_widened(box, 0.3) for box in unnamed)], named))


_ONE_PHOTO = "events.id = (SELECT event_id FROM photos WHERE id = ?1) AND photos.id = ?1"
_FACES = """SELECT faces.id, role, x0, y0, x1, y1 FROM faces JOIN face_groups ON face_groups.id = group_id
            LEFT JOIN people ON people.id = person_id WHERE photo_id = ?"""


def blurred(image: Image.Image, boxes: Sequence[Box], spared: Sequence[Box]) -> Image.Image:
    result = image.copy()
    for box in (_in_pixels(image, _widened(box, 0.06)) for box in boxes):
        if box[2] > box[0] and box[3] > box[1]:
            part = result.crop(box)
            coarse = part.resize((_CELLS, _CELLS), Image.Resampling.BOX).resize(part.size, Image.Resampling.BICUBIC)
            result.paste(coarse, box)
    mask = Image.new("L", image.size)
    for face in spared:
        ImageDraw.Draw(mask).ellipse(_in_pixels(image, _widened(face, 0.25)), fill=255)
    return Image.composite(image, result, mask.filter(ImageFilter.BoxBlur(3)))


def _widened(box: Box, share: float) -> Box:
    across, down = share * (box[2] - box[0]), share * (box[3] - box[1])
    return box[0] - across, box[1] - down, box[2] + across, box[3] + down


def _in_pixels(image: Image.Image, box: Box) -> tuple[int, int, int, int]:
    left, top, right, bottom = (
        round(min(max(edge, 0), 1) * side) for edge, side in zip(box, image.size * 2, strict=True)
    )
    return left, top, right, bottom
