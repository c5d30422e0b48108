"""Writing an output never costs an input, a permission or a special file."""

import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from sudokulens import InputError, read
from sudokulens.files import replacing
from tests.boards import PUZZLE, SOLUTION, digits, printed
from tests.commands import run

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")
COMMAND = [sys.executable, "-m", "sudokulens"]


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed().save("a.png")
    Path("p.txt").write_text(PUZZLE)


@pytest.mark.parametrize(
    ("command", "option", "name"), [("solve", "-o", "a.png"), ("explain", "--html", "p.txt")]
)
def test_the_file_behind_standard_input_is_not_overwritten(command, option, name):
    before = Path(name).read_bytes()
    with Path(name).open("rb") as file:
        call = [*COMMAND, command, "-", option, name]
        done = subprocess.run(call, stdin=file, capture_output=True, check=False)
    assert (done.returncode, b"is an input" in done.stderr) == (2, True)
    assert Path(name).read_bytes() == before


def test_a_piped_text_does_not_overwrite_the_file_that_it_came_from():
    def status_with(output):
        call = [*COMMAND, "explain", "-", "--html", output]
        return subprocess.run(call, input=PUZZLE.encode(), capture_output=True).returncode

    assert status_with("p.txt") == 2
    assert Path("p.txt").read_text() == PUZZLE
    assert [status_with("p.html"), status_with("p.html")] == [0, 0]


def test_a_piped_picture_does_not_overwrite_the_file_that_it_came_from():
    before = Path("a.png").read_bytes()
    assert run("solve", "-", "-o", "a.png", input=before).exit_code == 2
    assert Path("a.png").read_bytes() == before
    assert run("solve", "-", "-o", "b.png", input=before).exit_code == 0


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
@pytest.mark.parametrize("name", ["file", "link"])
def test_an_output_keeps_its_permissions_and_its_links(mode, name):
    file, link = Path("file"), Path("link")
    file.touch()
    file.chmod(mode)
    link.symlink_to(file)
    with replacing(Path(name)) as partial:
        partial.write_text("new")
        assert not partial.stat().st_mode & 0o077
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == ("new", mode)
    assert link.is_symlink()


@posix
def test_a_group_that_cannot_be_kept_does_not_pass_on_its_rights(monkeypatch):
    def refuse(*_):
        raise PermissionError

    Path("p.txt").chmod(0o660)
    monkeypatch.setattr(os, "chown", refuse)
    with replacing(Path("p.txt")) as partial:
        partial.write_text("new")
    assert stat.S_IMODE(Path("p.txt").stat().st_mode) == 0o600


def test_a_read_only_file_is_not_replaced():
    Path("out.png").write_text("kept")
    Path("out.png").chmod(0o444)
    result = run("solve", "a.png", "-o", "out.png")
    assert (result.exit_code, "read-only" in result.stderr) == (2, True)
    assert Path("out.png").read_text() == "kept"


def test_a_folder_is_not_replaced():
    with pytest.raises(InputError, match="it is a folder"), replacing(Path.cwd()):
        pass


@posix
@pytest.mark.parametrize("name", ["fifo.tif", "link.tif"])
def test_a_fifo_is_written_to(name):
    os.mkfifo("fifo.tif")
    Path("link.tif").symlink_to("fifo.tif")
    with ThreadPoolExecutor() as pool, Path("fifo.tif").open("r+b", buffering=0) as held_open:
        received = pool.submit(Path("fifo.tif").read_bytes)
        assert run("solve", "a.png", "-o", name).exit_code == 0
        held_open.close()
        assert digits(read(received.result())[0]) == SOLUTION
    assert Path("fifo.tif").is_fifo()


@posix
def test_a_device_is_written_to():
    controller, terminal = os.openpty()
    device = Path(os.ttyname(terminal))
    with replacing(device) as partial:
        partial.write_text("shown")
    assert (os.read(controller, 5), device.is_char_device()) == (b"shown", True)
    os.close(terminal)
    os.close(controller)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["solve", PUZZLE], ["explain", PUZZLE], ["--version"]])
def test_a_full_standard_output_is_one_line_of_error(arguments):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE)
    message = b"sudokulens: The output can't be written: No space left on device.\n"
    assert (done.returncode, done.stderr) == (2, message)


@posix
def test_a_closed_standard_output_is_no_error():
    call = [*COMMAND, "solve", PUZZLE]
    done = subprocess.run(call, stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (0, b"")
