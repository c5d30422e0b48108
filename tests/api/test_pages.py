"""Any input is known by its content, and reads the same however it is handed in."""

import io
import subprocess
import sys

import numpy as np
import pytest

import sudokulens
from sudokulens import InputError
from sudokulens.api.pages import pages
from sudokulens.vision.network import OnnxNetwork
from tests.boards import EXAMPLE, PUZZLE, SECOND, SOLUTION, played, printed
from tests.commands import records, run
from tests.films import frames, write_clip


def encoded(kind, **options):
    file = io.BytesIO()
    printed().save(file, kind, **options)
    return file.getvalue()


CONTENTS = {
    "text": PUZZLE.encode(),
    "picture": encoded("PNG"),
    "pdf": b"Sent by a mail gateway\r\n" + encoded("PDF"),
    "tiff": encoded("TIFF", save_all=True, append_images=[printed()]),
}


@pytest.mark.parametrize("kind", CONTENTS)
def test_a_path_bytes_and_an_open_file_read_alike(kind, tmp_path):
    (path := tmp_path / "nameless").write_bytes(CONTENTS[kind])
    assert pages(path).kind == kind
    expected = sudokulens.read(path)
    assert expected[0].solution == SOLUTION
    with path.open("rb") as file:
        assert sudokulens.read(file) == expected
        assert not file.closed
    assert (
        sudokulens.read(CONTENTS[kind]) == sudokulens.read(io.BytesIO(CONTENTS[kind])) == expected
    )


def test_a_file_opened_as_text_is_read_if_it_is_text():
    assert sudokulens.read(io.StringIO(PUZZLE))[0].solution == SOLUTION
    with EXAMPLE.open(encoding="utf-8") as file, pytest.raises(InputError, match='"rb"'):
        sudokulens.read(file)


@pytest.mark.parametrize("wrong", [None, 7, [PUZZLE], {"givens": PUZZLE}])
def test_a_wrong_type_is_named(wrong):
    with pytest.raises(TypeError, match=f"not {type(wrong).__name__}"):
        sudokulens.read(wrong)
    with pytest.raises(TypeError, match="Expected readings"):
        sudokulens.draw(printed(), [wrong])


def test_bgr_frames_are_read_and_drawn_in_the_right_colours():
    rgb = np.asarray(played({"r1c2": "8", "r1c3": "9", "r9c1": "6", "r5c5": "3"}))
    bgr = rgb[..., ::-1]
    readings = sudokulens.read(bgr, bgr=True)
    assert readings == sudokulens.read(rgb)
    drawn = sudokulens.draw(bgr, readings, bgr=True)
    assert np.array_equal(drawn[..., ::-1], sudokulens.draw(rgb, readings))
    trackers = sudokulens.Tracker(), sudokulens.Tracker(bgr=True)
    for _ in range(4):
        as_rgb, as_bgr = trackers[0].track(rgb).draw(), trackers[1].track(bgr).draw()
    assert not np.array_equal(as_rgb, rgb)
    assert np.array_equal(as_bgr[..., ::-1], as_rgb)


@pytest.mark.parametrize("suffix", [".mp4", ".mkv"])
def test_a_clip_gives_each_of_its_puzzles_once(suffix, tmp_path):
    pytest.importorskip("av")
    first, second = list(frames(8)), list(frames(8, image=printed(SECOND)))
    write_clip(path := tmp_path / f"clip{suffix}", first + second + first)
    [record] = records(run("solve", "--json", path))
    assert [(grid["givens"], grid["status"]) for grid in record["grids"]] == [
        (PUZZLE, "solved"),
        (SECOND, "solved"),
    ]
    assert run("read", "-", input=path.read_bytes()).stdout.split() == [PUZZLE, SECOND]
    [fixed] = sudokulens.Reader().read(path, grid=2, fix=["r1c1=4e"])
    assert (fixed.givens, fixed.entries[0]) == (SECOND, "4")
    assert "the command video" in run("solve", path, "-o", tmp_path / "out.png").stderr


def test_the_networks_loader_is_handed_in():
    class Blind:
        """A locator's network that sees no grid anywhere."""

        checksum = 0

        def run(self, batch, outputs):
            return [np.full_like(each, -20) for each in self.real.run(batch, outputs)]

    def load(path, threads):
        loaded.append(path.stem)
        blind = Blind()
        blind.real = OnnxNetwork(path, threads)
        return blind if path.stem == "locator" else blind.real

    loaded = []
    assert sudokulens.Reader(load_network=load).read(printed()) == []
    assert sorted(loaded) == ["blank", "board", "cells", "hands", "locator", "marks", "print"]


@pytest.mark.parametrize(
    ("code", "unneeded"),
    [
        (f"import sudokulens; sudokulens.read({str(EXAMPLE)!r})", {"sqlite3", "pypdfium2", "av"}),
        ("import sudokulens.web.service", {"fastapi", "pydantic", "sqlite3", "onnxruntime"}),
    ],
)
def test_nothing_unneeded_is_imported(code, unneeded):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "numpy" in imported
    assert not unneeded & set(imported)
