"""How long a whole night takes for 1080p video, and in how much memory. Usage: video_import.py PHOTOS [MINUTES...]

Two minutes are encoded as an action camera would, from a wearable camera's PHOTOS, with shake, grain and sound. Longer
videos repeat their packets. An hour needs about 7 GB in the temporary folder.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from PIL import Image

WIDTH, HEIGHT, RATE, BITS = 1920, 1080, 30, 15_000_000
SECONDS, SECONDS_A_SCENE, SOUND_RATE = 120, 20, 48_000


def encode_source(photos: list[Path], path: Path) -> None:
    random = np.random.default_rng(0)
    grain = random.integers(0, 6, (HEIGHT + 64, WIDTH + 64, 1), np.uint8)
    with av.open(str(path), "w") as container:
        video = container.add_stream("libx264", rate=RATE, options={"preset": "superfast", "g": str(RATE)})
        video.width, video.height, video.bit_rate = WIDTH, HEIGHT, BITS
        audio = container.add_stream("aac", rate=SOUND_RATE, layout="mono")
        for index in range(SECONDS * RATE):
            if index % (SECONDS_A_SCENE * RATE) == 0:
                photo = Image.open(photos[index * len(photos) // (SECONDS * RATE)]).convert("RGB")
                scene = np.asarray(photo.resize((WIDTH + 400, HEIGHT + 400))).clip(0, 249)
            left, top = (round(200 + 150 * np.sin(index / pace) + random.normal(0, 5)) for pace in (23, 5))
            across, down = random.integers(0, 64, 2)
            pixels = (
                scene[top : top + HEIGHT, left : left + WIDTH] + grain[down : down + HEIGHT, across : across + WIDTH]
            )
            frame = av.VideoFrame.from_ndarray(pixels, format="rgb24")
            frame.pts, frame.time_base = index, Fraction(1, RATE)
            noise = np.float32(random.normal(0, 0.05, (1, SOUND_RATE // RATE)))
            sound = av.AudioFrame.from_ndarray(noise, format="fltp", layout="mono")
            sound.sample_rate, sound.pts = SOUND_RATE, index * SOUND_RATE // RATE
            container.mux([*video.encode(frame), *audio.encode(sound)])
        container.mux([*video.encode(), *audio.encode()])


def repeat(source: Path, path: Path, times: int) -> None:
    with av.open(str(source)) as template, av.open(str(path), "w") as output:
        streams = [output.add_stream_from_template(stream) for stream in template.streams]
        for turn in range(times):
            with av.open(str(source)) as container:
                for packet in (own for own in container.demux() if own.size and own.pts >= 0):
                    shift = int(turn * SECONDS / packet.time_base)
                    packet.pts, packet.dts = packet.pts + shift, packet.dts + shift
                    packet.stream = streams[packet.stream.index]
                    output.mux(packet)


def night(video: Path, library: Path) -> str:
    command, started = [sys.executable, "-m", "lifelog"], time.perf_counter()
    run = subprocess.Popen(
        [*command, "diary", video, "--timezone", "UTC", "--library", library], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(run.pid, 0)
    seconds = time.perf_counter() - started
    assert status == 0
    export = [*command, "export", "--format", "json", "--include-private", "--library", library]
    frames = sum(
        len(event["photos"]) for day in json.loads(subprocess.check_output(export))["days"] for event in day["events"]
    )
    clips = [path.stat().st_size for path in library.glob("recordings/*")]
    return (
        f"{seconds:.0f} s ({usage.ru_utime + usage.ru_stime:.0f} s of processor), "
        f"{usage.ru_maxrss / 1e6:.2f} GB at most, "
        f"{frames} frames, {len(clips)} clips of {sum(clips) / 1e6:.1f} MB in all"
    )


def main(photos: Path, lengths: list[int]) -> None:
    with tempfile.TemporaryDirectory() as name:
        source, video = Path(name, "source.mp4"), Path(name, "VID_20240301_100000.mp4")
        encode_source(sorted(photos.rglob("*.jpg")), source)
        for minutes in lengths:
            repeat(source, video, minutes * 60 // SECONDS)
            print(
                f"{minutes} minutes, {video.stat().st_size / 1e9:.1f} GB:",
                night(video, Path(name, f"{minutes}")),
                flush=True,
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), [int(minutes) for minutes in sys.argv[2:]] or [10, 60])
