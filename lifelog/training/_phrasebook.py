"""The phrasebook: places, the scenes in each, how they look and how one would say them."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated

import yaml
from pydantic import BeforeValidator, Field, PositiveFloat

from lifelog.models._config import Settings
from lifelog.models._snapshots import SNAPSHOTS_FILE

Alternatives = Annotated[tuple[str, ...], BeforeValidator(lambda text: [part.strip() for part in text.split("|")])]


class Scene(Settings):
    see: Alternatives
    say: Alternatives
    private: bool = False


class Place(Settings):
    say: Alternatives
    often: PositiveFloat
    interest: int = Field(ge=0, le=3)
    next: tuple[str, ...]
    hours: tuple[float, float] = (0, 24)
    outdoors: bool = False
    private: bool = False
    scenes: tuple[Scene, ...]

    def is_open(self, hour: float) -> bool:
        start, end = self.hours
        return start <= hour < end if start < end else hour >= start or hour < end


class General(Settings):
    """What several captions have in common: those of some places, of all outdoors or indoors, or with company."""

    say: str
    places: tuple[str, ...] = ()
    outdoors: bool | None = None
    company: bool = False


@dataclass(frozen=True)
class View:
    """One thing that a camera might see. A blank view has a group (sky, ceiling, anywhere) and no scene."""

    text: str
    place: str
    scene: int | None


@dataclass(frozen=True)
class Phrasebook:
    places: dict[str, Place]
    views: tuple[View, ...]
    general: tuple[General, ...]


@cache
def read_phrasebook() -> Phrasebook:
    folder = files("lifelog.data") / "phrasebook"
    books = {
        path.name: yaml.load(path.read_bytes(), yaml.CSafeLoader)
        for path in folder.iterdir()
        if path.name.endswith(".yaml") and path.name != SNAPSHOTS_FILE
    }
    views = [View(text, group, None) for group, texts in books.pop("blank.yaml").items() for text in texts]
    general = tuple(General(**entry) for entry in books.pop("general.yaml"))
    places = {name: Place(**place) for _, book in sorted(books.items()) for name, place in book.items()}
    for name, place in places.items():
        views += [View(text, name, index) for index, scene in enumerate(place.scenes) for text in scene.see]
    return Phrasebook(places, tuple(views), general)


def meal_at(hour: float | None) -> str:
    """Between mealtimes, or at an unknown time, it claims no more than the photos show."""
    for start, end, meal in [(5, 10, "breakfast"), (11.75, 14.5, "lunch"), (17.5, 22, "dinner")]:
        if hour is not None and start <= hour < end:
            return meal
    return "a meal"


def with_meal(saying: str, meal: str) -> str:
    """Nobody says "I had soup for a meal"."""
    text = saying.format(meal=meal)
    return text.replace(" for a meal", "") if text.startswith(("I had", "I ate")) else text
