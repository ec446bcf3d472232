"""Cuts a line that is too long for a model into pieces, at the best places that it has."""

import re
from collections.abc import Callable

_SENTENCE_GAP = r"(?<=[.!?…])(?<!\b\w\.)(?<!\b[DMS]r\.)(?<!\bM[rs]s\.)\s+|(?<=[.!?][\"'”)])\s+|(?<=[。\uff01\uff1f])"
_GAPS = [re.compile(gap) for gap in (_SENTENCE_GAP, r"(?<=[,;:])\s+", r"\s+", r"(?<=.)(?=.)")]


def sentences_of(line: str) -> list[str]:
    return [sentence for sentence in _GAPS[0].split(" ".join(line.split())) if sentence]


def pieces_of(line: str, fits: Callable[[str], bool], _level: int = 0) -> list[str]:
    """Each sentence is a piece. Only one that is itself too long is halved, at a comma or else between words."""
    if len(line) < 2 or fits(line):
        return [line]
    gaps = [gap for gap in _GAPS[_level].finditer(line) if gap.start() > 0 and gap.end() < len(line)]
    if not gaps:
        return pieces_of(line, fits, _level + 1)
    if _level:
        gaps = [min(gaps, key=lambda gap: abs(2 * gap.start() - len(line)))]
    starts, ends = [0, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), len(line)]
    parts = (line[start:end] for start, end in zip(starts, ends, strict=True))
    return [piece for part in parts for piece in pieces_of(part, fits, max(_level, 1))]
