"""Reads a clip's frames upright, with their times and the sound between them."""

from __future__ import annotations

import io
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import Any, Self

import av
import cv2
from av.audio.stream import AudioStream
from av.container import InputContainer
from av.packet import Packet
from av.video.frame import VideoFrame
from av.video.reformatter import VideoReformatter

from sudokulens.puzzle.errors import InputError
from sudokulens.video.frames import USUAL_RATE, Frame, StreamSettings
from sudokulens.vision.arrays import Pixels

MOST_PIXELS = 8192 * 4320
# FFmpeg also opens playlists, which name other files and hosts, and shows any text as a video.
_CONTAINERS = (
    "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,gif,h264,hevc,ivf,mxf,dv,yuv4mpegpipe,"
    "wav,mp3,flac,aac"
)
_SLACK = 0.5  # in seconds, between a clip's end and the end that it states
_HIGH_DYNAMIC_RANGE = (16, 18)  # FFmpeg's numbers for the transfer curves PQ and HLG.
_BT709 = 1
_TURNS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}


class Clip:
    """An open video. Iterating over it yields each frame and each packet of sound.

    If the clip is damaged or cut short, InputError is raised after all that could be decoded.
    `seconds` is its stated length, if it states one, and `sound` its first sound track.
    """

    def __init__(self, source: str | bytes) -> None:
        self._container, self._converter = _opened(source), VideoReformatter()
        try:
            self._begin()
        except BaseException:
            self._container.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._container.close()

    def __iter__(self) -> Iterator[Frame | Packet[AudioStream]]:
        tick, step, time = self.settings.tick, 1 / self.settings.rate, None
        for item in self._items:
            if not isinstance(item, VideoFrame):
                yield item
                continue
            stated = None if item.pts is None else item.pts * tick - self.settings.start
            is_in_order = stated is not None and (time is None or stated > time)
            time = stated if is_in_order else Fraction(0) if time is None else time + step
            assert time is not None
            yield Frame(self._upright(item), time)
        if self.seconds and self._reached < self.seconds - _SLACK:
            raise InputError(
                f"The clip is cut short: it ends after {self._reached:.1f} of its "
                f"{self.seconds:.1f} seconds."
            )
        if self._is_damaged:
            raise InputError("The clip is damaged or cut short: some of it can't be decoded.")

    def _begin(self) -> None:
        """Choose the streams, and decode the first frame, which decides `settings`."""
        streams, cover = self._container.streams, av.stream.Disposition.attached_pic
        moving = [each for each in streams.video if not each.disposition & cover]
        if not moving:
            raise InputError("The file holds no video.")
        self._video = video = moving[0]
        if video.codec_context is None:
            raise InputError("The clip's video is in a codec that can't be decoded.")
        if video.width * video.height > MOST_PIXELS:
            raise InputError(f"The frames, of {video.width} x {video.height}, are larger than 8K.")
        video.thread_type = "AUTO"
        self.sound = next((each for each in streams.audio if each.codec_context), None)
        self._reached, self._is_damaged = 0.0, False
        self.seconds = self._stated_seconds()
        items, early = self._decoded(), []
        for first in items:
            early.append(first)
            if isinstance(first, VideoFrame):
                break
        else:
            raise InputError("The clip holds no frame that can be decoded.")
        self._items = chain(early, items)
        self._size = first.width, first.height
        tick = video.time_base or StreamSettings().tick
        # Eight bits can't hold a high dynamic range, so such frames are mapped to the standard one.
        self._target_colours = _BT709 if first.color_trc in _HIGH_DYNAMIC_RANGE else None
        colours = (
            self._target_colours or first.color_primaries,
            self._target_colours or first.color_trc,
        )
        rate = video.guessed_rate or USUAL_RATE
        aspect = video.sample_aspect_ratio or Fraction(1)
        aspect = 1 / aspect if round(first.rotation / 90) % 2 else aspect
        self.settings = StreamSettings(rate, tick, (first.pts or 0) * tick, colours, aspect)

    def _stated_seconds(self) -> float | None:
        container, video = self._container, self._video
        if container.format.name == "avi" and video.time_base:  # FFmpeg shortens a cut one's.
            return float(video.frames * video.time_base)
        return container.duration / av.time_base if container.duration else None

    def _decoded(self) -> Iterator[VideoFrame | Packet[Any]]:
        start = (self._container.start_time or 0) / av.time_base
        try:
            for packet in self._container.demux():
                if (stamp := packet.dts if packet.pts is None else packet.pts) is not None:
                    end = float((stamp + (packet.duration or 0)) * packet.time_base)
                    self._reached = max(self._reached, end - start)
                if packet.stream is self._video:
                    yield from self._frames_in(packet)
                elif packet.stream is self.sound and packet.size:
                    yield packet
        except av.FFmpegError:
            self._is_damaged = True
            yield from self._frames_in(None)

    def _frames_in(self, packet: Packet[Any] | None) -> list[VideoFrame]:
        try:
            return self._video.decode(packet)
        except av.FFmpegError:  # The next key frame may be whole.
            self._is_damaged = True
            return []

    def _upright(self, frame: VideoFrame) -> Pixels:
        """Return (height, width, 3) RGB pixels, rotated as the clip says.

        They are scaled to the first frame's size, since a browser's recording can change size.
        """
        colours = self._target_colours
        try:
            pixels = self._converter.reformat(
                frame, *self._size, "rgb24", dst_color_trc=colours, dst_color_primaries=colours
            ).to_ndarray()
        except av.FFmpegError as error:
            raise InputError("The clip's colours are of a kind that can't be converted.") from error
        turn = _TURNS.get(round(frame.rotation / 90) % 4)
        return pixels if turn is None else cv2.rotate(pixels, turn)


def _opened(source: str | bytes) -> InputContainer:
    """Return the container of a path, of a file's content, or for "-" of standard input."""
    address: str | io.BytesIO
    if isinstance(source, bytes):
        address = io.BytesIO(source)
    else:
        address = "pipe:0" if source == "-" else f"file:{Path(source)}"
    options = {"format_whitelist": _CONTAINERS, "protocol_whitelist": "file,pipe"}
    try:
        return av.open(address, "r", container_options=options, metadata_errors="replace")
    except OSError as error:
        raise InputError(f"The file can't be opened: {error.strerror}.") from error
    except (av.FFmpegError, ValueError) as error:
        raise InputError(
            "The file is no video, or is cut off before its index. For a picture, use solve."
        ) from error
