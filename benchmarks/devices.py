"""Checks a graphics card against the processor, and times both: extraction, training and search.

It fails if the card is missing, or if their results differ.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import lifelog
from feature_extraction._devices import choose_device
from feature_extraction._extractor import Extractor
from feature_extraction._pipeline import extract_files
from feature_extraction._reporting import Reporter
from lifelog.datasets._parallel_text import held_out_text
from lifelog.models._config import Languages
from lifelog.models._scene_index import unit_rows


def on_both(title: str, device: str, prepare: Callable[[str], Callable[[], Any]]) -> list[Any]:
    """The processor's result, and the card's."""
    results, seconds = [], []
    for name in "cpu", device:
        work, start = prepare(name), time.perf_counter()
        results.append(work())
        seconds.append(time.perf_counter() - start)
    print(f"{title}: cpu {seconds[0]:.1f} s, {device} {seconds[1]:.1f} s, {seconds[0] / seconds[1]:.1f} times as fast")
    return results


def check(title: str, value: float, least: float) -> bool:
    print(f"  {title}: {value:.4f}, {'good' if value >= least else f'FAILED, under {least}'}", flush=True)
    return value >= least


def check_extraction(photos: list[Path], device: str) -> bool:
    def prepare(name: str) -> Callable[[], np.ndarray]:
        extractor = Extractor(device=name, float32=name == "cpu")
        return lambda: unit_rows(np.stack([result.rows[0] for result in extract_files(extractor, photos)]))

    ours, theirs = on_both(f"Extracting {len(photos)} photos", device, prepare)
    return check("least cosine", (ours * theirs).sum(1).min(), 0.99)


def check_training(data: Path, out: Path, steps: int, device: str) -> bool:
    settings = {"training.steps": steps, "training.warmup_steps": steps // 5, "training.validate_every": steps}

    def prepare(name: str) -> Callable[[], float]:
        return lambda: lifelog.train("eutrans-rnn", data, out, settings, device=name, overwrite=True, quiet=True).score

    ours, theirs = on_both(f"Training for {steps} steps", device, prepare)
    return check("validation score, as a share of the processor's", theirs / ours, 0.8)  # Their dropout differs.


def check_search(title: str, lines: list[str], device: str, **model: Any) -> bool:
    def prepare(name: str) -> Callable[[], list[str]]:
        lifelog.translate(lines[:1], device=name, quiet=True, **model)
        return lambda: [own["translation"] for own in lifelog.translate(lines, device=name, quiet=True, **model)]

    ours, theirs = on_both(f"Loading {title} and translating {len(lines)} lines", device, prepare)
    return check("share of equal translations", np.mean(np.array(ours) == np.array(theirs)), 0.95)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("eutrans", type=Path)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--limit", type=int, default=256, help="Photos, lines and training steps.")
    given = parser.parse_args()
    if choose_device(given.device).type != given.device.partition(":")[0]:
        sys.exit(f"There is no working {given.device} device to check.")
    items = held_out_text(given.eutrans, Languages(source="es", target="en"), "test", Reporter())[: given.limit]
    spanish, english = [item.source for item in items], [item.captions[0] for item in items]
    t5 = {"model": "google-t5/t5-small", "source_lang": "en", "target_lang": "de"}
    with tempfile.TemporaryDirectory() as folder:
        passed = [
            check_extraction(sorted(given.photos.rglob("*.jpg"))[: given.limit], given.device),
            check_training(given.eutrans, Path(folder), given.limit, given.device),
            check_search("that model", spanish, given.device, model=folder),
            check_search("t5-small", english, given.device, **t5),
        ]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
