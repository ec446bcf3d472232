"""Turns a short recording into words, on this computer."""

import io

import av
import numpy as np
import torch
import transformers

from feature_extraction._devices import choose_device
from feature_extraction._errors import InputError, Unavailable
from feature_extraction._hub import load_pretrained

WHISPER = "openai/whisper-base"
LONGEST_SECONDS = 30  # Whisper hears no more at once.
_RATE, _MOST_TOKENS = 16_000, 96
_SILENT_BELOW = 0.003  # Of the loudest tenth of a second, as a root mean square.
_NO_SPEECH_ABOVE = 0.5


class Transcriber:
    """Holds a Whisper model, which hears English."""

    def __init__(self, name: str = WHISPER, device: str | None = None) -> None:
        def load(source: str, options: dict[str, bool]) -> tuple:
            network = transformers.WhisperForConditionalGeneration.from_pretrained(source, **options)
            return network, transformers.WhisperProcessor.from_pretrained(source, **options)

        self._device = choose_device(device)
        try:
            network, self._processor = load_pretrained(name, load)
        except (OSError, ValueError) as error:
            raise Unavailable(
                f"The speech model {name} could not be loaded ({type(error).__name__}); connect to the internet once."
            ) from error
        self._network = network.eval().to(self._device)

    @torch.inference_mode()
    def transcribe(self, samples: np.ndarray) -> str:
        """Takes what `read_sound` gives. It gives "" where nobody speaks, for which Whisper would make words up."""
        tenths = samples[: len(samples) // (_RATE // 10) * (_RATE // 10)].reshape(-1, _RATE // 10)
        if np.sqrt((tenths**2).mean(1)).max(initial=0) < _SILENT_BELOW:
            return ""
        features = self._processor(samples, sampling_rate=_RATE, return_tensors="pt").input_features.to(self._device)
        heard, tokens = self._network.get_encoder()(features), self._network.generation_config
        start = torch.tensor([[tokens.decoder_start_token_id]], device=self._device)
        first = self._network(encoder_outputs=heard, decoder_input_ids=start).logits[0, 0].softmax(0)
        if first[tokens.no_timestamps_token_id - 1] > _NO_SPEECH_ABOVE:  # That token stands for no speech.
            return ""
        said = self._network.generate(encoder_outputs=heard, language="en", max_new_tokens=_MOST_TOKENS)
        return self._processor.batch_decode(said, skip_special_tokens=True)[0].strip()


def read_sound(recording: bytes) -> np.ndarray:
    """Gives the samples of a recording in any format that a browser makes, at Whisper's rate and in one channel."""
    resampler, chunks, count = av.AudioResampler("flt", "mono", _RATE), [np.zeros(0, np.float32)], 0
    try:
        # Only these: a playlist, for one, would have FFmpeg open whatever it names.
        with av.open(io.BytesIO(recording), "r", options={"format_whitelist": "matroska,webm,ogg,mov,mp4,wav"}) as file:
            for frame in file.decode(audio=0):
                for own in resampler.resample(frame):
                    chunks.append(own.to_ndarray()[0])
                    count += own.samples
                if count > (LONGEST_SECONDS + 1) * _RATE:
                    raise InputError(f"The recording is too long; keep it under {LONGEST_SECONDS} seconds.")
    except (av.FFmpegError, IndexError) as error:
        raise InputError("The recording could not be read as sound; please try again.") from error
    return np.concatenate(chunks)
