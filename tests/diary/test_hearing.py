import re

import numpy as np
import pytest
from filming import recorded
from rapidfuzz.distance import Levenshtein

from feature_extraction._speech import read_sound
from lifelog import Diary, InputError
from lifelog.language._language import english


@pytest.mark.parametrize(("container", "codec"), [("webm", "libopus"), ("ogg", "libopus"), ("mp4", "aac")])
def test_each_browsers_recording_keeps_its_length_and_pitch(container, codec):
    samples = read_sound(recorded(np.sin(2 * np.pi * 440 * np.arange(16_000) / 16_000) / 2, container, codec))
    assert len(samples) == pytest.approx(16_000, rel=0.05)
    assert np.abs(np.fft.rfft(samples, 16_000)).argmax() == 440


@pytest.mark.parametrize("recording", [b"", b"not sound", b"#EXTM3U\n#EXTINF:1,\nother.wav\n"])
def test_what_is_not_a_recording_is_refused(recording):
    with pytest.raises(InputError, match="could not be read as sound"):
        read_sound(recording)


def test_a_long_recording_is_refused():
    with pytest.raises(InputError, match="under 30 seconds"):
        read_sound(recorded(np.zeros(16_000 * 33), "wav", "pcm_s16le"))


def test_real_speech_is_heard_and_noise_is_not(real_data):
    diary, folder = Diary("unused"), real_data / "speech"
    said, name = re.findall(r"<s> (.*) </s> \((.*)\)", (folder / "librivox-transcription.txt").read_text())[-1]
    heard = diary._hear(recorded(read_sound((folder / f"{name}.wav").read_bytes())), english())
    assert Levenshtein.distance(re.findall(r"\w+", heard.lower()), said.split()) <= 1
    assert diary._hear(recorded(np.zeros(32_000)), english()) == ""
    assert diary._hear(recorded(np.random.default_rng(0).normal(0, 0.02, 32_000)), english()) == ""
