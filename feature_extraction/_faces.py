"""Finds faces in a photo, and describes each so that it can be compared with others. It guesses nothing about them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from feature_extraction._errors import InputError, Unavailable
from feature_extraction._hub import hub_file

Box = tuple[float, float, float, float]  # Left, top, right and bottom, as shares of the photo's width and height.

# The 68-point landmarks are not used, since their licence forbids commercial use.
MODEL_FILES = "shape_predictor_5_face_landmarks.dat", "dlib_face_recognition_resnet_model_v1.dat"
DESCRIPTOR_SIZE = 128
SEARCHED_SIDE = 1280  # The detector misses faces under about 70 pixels, so smaller photos are enlarged to this.
_MOST_FACES = 8  # The largest. Those behind them are a crowd, and each takes a tenth of a second.


@dataclass(frozen=True)
class Face:
    """One face in a photo."""

    box: Box
    clarity: float  # The detector's margin: 0 for what is barely a face, and 2 for a sharp one from the front.
    descriptor: np.ndarray  # Two of one person are usually less than 0.6 apart.


def models_folder(folder: Path) -> Path:
    """Gives the folder that holds the models: this one, or its subfolder `models`."""
    for own in folder, folder / "models":
        if all((own / name).is_file() for name in MODEL_FILES):
            return own
    raise InputError(f"{folder} lacks {' or '.join(MODEL_FILES)}; put both there, unpacked.")


def around(image: Image.Image, box: Box, times: float) -> Image.Image:
    """Cuts out a square about the box's middle, `times` as wide as the box, as far as the photo has it."""
    x, y = (box[0] + box[2]) / 2 * image.width, (box[1] + box[3]) / 2 * image.height
    half = max(times * (box[2] - box[0]) * image.width / 2, 1)
    return image.crop((max(x - half, 0), max(y - half, 0), min(x + half, image.width), min(y + half, image.height)))


def holds_middle_of(box: Box, other: Box) -> bool:
    return box[0] <= (other[0] + other[2]) / 2 <= box[2] and box[1] <= (other[1] + other[3]) / 2 <= box[3]


class FaceFinder:
    """Holds dlib's frontal detector, landmarks and ResNet, from a folder or a hub repository."""

    def __init__(self, source: str) -> None:
        try:
            import dlib
        except ImportError:
            raise Unavailable("Finding faces needs dlib; install it with: pip install '.[people]'.") from None
        if Path(source).is_absolute():
            landmarks, network = (models_folder(Path(source)) / name for name in MODEL_FILES)
        else:
            try:
                landmarks, network = (hub_file(source, name) for name in MODEL_FILES)
            except Unavailable:
                raise Unavailable(f"The face models could not be downloaded from {source}.") from None
        try:
            self._landmarks = dlib.shape_predictor(str(landmarks))
            self._network = dlib.face_recognition_model_v1(str(network))
        except RuntimeError:
            raise InputError(f"The face models in {source} are damaged; download them again.") from None
        self._detector = dlib.get_frontal_face_detector()

    def find(self, image: Image.Image) -> list[Face]:
        """Gives the faces, largest first."""
        width, height = (max(round(side * SEARCHED_SIDE / max(image.size)), 1) for side in image.size)
        pixels = np.array(image.resize((width, height), Image.Resampling.BICUBIC))
        rectangles, margins, _ = self._detector.run(pixels)
        found = sorted(zip(rectangles, margins, strict=True), key=lambda pair: -pair[0].area())[:_MOST_FACES]
        return [
            Face(
                (own.left() / width, own.top() / height, own.right() / width, own.bottom() / height),
                margin,
                np.array(self._network.compute_face_descriptor(pixels, self._landmarks(pixels, own)), np.float32),
            )
            for own, margin in found
        ]
