"""Writes frames as H.264 that a browser plays, with their times and the source's sound."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Self

import av
import cv2
from av.audio.stream import AudioStream
from av.packet import Packet
from av.video.frame import VideoFrame
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from av.video.stream import VideoStream

from sudokulens.video.frames import Frame, StreamSettings

_LARGE = 1_500_000  # in pixels. From there, only the fastest preset keeps up on two cores.
_SOUND_FOR_BROWSERS = ("aac", "mp3")
_BT709 = 1
_FINEST_TICK = Fraction(1, 90_000)


class Recording:
    """A video file being written. Nothing is written before the first frame.

    `container` is FFmpeg's name for the format, such as "mp4". `sound` is the source's sound track.
    """

    def __init__(
        self, path: Path, container: str, settings: StreamSettings, sound: AudioStream | None = None
    ) -> None:
        index_first = {} if container == "matroska" else {"movflags": "+faststart"}
        self._file = av.open(f"file:{path}", "w", container, container_options=index_first)
        self._settings, self._source_sound = settings, sound
        self._tick = max(settings.tick, _FINEST_TICK)
        self._converter, self._last_stamp = VideoReformatter(), -1
        self._video: VideoStream | None = None
        self._sound: AudioStream | None = None
        self._early_sound: list[Packet[AudioStream]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._file:
            if self._video:
                self._mux_video(self._video.encode())
            if self._sound and not self._copies_sound:
                self._file.mux(self._sound.encode())

    def add(self, frame: Frame) -> None:
        pixels = frame.pixels
        height, width = pixels.shape[:2]
        if width % 2 or height % 2:  # Browsers play only 4:2:0, whose sides are even.
            pixels = cv2.copyMakeBorder(pixels, 0, height % 2, 0, width % 2, cv2.BORDER_REPLICATE)
        video = self._video or self._begin(*pixels.shape[1::-1])
        converted = self._converter.reformat(
            VideoFrame.from_numpy_buffer(pixels, "rgb24"),
            video.width,
            video.height,
            "yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
        )
        self._last_stamp = max(round(frame.time / self._tick), self._last_stamp + 1)
        converted.pts, converted.time_base = self._last_stamp, self._tick
        self._mux_video(video.encode(converted))

    def add_sound(self, packet: Packet[AudioStream]) -> None:
        if not self._sound:
            self._early_sound.append(packet)
            return
        if packet.pts is None or packet.dts is None:
            return
        shift = round(self._settings.start / packet.time_base)
        packet.pts, packet.dts = packet.pts - shift, packet.dts - shift
        with suppress(av.InvalidDataError, av.ArgumentError):  # A broken packet is a silence.
            if self._copies_sound:
                packet.stream = self._sound
                self._file.mux(packet)
            else:
                for piece in packet.decode():
                    self._file.mux(self._sound.encode(piece))

    @property
    def _copies_sound(self) -> bool:
        source = self._source_sound
        return source is not None and source.codec.canonical_name in _SOUND_FOR_BROWSERS

    def _begin(self, width: int, height: int) -> VideoStream:
        encoding = {"preset": "ultrafast" if width * height > _LARGE else "superfast", "crf": "22"}
        self._video = video = self._file.add_stream("libx264", self._settings.rate, encoding)
        video.width, video.height, video.pix_fmt = width, height, "yuv420p"
        codec = video.codec_context
        codec.time_base, codec.thread_type = self._tick, "AUTO"
        codec.sample_aspect_ratio = self._settings.pixel_aspect
        codec.max_b_frames = 0  # With them, an MP4 of varying rate states a wrong length.
        codec.colorspace, codec.color_range = _BT709, ColorRange.MPEG
        codec.color_primaries, codec.color_trc = self._settings.colours
        if source := self._source_sound:
            if self._copies_sound:
                self._sound = self._file.add_stream_from_template(source, opaque=True)
            else:
                self._sound = self._file.add_stream("aac", 48_000, layout="stereo")
            for packet in self._early_sound:
                self.add_sound(packet)
            self._early_sound.clear()
        return video

    def _mux_video(self, packets: list[Packet[VideoStream]]) -> None:
        for packet in packets:  # Without a duration, a player drops the last frame.
            packet.duration = max(1, round(1 / self._settings.rate / packet.time_base))
            self._file.mux(packet)
