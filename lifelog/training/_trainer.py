"""Trains a network with Lightning."""

import logging
import warnings
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

import lightning
import torch
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor

from feature_extraction._reporting import Reporter
from lifelog.models._config import Settings
from lifelog.models._inputs import Padded
from lifelog.models._network import AttentionNetwork


class Batch(NamedTuple):
    inputs: dict[str, Padded]
    captions: Padded
    taught: Tensor | None = None  # Which of the captions' tokens count. By default, all.


class TrainingConfig(Settings):
    vocabulary_size: PositiveInt
    steps: PositiveInt
    batch_size: PositiveInt
    learning_rate: PositiveFloat
    schedule: Literal["constant", "one_cycle"] = "constant"
    clip_norm: PositiveFloat = 10.0
    weight_decay: NonNegativeFloat = 0.0
    weight_noise: NonNegativeFloat = 0.0  # The deviation of Gaussian noise on non-recurrent weights.
    seed: int = 1


class _Module(lightning.LightningModule):
    def __init__(self, network: AttentionNetwork, config: TrainingConfig, on_loss: Callable[[float], None]) -> None:
        super().__init__()
        self.network, self._config, self._on_loss = network, config, on_loss
        self._without_noise: list[tuple[Tensor, Tensor]] = []

    def training_step(self, batch: Batch) -> Tensor:
        if self._config.weight_noise:
            self._add_noise()
        losses = self.network.token_losses(batch.inputs, batch.captions)
        loss = (losses if batch.taught is None else losses * batch.taught).sum() / batch.captions.lengths.sum()
        self._on_loss(loss.item())
        return loss

    def _add_noise(self) -> None:
        for name, weight in self.network.named_parameters():
            if weight.requires_grad and weight.ndim == 2 and "weight_hh" not in name:
                self._without_noise.append((weight.data, weight.data.clone()))
                weight.data.add_(torch.randn_like(weight), alpha=self._config.weight_noise)

    def on_after_backward(self) -> None:
        for weight, clean in self._without_noise:
            weight.copy_(clean)
        self._without_noise.clear()

    def configure_optimizers(self) -> Any:
        config = self._config
        trained = [weight for weight in self.network.parameters() if weight.requires_grad]
        optimizer = torch.optim.AdamW(trained, config.learning_rate, weight_decay=config.weight_decay)
        if config.schedule == "constant":
            return optimizer
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, config.learning_rate, config.steps, pct_start=0.1)
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": schedule, "interval": "step"}}


def train(
    network: AttentionNetwork, batches: Iterable[Batch], config: TrainingConfig, reporter: Reporter, device: str = "cpu"
) -> None:
    """Takes `config.steps` batches, and leaves the network on the CPU."""
    logging.getLogger("lightning.pytorch").setLevel(logging.ERROR)
    trainer = lightning.Trainer(
        accelerator=device,
        devices=1,
        max_steps=config.steps,
        gradient_clip_val=config.clip_norm,
        logger=False,
        enable_checkpointing=False,
        enable_progress_bar=False,
        enable_model_summary=False,
    )
    recent: list[float] = []
    with reporter.progress("Training", config.steps) as advance, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="lightning")

        def on_loss(loss: float) -> None:
            advance()
            recent.append(loss)
            if len(recent) == max(config.steps // 10, 1):
                reporter.note(f"Step {trainer.global_step + 1:,}: loss {sum(recent) / len(recent):.3f} a token.")
                recent.clear()

        trainer.fit(_Module(network.train(), config, on_loss), batches)
    network.cpu().eval()
