"""A trained model with all that it needs to caption events."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from feature_extraction._kind import FeatureKind
from lifelog.decoding._decoder import spell
from lifelog.decoding._search import SearchSettings, beam_search
from lifelog.models._inputs import EventInput, batch_inputs
from lifelog.models._network import AttentionNetwork
from lifelog.models._stepwise import StepwiseDecoder
from lifelog.text._subwords import Subwords

# Models are trained to write this for an event that shows nothing. It also stands in for any unsure caption.
UNCLEAR_CAPTION = "The photos don't show much here."


@dataclass(frozen=True)
class Draft:
    text: str
    confidence: float  # The probability that the model gives to the whole caption.


@dataclass
class Captioner:
    network: AttentionNetwork
    vocabulary: Subwords
    feature_kind: FeatureKind
    unclear_below: float = 0.0

    def decoder(self, events: Sequence[EventInput]) -> StepwiseDecoder:
        inputs = batch_inputs(events, self.network.config, self.vocabulary)
        return StepwiseDecoder(self.network.eval(), self.vocabulary, inputs)

    def draft(self, events: Sequence[EventInput]) -> list[Draft]:
        config = self.network.config
        settings = SearchSettings(beam=config.beam, length_penalty=config.length_penalty)
        found = beam_search(self.decoder(events), settings)
        return [Draft(spell(self.vocabulary, best.tokens), math.exp(best.log_prob)) for best, *_ in found]

    def is_unclear(self, draft: Draft) -> bool:
        return draft.text == UNCLEAR_CAPTION or draft.confidence < self.unclear_below
