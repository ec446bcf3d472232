"""One or more backbones on a device, with their features joined."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.nn.functional import adaptive_avg_pool2d

from feature_extraction._backbones import Backbone, load_backbone
from feature_extraction._errors import InputError
from feature_extraction._kind import BackboneId, FeatureKind
from feature_extraction._weights import digest


def choose_device(name: str | None) -> torch.device:
    if name in (None, "auto"):
        name = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    try:
        device = torch.device(str(name))
        torch.zeros(1, device=device).cpu()
    except (RuntimeError, AssertionError, ImportError):
        raise InputError(
            f"This computer has no device {name!r}; use cpu, cuda or mps, or leave out --device."
        ) from None
    return device


def has_fast_bfloat16(device: torch.device) -> bool:
    """Elsewhere bfloat16 is emulated, and slower than float32."""
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


class Extractor:
    def __init__(
        self,
        names: Sequence[str] = ("siglip",),
        weights: Sequence[Path | None] = (),
        grid: int | None = None,
        device: str | None = None,
        float32: bool = False,
        whole: bool = False,
    ) -> None:
        if weights and len(weights) != len(names):
            raise InputError(
                f"There are {len(names)} backbones but {len(weights)} weights files; "
                "give --weights once for each, in order, with 'hub' for published weights."
            )
        self.device = choose_device(device)
        self._grid, self._whole = grid, whole and grid is not None
        self._backbones = [load_backbone(*pair) for pair in zip(names, weights or [None] * len(names), strict=True)]
        identities = []
        for name, backbone in zip(names, self._backbones, strict=True):
            identities.append(BackboneId(name=name, weights=digest(backbone.network)))
            reduced = backbone.tolerates_bfloat16 and not float32 and has_fast_bfloat16(self.device)
            backbone.network.eval().to(self.device, torch.bfloat16 if reduced else torch.float32)
        # Decoding a JPEG straight to the input size visibly moves the features; twice that does not.
        self.decode_side = 2 * max(backbone.input_side for backbone in self._backbones)
        size = self.embed([self.prepare(Image.new("RGB", (32, 32)))]).shape[-1]
        self.kind = FeatureKind(backbones=tuple(identities), grid=grid, size=size, whole=self._whole)

    def prepare(self, image: Image.Image) -> list[Tensor]:
        """Safe to call from several threads."""
        return [backbone.prepare(image) for backbone in self._backbones]

    def view(self, image: Image.Image) -> np.ndarray:
        """The image as the first backbone sees it, cropped or squashed, so that its regions line up with it."""
        pixels = self._backbones[0].prepare(image).permute(1, 2, 0).numpy()
        return (pixels - pixels.min()) / max(np.ptp(pixels), 1e-6)

    @torch.inference_mode()
    def embed(self, prepared: Sequence[list[Tensor]]) -> np.ndarray:
        """(images, size), or (images, regions, size) for a grid."""
        inputs = zip(self._backbones, zip(*prepared, strict=True), strict=True)
        return torch.cat([self._run(backbone, torch.stack(pixels)) for backbone, pixels in inputs], dim=-1).numpy()

    def _run(self, backbone: Backbone, pixels: Tensor) -> Tensor:
        pixels = pixels.to(self.device, next(backbone.network.parameters()).dtype)
        if self._grid is None:
            return backbone.pooled(pixels).float().cpu()
        regions, pooled = (part.float().cpu() for part in backbone.regions(pixels))
        if self._grid > min(regions.shape[2:]):
            raise InputError(f"A backbone has only {min(regions.shape[2:])} regions a side; ask for a smaller --grid.")
        regions = adaptive_avg_pool2d(regions, self._grid).flatten(2).transpose(1, 2)
        return torch.cat([regions, pooled.unsqueeze(1)], dim=1) if self._whole else regions
