"""Feature extraction beside a plain transformers loop, OpenVINO and ONNX Runtime. Usage: extraction.py PHOTOS

The two runtimes get transformers' network through ONNX, and Lifelog's own decoding and batching around it.
"""

import statistics
import sys
import tempfile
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

BATCH, ROUNDS = 16, 3
Extract = Callable[[list[Path]], np.ndarray]


def plain_loop() -> Extract:
    processor, model = AutoImageProcessor.from_pretrained(SIGLIP), SiglipVisionModel.from_pretrained(SIGLIP)

    @torch.inference_mode()
    def extract(paths: list[Path]) -> np.ndarray:
        batches = ([Image.open(path) for path in paths[at : at + BATCH]] for at in range(0, len(paths), BATCH))
        return np.concatenate([model(**processor(batch, return_tensors="pt")).pooler_output for batch in batches])

    return extract


def through(extractor: Extractor) -> Extract:
    return lambda paths: np.stack([result.rows[0] for result in extract_files(extractor, paths, batch_size=BATCH)])


class Pooled(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.network = SiglipVisionModel.from_pretrained(SIGLIP)

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        return self.network(pixels / 127.5 - 1).pooler_output


def peers(folder: str) -> dict[str, Extract]:
    sys.modules["openvino_telemetry"] = None  # Or importing OpenVINO would report to its makers.
    import onnxruntime
    import openvino

    def around(run: Callable[[np.ndarray], np.ndarray]) -> Extract:
        extractor = Extractor(device="cpu", float32=True)
        extractor.embed = lambda prepared: run(np.stack([pixels for [pixels] in prepared]).astype(np.float32))
        return through(extractor)

    def compiled(**hints: str) -> Extract:
        model = openvino.Core().compile_model(path, "CPU", {"INFERENCE_NUM_THREADS": threads, **hints})
        return around(lambda pixels: model(pixels)[0])

    path, threads, options = f"{folder}/siglip.onnx", torch.get_num_threads(), onnxruntime.SessionOptions()
    torch.onnx.export(Pooled().eval(), (torch.zeros(BATCH, 3, 224, 224),), path, verbose=False)
    onnxruntime.disable_telemetry_events()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    return {
        "ONNX Runtime, float32": around(lambda pixels: session.run(None, {"pixels": pixels})[0]),
        "OpenVINO": compiled(),
        "OpenVINO, float32": compiled(INFERENCE_PRECISION_HINT="f32"),
    }


def main(folder: Path) -> None:
    paths = sorted(folder.rglob("*.jpg"))
    paths = paths[: len(paths) // BATCH * BATCH]  # The runtimes are compiled for whole batches.
    with tempfile.TemporaryDirectory() as work:
        contenders = {"plain loop": plain_loop(), **peers(work)}
        contenders["Lifelog"] = through(Extractor(device="cpu"))
        contenders["Lifelog, float32"] = through(Extractor(device="cpu", float32=True))
        features = {name: unit_rows(extract(paths)) for name, extract in contenders.items()}  # It also warms up.
        rates = {name: [] for name in contenders}
        for name, extract in [*contenders.items()] * ROUNDS:
            start = time.perf_counter()
            extract(paths)
            rates[name].append(len(paths) / (time.perf_counter() - start))
    for name, own in rates.items():
        rate, cosine = statistics.median(own), (features[name] * features["plain loop"]).sum(1).mean()
        ratio = rate / statistics.median(rates["plain loop"])
        print(f"{name}: {rate:.1f} photos a second, {ratio:.2f} times, mean cosine {cosine:.4f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
