"""SigLIP's text tower, which puts sentences in the same space as its photo features."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import normalize

from feature_extraction._backbones import SIGLIP
from feature_extraction._weights import hub_file, load_exactly, read_weights

_LENGTH = 64  # The tower reads its last position, and was trained only on text padded to this length.


class TextEmbedder:
    def __init__(self, weights: Path | None = None) -> None:
        from transformers import SiglipTextConfig, SiglipTextModel, SiglipTokenizer
        from transformers.initialization import no_init_weights

        self._tokenizer = SiglipTokenizer(str(hub_file(SIGLIP, "spiece.model")))
        path = weights or hub_file(SIGLIP, "model.safetensors")
        with no_init_weights():
            model = SiglipTextModel(SiglipTextConfig(bos_token_id=None, eos_token_id=None))
        self._network = getattr(model, "text_model", model).eval()
        state = {key.removeprefix("text_model."): value for key, value in read_weights(path).items()}
        load_exactly(self._network, state, ("vision_model.", "logit_"), path)

    @torch.inference_mode()
    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors, one row for each text."""
        tokens = self._tokenizer(list(texts), padding="max_length", max_length=_LENGTH, truncation=True)["input_ids"]
        return normalize(self._network(torch.tensor(tokens)).pooler_output, dim=1).numpy()
