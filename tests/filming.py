"""Videos with scenes and sound, and recordings, for tests."""

import io
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from PIL import Image
from staging import SCENES

_COLOURS = {"cat": (200, 120, 40), "beach": (60, 150, 230), "bus": (40, 170, 70), "toilet": (235, 235, 235)}


def scene_picture(scene, size=(96, 64)):
    """Each scene has a colour of its own, and the corner that the painted models read."""
    noise = np.random.default_rng(len(scene)).integers(-30, 30, (4, 6, 1))
    image = Image.fromarray(np.uint8(np.clip(noise + _COLOURS[scene], 0, 255))).resize(size, Image.Resampling.NEAREST)
    image.paste((list(SCENES).index(scene) * 24,) * 3, (0, 0, 16, 16))
    return image


def scene_of(image):
    colour = np.asarray(image)[image.height // 2 :].mean((0, 1))
    return min(_COLOURS, key=lambda scene: np.abs(colour - _COLOURS[scene]).sum())


def film_scenes(path, scenes, start="2024-03-01T12:00:00Z", rate=5, key_seconds=10, has_sound=True, **tags):
    """Takes each scene with its seconds. In the second n, the sound is a tone of 300 + 10 n Hz."""
    pictures = [picture for scene, seconds in scenes for picture in [scene_picture(scene)] * round(seconds * rate)]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(path), "w") as container:
        container.metadata.update(creation_time=start, **tags)
        options = {"x264-params": f"keyint={key_seconds * rate}:scenecut=0", "qp": "10", "preset": "ultrafast"}
        video = container.add_stream("libx264", rate=rate, options=options)
        video.width, video.height, video.pix_fmt = 96, 64, "yuv420p"
        audio = container.add_stream("aac", rate=8000, layout="mono") if has_sound else None
        for index, picture in enumerate(pictures):
            frame = av.VideoFrame.from_image(picture)
            frame.pts, frame.time_base = index, Fraction(1, rate)
            container.mux(video.encode(frame))
            if audio and index % rate == 0:
                second = index // rate
                container.mux(audio.encode(_sound_frame(tone(300 + 10 * (second % 300), 1, 8000), 8000, second)))
        container.mux([*video.encode(), *(audio.encode() if audio else [])])
    return Path(path)


def tone(pitch, seconds=1, rate=16_000):
    return np.sin(2 * np.pi * pitch * np.arange(round(seconds * rate)) / rate) / 2


def recorded(samples, container="webm", codec="libopus"):
    """The samples, which are at 16 kHz, as a browser would send them."""
    file = io.BytesIO()
    with av.open(file, "w", container) as output:
        stream = output.add_stream(codec, rate=48_000)
        output.mux([*stream.encode(_sound_frame(samples, 16_000)), *stream.encode()])
    return file.getvalue()


def pitches_in(path):
    """Gives the pitch in the middle of each whole second of a file's sound."""
    with av.open(str(path)) as container:
        rate = container.streams.audio[0].rate
        samples = np.concatenate([frame.to_ndarray()[0] for frame in container.decode(audio=0)])
    middles = (samples[at + rate // 4 : at + rate * 3 // 4] for at in range(0, len(samples) - rate * 3 // 4, rate))
    return [round(int(np.abs(np.fft.rfft(own, rate)).argmax()), -1) for own in middles]


def scenes_in(path):
    with av.open(str(path)) as container:
        return [scene_of(frame.to_image()) for frame in container.decode(video=0)]


def _sound_frame(samples, rate, second=0):
    frame = av.AudioFrame.from_ndarray(np.float32(samples)[None], format="flt", layout="mono")
    frame.sample_rate, frame.pts = rate, second * rate
    return frame
