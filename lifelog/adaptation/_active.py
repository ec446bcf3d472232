"""Thesis algorithm 5.2: a person corrects the part of a stream that the model asks for, and the model learns it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from lifelog.adaptation._online import OnlineSystem
from lifelog.adaptation._sampling import Block, Sampling
from lifelog.datasets._items import Item
from lifelog.models._inputs import EventInput
from lifelog.models._translator import Translator
from lifelog.text._ibm2 import Ibm2

Supervise = Callable[[Item], tuple[str, str]]  # Gives what the model first wrote, and what the person made of it.


class Output(NamedTuple):
    first: str
    final: str
    is_supervised: bool


def learn_actively(
    stream: Iterable[Item],
    system: OnlineSystem,
    supervise: Supervise,
    sampling: Sampling,
    share: float,
    block_size: int,
    alignments: Ibm2 | None = None,
    seed: int = 0,
) -> Iterator[Output]:
    """Holds one block at a time, so the stream may be endless."""
    waiting, random, seen, supervised = iter(stream), np.random.default_rng(seed), 0, 0

    def translator() -> Translator:
        return Translator(system.models, system.search)

    while block := list(islice(waiting, block_size)):
        seen += len(block)
        count = round(share * seen) - supervised  # So that rounding in small blocks does not add up.
        supervised += count
        scored = Block([item.source for item in block], translator(), alignments, random)
        chosen = scored.chosen(sampling if 0 < count < len(block) else "random", count)
        for is_chosen, run in groupby(zip(block, chosen, strict=True), key=lambda pair: pair[1]):
            items = [item for item, _ in run]
            if not is_chosen:  # Nothing is learnt between these, so they are translated at once.
                for best, *_ in translator().translate([item.source for item in items]):
                    yield Output(best.text, best.text, False)
                continue
            for item in items:
                first, final = supervise(item)
                system.learn(EventInput.of_text(item.source), final)
                yield Output(first, final, True)
