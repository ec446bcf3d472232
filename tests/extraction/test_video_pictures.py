from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image, ImageDraw
from staging import film, frame_number

from feature_extraction._video import Sampling, read_frames
from feature_extraction._video_seeking import open_seeker


def by_researchers(path):
    return next(read_frames(path, Sampling(1))).image


def by_the_diary(path):
    with open_seeker(path) as video:
        return video.picture(video.frame_at(video.seconds / 2), 1280)


both_ways = pytest.mark.parametrize("read", [by_researchers, by_the_diary])


def still(path, frame, options=None, **settings):
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", rate=25, options={"qp": "1"} | (options or {}))
        stream.width, stream.height, stream.pix_fmt = frame.width, frame.height, frame.format.name
        for name, value in settings.items():
            setattr(stream.codec_context, name, value)
        for frame.pts in range(3):
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


@pytest.mark.parametrize("codec", ["libx264", "mpeg2video"])
@pytest.mark.parametrize("frames", [3, 25])
def test_a_camcorders_short_file_is_read(tmp_path, codec, frames):
    path = tmp_path / "00001.mts"
    with av.open(str(path), "w", "mpegts") as container:
        stream = container.add_stream(codec, rate=25, options={"g": "50"})
        stream.width, stream.height = 64, 48
        for index in range(frames):
            noise = np.random.default_rng(index).integers(-3, 4, (48, 64, 3))
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.uint8(noise + 4 * index + 8), format="rgb24")))
        container.mux(stream.encode())
    assert frame_number(by_the_diary(path)) - 2 == pytest.approx(frames / 2, abs=1)
    assert [frame_number(own.image) - 2 for own in read_frames(path, Sampling(2))] == [0, frames - 1]


@both_ways
def test_a_circle_in_wide_pixels_is_round(tmp_path, read):
    image = Image.new("RGB", (128, 72))
    ImageDraw.Draw(image).ellipse((40, 12, 87, 59), "white")
    squashed = av.VideoFrame.from_image(image.resize((96, 72))).reformat(format="yuv420p")
    picture = read(still(tmp_path / "wide.mp4", squashed, sample_aspect_ratio=Fraction(4, 3)))
    assert picture.size == (128, 72)
    assert picture.convert("L").point(lambda grey: grey > 128).getbbox() == pytest.approx((40, 12, 88, 60), abs=1)


@both_ways
def test_interlaced_video_is_not_combed(tmp_path, read):
    lines = np.zeros((64, 64, 3), np.uint8)
    lines[::2] = 200
    frame = av.VideoFrame.from_ndarray(lines, format="rgb24").reformat(format="yuv420p")
    picture = read(still(tmp_path / "fields.mts", frame, {"flags": "+ildct"}))
    assert picture.size == (64, 64) and np.asarray(picture).std() < 3


def as_pq(nits):
    power = (nits / 10_000) ** (2610 / 16384)
    return ((107 + 2413 * power) / (128 + 2392 * power)) ** (2523 / 32)


def as_hlg(nits):
    scene = nits / 1000 / (nits @ [0.2627, 0.678, 0.0593] / 1000) ** (1 / 6)
    return np.where(scene < 1 / 12, np.sqrt(3 * scene), 0.178833 * np.log(np.abs(12 * scene - 0.284669)) + 0.559911)


def as_hdr_frame(signal):
    luma = signal @ [0.2627, 0.678, 0.0593]
    values = 64 + 876 * luma, 512 + 896 * (signal[2] - luma) / 1.8814, 512 + 896 * (signal[0] - luma) / 1.4746
    frame = av.VideoFrame(64, 64, "yuv420p10le")
    for plane, value in zip(frame.planes, values, strict=True):
        plane.update(np.full(plane.buffer_size // 2, round(value), "<u2").tobytes())
    return frame


@both_ways
@pytest.mark.parametrize(("transfer", "encode"), [(16, as_pq), (18, as_hlg)])
def test_hdr_gives_the_colours_that_were_filmed(tmp_path, read, transfer, encode):
    def seen(signal):
        path = still(tmp_path / "hdr.mp4", as_hdr_frame(signal), color_trc=transfer, color_primaries=9, colorspace=9)
        return read(path).getpixel((32, 32))

    to_bt2020 = np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.088, 0.8956]])  # BT.2087.
    for colour in (190, 140, 110), (70, 150, 80), (180, 70, 70), (30, 30, 30):
        assert seen(encode(203 * to_bt2020 @ (np.array(colour) / 255) ** 2.4)) == pytest.approx(colour, abs=9)
    paper, lamp = (seen(encode(np.full(3, nits)))[1] for nits in (203.0, 900.0))
    assert 225 < paper < lamp - 10


def test_video_recorded_as_a_stream_is_read_to_its_end(tmp_path):
    whole = film(tmp_path / "whole.mkv", np.arange(50), options={"g": "8", "qp": "4", "bf": "0"})
    with av.open(str(whole)) as source, av.open(str(tmp_path / "live.mkv"), "w", options={"live": "1"}) as live:
        stream = live.add_stream_from_template(source.streams.video[0])
        for packet in (packet for packet in source.demux() if packet.size):
            packet.stream = stream
            live.mux(packet)
    with open_seeker(tmp_path / "live.mkv") as video:
        assert (video.states_length, video.seconds) == (False, 49)
        assert [frame_number(video.picture(video.frame_at(at), 64)) for at in (30, 5, 49)] == [30, 5, 49]
