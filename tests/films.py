"""Short clips of plain pictures."""

from fractions import Fraction

import av
import numpy as np

from sudokulens.vision.locate.mesh import Mesh
from tests.boards import CELL, MARGIN, printed
from training.synthetic.film import Sheet, film, hand_held


def sheet(image=None):
    span = MARGIN + CELL * np.arange(10.0)
    pixels = np.asarray((image or printed()).convert("RGB")) * 0.9
    return Sheet(pixels.astype(np.uint8), Mesh.square(span))


def frames(count=8, size=(400, 360), image=None):
    return [shot.pixels for shot in film([sheet(image)], hand_held, count, size)]


def write_clip(
    path, pictures, times=None, container=None, codec="mpeg4", sound=None, turn=0, options=None
):
    """`times` are in milliseconds, and `sound` names a codec for a tone as long as the clip."""
    with av.open(str(path), "w", container, options) as file:
        video = file.add_stream(codec, 25)
        video.height, video.width = pictures[0].shape[:2]
        video.bit_rate = 3_000_000
        if times:
            video.codec_context.time_base = Fraction(1, 1000)
        if turn:
            video.set_display_rotation(turn)
        audio = sound and file.add_stream(sound, 48_000, layout="mono")
        for number, pixels in enumerate(pictures):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), "rgb24")
            frame.pts, frame.time_base = times[number] if times else 40 * number, Fraction(1, 1000)
            file.mux(video.encode(frame))
            if audio:
                wave = 9000 * np.sin((np.arange(1920) + 1920 * number) / 20)
                tone = av.AudioFrame.from_ndarray(wave.astype(np.int16)[None], "s16", "mono")
                tone.sample_rate, tone.pts = 48_000, 1920 * number
                file.mux(audio.encode(tone))
        for stream in file.streams:
            file.mux(stream.encode())
    return path


def decoded(path):
    """Each frame's time in milliseconds, and its pixels."""
    with av.open(str(path)) as file:
        shown = [(round(f.time * 1000), f.to_ndarray(format="rgb24")) for f in file.decode(video=0)]
    return [time for time, _ in shown], [pixels for _, pixels in shown]


def blue_pixels(pixels):
    return int(np.count_nonzero(pixels[..., 2].astype(int) - pixels[..., 0] > 70))
