"""What callers may pass for a path, or for several."""

import os
from collections.abc import Sequence
from pathlib import Path

from feature_extraction._errors import InputError

PathLike = str | os.PathLike[str]
Paths = PathLike | Sequence[PathLike]


def as_path(given: PathLike) -> Path:
    return Path(given).expanduser()


def as_paths(given: Paths) -> list[Path]:
    return [as_path(given)] if isinstance(given, str | os.PathLike) else [as_path(own) for own in given]


def check_plot(plot: PathLike | None) -> None:
    if plot and as_path(plot).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"The plot {plot} must be a .png, .svg or .pdf file.")


def require_between(name: str, value: float | None, low: float, high: float) -> None:
    if value is not None and not low <= value <= high:
        raise InputError(f"The {name} must be from {low:,} to {high:,}, not {value}.")
