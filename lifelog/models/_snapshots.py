"""What may be said of a photo that someone chose to take: trees of sayings, each surer and vaguer than its kinds."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Annotated

import yaml
from pydantic import BeforeValidator

from lifelog.models._config import Settings

SNAPSHOTS_FILE = "snapshots.yaml"
Descriptions = Annotated[
    tuple[str, ...], BeforeValidator(lambda text: [f"A photo of {part.strip()}." for part in text.split("|")])
]


class Motif(Settings):
    """Something that a photo may be of. One with nothing to `say` is there to be seen instead of the others."""

    see: Descriptions
    say: str = ""
    group: str = ""  # That of the things which say the same more exactly.
    tell: str = "saw"  # How a caption brings it and its kinds in, as for a thing.
    is_picture: bool = False  # It is a screenshot or a cartoon, say, whose subjects the wearer did not meet.
    kinds: tuple["Motif", ...] = ()


class Snapshots(Settings):
    spoilt: Descriptions
    where: tuple[Motif, ...]
    who: tuple[Motif, ...]
    what: tuple[Motif, ...]
    otherwise: tuple[Motif, ...]

    @property
    def clear(self) -> list[str]:
        """Every description of a photo that shows something."""
        return list(dict.fromkeys(descriptions([*self.where, *self.who, *self.what, *self.otherwise])))


def descriptions(motifs: Sequence[Motif]) -> Iterator[str]:
    for motif in motifs:
        yield from (*motif.see, *descriptions(motif.kinds))


def said_of(motifs: Sequence[Motif]) -> Iterator[str]:
    for motif in motifs:
        yield from filter(None, (motif.say, *said_of(motif.kinds)))


@cache
def read_snapshots() -> Snapshots:
    return Snapshots(
        **yaml.load((files("lifelog.data") / "phrasebook" / SNAPSHOTS_FILE).read_bytes(), yaml.CSafeLoader)
    )
