"""A few gradient steps on one confirmed caption (thesis 5.2), with replay."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import torch
from torch.nn.functional import one_hot

from lifelog.models._captioner import Captioner
from lifelog.models._inputs import EventInput, batch_inputs, pad_captions

Captioned = tuple[EventInput, str]

_STEPS = 3
_LEARNING_RATE = 0.1
_CLIP_NORM = 1.0
_REPLAY_WEIGHT = 0.5  # Of each replayed caption, against the new one.


def updated(
    model: Captioner, original: Captioner, new: Captioned, earlier: Sequence[Captioned], others: Sequence[Captioned]
) -> Captioner:
    """A copy of `model` that has learnt the `new` caption.

    It is held to `earlier` confirmed captions, and to whatever the `original` model thought of `others`.
    """
    network = copy.deepcopy(model.network).eval()
    events, texts = zip(new, *earlier, *others, strict=True)
    inputs, captions = batch_inputs(events, network.config, model.vocabulary), pad_captions(texts, model.vocabulary)
    confirmed = 1 + len(earlier)
    targets = one_hot(captions.values, len(model.vocabulary)).float()
    if others:
        with torch.no_grad():
            targets[confirmed:] = original.network(inputs, captions.values)[confirmed:].softmax(2)
    weights = torch.full((len(texts), 1), _REPLAY_WEIGHT)
    weights[0] = 1
    targets *= (weights * (torch.arange(targets.shape[1]) < captions.lengths.unsqueeze(1))).unsqueeze(2)
    parameters = list(network.parameters())
    for _ in range(_STEPS):
        loss = -(targets * network(inputs, captions.values).log_softmax(2)).sum()
        gradients = torch.autograd.grad(loss, parameters)
        scale = min(1.0, _CLIP_NORM / (float(torch.nn.utils.get_total_norm(gradients)) + 1e-9))
        for parameter, gradient in zip(parameters, gradients, strict=True):
            parameter.data.sub_(gradient, alpha=_LEARNING_RATE * scale)
    return replace(model, network=network)
