"""Feature extraction beside a plain transformers loop. Usage: extraction.py PHOTOS"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from transformers import AutoImageProcessor, SiglipVisionModel

from feature_extraction._extractor import Extractor
from feature_extraction._hub import SIGLIP
from feature_extraction._pipeline import extract_files
from lifelog.models._scene_index import unit_rows


def plain_loop() -> Callable[[list[Path]], np.ndarray]:
    processor, model = AutoImageProcessor.from_pretrained(SIGLIP), SiglipVisionModel.from_pretrained(SIGLIP)

    @torch.inference_mode()
    def extract(paths: list[Path]) -> np.ndarray:
        batches = ([Image.open(path) for path in paths[first : first + 16]] for first in range(0, len(paths), 16))
        return np.concatenate([model(**processor(batch, return_tensors="pt")).pooler_output for batch in batches])

    return extract


def ours(float32: bool) -> Callable[[list[Path]], np.ndarray]:
    extractor = Extractor(device="cpu", float32=float32)
    return lambda paths: np.stack([result.rows[0] for result in extract_files(extractor, paths)])


def main(folder: Path) -> None:
    paths = sorted(folder.rglob("*.jpg"))
    results = {}
    for name, extract in {"plain loop": plain_loop(), "Lifelog": ours(False), "Lifelog, float32": ours(True)}.items():
        features = unit_rows(extract(paths))  # This first pass also warms up.
        start = time.perf_counter()
        extract(paths * 2)
        results[name] = 2 * len(paths) / (time.perf_counter() - start), features
    plain_rate, plain_features = results["plain loop"]
    for name, (rate, features) in results.items():
        cosines = (features * plain_features).sum(1)
        print(f"{name}: {rate:.1f} photos a second, {rate / plain_rate:.2f} times, mean cosine {cosines.mean():.4f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
