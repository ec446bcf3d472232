"""The shape of a model: named inputs, each with its own encoder and attention, feeding one decoder."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveFloat, PositiveInt

InputName = Literal["frames", "previous_frames", "previous_caption", "time_of_day"]


class Settings(BaseModel):
    """A misspelt key is an error, not a silent default."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class InputConfig(Settings):
    encoder_size: NonNegativeInt = 0  # The BLSTM's units in each direction; 0 leaves it out.
    attention_size: PositiveInt = 1


class SceneMixConfig(Settings):
    """Expresses each frame as a mix of the phrasebook's views before it is encoded."""

    views: NonNegativeInt = 0  # Filled in from the phrasebook.
    size: PositiveInt
    temperature: PositiveFloat


class ModelConfig(Settings):
    inputs: dict[InputName, InputConfig] = Field(min_length=1)  # The first one sets the decoder's initial state.
    embedding_size: PositiveInt
    decoder_size: PositiveInt
    dropout: float = Field(0.0, ge=0, lt=1)
    layer_norm: bool = True
    max_frames: PositiveInt = 26
    beam: PositiveInt = 10
    length_penalty: float = Field(0.0, ge=0)
    scene_mix: SceneMixConfig | None = None
