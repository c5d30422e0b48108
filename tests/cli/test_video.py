"""The command `video`."""

import json
import signal
import subprocess
import sys
import wave
from contextlib import suppress
from pathlib import Path

import av
import numpy as np
import pytest

from sudokulens.tutor.lessons import example_position
from tests.boards import EXAMPLE, PUZZLE, SOLUTION, played, printed
from tests.commands import records, run
from tests.films import blue_pixels, decoded, frames, write_clip


@pytest.fixture(scope="module")
def pictures():
    return frames(10)


def test_a_clip_is_answered_and_plays_in_a_browser(tmp_path, pictures):
    source, output = write_clip(tmp_path / "in.mp4", pictures, container="avi"), tmp_path / "o.mp4"
    result = run("video", source, "-o", output)
    assert (result.exit_code, result.stdout.count("solved")) == (0, 1)
    assert "10 frames" in result.stderr
    with av.open(str(output)) as file:
        codec = file.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt) == ("h264", "yuv420p")
    assert output.read_bytes().index(b"moov") < output.read_bytes().index(b"mdat")
    times, shown = decoded(output)
    assert times == list(range(0, 400, 40))
    assert min(map(blue_pixels, shown)) > 500


def test_json_has_a_line_a_frame_with_that_frames_corners(tmp_path, pictures):
    lines = records(run("video", write_clip(tmp_path / "in.mkv", pictures), "--json"))
    assert [(line["frame"], line["time"]) for line in lines] == [(n, n / 25) for n in range(10)]
    third, last = lines[3]["grids"][0], lines[-1]["grids"][0]
    assert (last["givens"], last["solution"], last["status"]) == (PUZZLE, SOLUTION, "solved")
    assert third["corners"] != last["corners"]


@pytest.mark.parametrize("suffix", [".mp4", ".mkv"])
def test_a_varying_rate_is_kept(tmp_path, pictures, suffix):
    times = [0, 10, 50, 51, 400, 433, 900, 1000, 1017, 1034]
    source = write_clip(tmp_path / "in.mkv", pictures, times)
    assert run("video", source, "-o", tmp_path / f"out{suffix}").exit_code == 0
    assert decoded(tmp_path / f"out{suffix}")[0] == times


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("a.mp4", "aac"),
        ("a.avi", "pcm_s16le"),
        ("a.avi", "mp3"),
        ("a.mkv", "libopus"),
        ("a.ts", "aac"),
    ],
)
def test_the_sound_is_kept(tmp_path, pictures, name, codec):
    source = write_clip(tmp_path / name, pictures * 2, sound=codec)
    assert run("video", source, "-o", tmp_path / "out.mp4").exit_code == 0
    with av.open(str(tmp_path / "out.mp4")) as file:
        assert file.streams.audio[0].codec.canonical_name in ("aac", "mp3")
        pieces = list(file.decode(audio=0))
    samples = np.concatenate([piece.to_ndarray()[0] for piece in pieces])
    assert (pieces[0].time, len(samples) / 48_000) == pytest.approx((0, 0.8), abs=0.07)
    assert samples.std() > 0.1
    assert decoded(tmp_path / "out.mp4")[0][0] < 50


@pytest.mark.parametrize("turn", [90, 180, -90])
def test_a_phones_turned_clip_comes_out_upright(tmp_path, pictures, turn):
    stored = [np.rot90(pixels, -turn // 90) for pixels in pictures[:2]]  # too few for an answer
    run("video", write_clip(tmp_path / "in.mov", stored, turn=turn), "-o", tmp_path / "out.mp4")
    assert np.abs(decoded(tmp_path / "out.mp4")[1][1] - pictures[1].astype(int))[:300].mean() < 6


def test_an_odd_size_gains_a_pixel_and_keeps_its_colours(tmp_path):
    source = write_clip(tmp_path / "in.mkv", [np.full((201, 301, 3), (200, 90, 40), np.uint8)] * 3)
    result = run("video", source, "-o", tmp_path / "out.mp4")
    assert (result.exit_code, "No Sudoku" in result.stderr) == (1, True)
    shown = decoded(tmp_path / "out.mp4")[1]
    assert (len(shown), shown[0].shape) == (3, (202, 302, 3))
    assert shown[0][20, 20].tolist() == pytest.approx((200, 90, 40), abs=5)


def test_pixels_that_are_not_square_stay_so(tmp_path):
    (tmp_path / "in.y4m").write_bytes(b"YUV4MPEG2 W32 H32 F25:1 A4:3\nFRAME\n" + bytes(1536))
    run("video", tmp_path / "in.y4m", "-o", tmp_path / "out.mp4")
    with av.open(str(tmp_path / "out.mp4")) as file:
        assert file.streams.video[0].display_aspect_ratio == pytest.approx(4 / 3)


def test_a_hint_of_several_parts_goes_on_by_itself(tmp_path):
    still = np.asarray(printed(example_position("XY-Chain")[1].board()))
    source = write_clip(tmp_path / "in.mkv", [still] * 7, [0, 40, 80, 120, 160, 30_000, 30_040])
    *_, first, same, second = records(run("video", source, "--mode=hint", "--level=3", "--json"))
    assert first["message"] == same["message"] != second["message"]


def test_check_names_a_mistake_and_exits_1(tmp_path):
    game = played({"r1c2": "8", "r1c3": "9", "r9c1": "6", "r5c5": "3", "r4c1": "4", "r7c1": "9"})
    source = write_clip(tmp_path / "in.mp4", frames(6, (520, 520), game))
    result = run("video", source, "--mode", "check")
    assert (result.exit_code, "r1c2" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    ("name", "options"), [("a.avi", None), ("a.mkv", None), ("a.mp4", {"movflags": "faststart"})]
)
def test_a_truncated_clip_keeps_its_first_frames(tmp_path, pictures, name, options):
    source = write_clip(tmp_path / name, pictures * 5, options=options)
    source.write_bytes(source.read_bytes()[: source.stat().st_size // 2])
    result = run("video", source, "-o", tmp_path / "out.mp4", "--json")
    *lines, last = records(result)
    assert (result.exit_code, "cut short" in last["error"]) == (2, True)
    assert len(decoded(tmp_path / "out.mp4")[0]) == len(lines) > 10


def sound_alone(path):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "can't be opened"),
        (lambda path: path.write_bytes(b""), "no video"),
        (lambda path: path.write_text("ffconcat version 1.0\nfile other.mp4\n"), "no video"),
        (lambda path: path.write_bytes(EXAMPLE.read_bytes()), "use solve"),
        (sound_alone, "holds no video"),
        (lambda path: path.write_text("YUV4MPEG2 W9000 H9000 F25:1\nFRAME\n"), "larger than 8K"),
    ],
)
def test_what_is_no_clip_leaves_the_output_alone(tmp_path, pictures, make, cause):
    write_clip(tmp_path / "other.mp4", pictures)
    make(tmp_path / "in.mp4")
    (tmp_path / "out.mp4").write_text("earlier")
    result = run("video", tmp_path / "in.mp4", "-o", tmp_path / "out.mp4")
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
    assert (tmp_path / "out.mp4").read_text() == "earlier"


@pytest.mark.parametrize(
    ("output", "cause"),
    [("in.mp4", "never overwritten"), ("a.gif", ".mp4"), ("in.mp4/a.mp4", "can't be written")],
)
def test_a_bad_output(tmp_path, pictures, output, cause):
    result = run("video", write_clip(tmp_path / "in.mp4", pictures), "-o", tmp_path / output)
    assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("presses", [1, 1000])
def test_ctrl_c_leaves_a_file_that_plays(tmp_path, pictures, presses):
    source, output = write_clip(tmp_path / "in.mp4", pictures * 40), tmp_path / "out.mp4"
    command = [sys.executable, "-m", "sudokulens", "video", source, "-o", output, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        lines = [process.stdout.readline() for _ in range(5)]
        for _ in range(presses):
            process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.002)
        lines += process.stdout.readlines()
        messages = process.stderr.read()
    assert process.returncode == 130 or (presses > 1 and process.returncode == -signal.SIGINT)
    assert (b"Wrote" in messages, b"Traceback" in messages) == (True, False)
    assert sorted(tmp_path.iterdir()) == [source, output]
    assert len(decoded(output)[0]) == json.loads(lines[-1])["frame"] + 1 < 400


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_standard_output_keeps_the_frames_so_far(tmp_path, pictures):
    source, output = write_clip(tmp_path / "in.mp4", pictures), tmp_path / "out.mp4"
    command = [sys.executable, "-m", "sudokulens", "video", source, "-o", output, "--json"]
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, len(decoded(output)[0])) == (2, 1)
    assert done.stderr.endswith("The output can't be written: No space left on device.\n")


@pytest.mark.parametrize(("curve", "paper_white"), [(18, 0.75), (16, 0.58)], ids=["HLG", "PQ"])
def test_a_high_dynamic_range_becomes_the_standard_one(tmp_path, curve, paper_white):
    """ITU-R BT.2408 gives each curve's level for white paper."""
    source, output, bt2020, bt709 = tmp_path / "in.mp4", tmp_path / "out.mp4", 9, 1
    with av.open(str(source), "w") as file:
        video = file.add_stream("libx264", 25, width=320, height=240, pix_fmt="yuv420p10le")
        video.codec_context.color_primaries, video.codec_context.color_trc = bt2020, curve
        paper = np.full((240, 320, 3), round(255 * paper_white), np.uint8)
        file.mux(video.encode(av.VideoFrame.from_ndarray(paper, "rgb24")) + video.encode())
    run("video", source, "-o", output)
    with av.open(str(output)) as file:
        [frame] = file.decode(video=0)
    assert (frame.color_primaries, frame.color_trc) == (bt709, bt709)
    assert frame.to_ndarray(format="rgb24").min() > 225


def test_colours_that_cannot_be_converted_are_an_error(tmp_path):
    source, ictcp = tmp_path / "in.mp4", 14
    with av.open(str(source), "w") as file:
        video = file.add_stream("libx264", 25, width=64, height=64, pix_fmt="yuv420p")
        video.codec_context.colorspace = ictcp
        file.mux(video.encode(av.VideoFrame(64, 64, "yuv420p")) + video.encode())
    result = run("video", source)
    assert (result.exit_code, "can't be converted" in result.stderr) == (2, True)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    result = run("video", "in.mp4")
    assert (result.exit_code, "sudokulens[video]" in result.stderr) == (2, True)
