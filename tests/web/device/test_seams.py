"""What can be checked without a browser: that the service needs nothing that a browser lacks."""

import json
import re
import subprocess
import sys

import cv2
import numpy as np
from app.build import PACKAGE
from app.python_files import own_sources

from sudokulens.web.device.png import decode_grey_png, encode_grey_png
from tests.boards import EXAMPLE, PUZZLE, SOLUTION

SOURCES = {path: content.decode(errors="replace") for path, content in own_sources(PACKAGE).items()}
STAND_IN = SOURCES.pop("sudokulens/web/device/opencv.py")
EVERY_CALL = """
import json, sys
import cv2
for name in ("PIL", "pypdfium2", "av", "platformdirs", "fastapi", "typer", "rich", "reportlab"):
    sys.modules[name] = None
from sudokulens.api.reading import Reader
from sudokulens.web.service import Service

pixels = cv2.cvtColor(cv2.imread(sys.argv[1]), cv2.COLOR_BGR2RGBA)
service = Service(Reader(), "default")
[grid] = service.read(pixels)["grids"]
service.read(pixels, corners=grid["corners"])
service.read(sys.argv[2].encode("utf-16"))
service.unlearn(service.learn(pixels, ["r1c1=7"], shown=grid))
view = service.live_view()
for number, mode in enumerate(("check", "hint 3", "solve")):
    view.track(pixels, number, mode)
for call in (service.solve, service.check, service.hint, service.explain, service.export):
    call(grid | {"diagrams": True, "level": 3})
service.technique({"name": "X-Wing"})
[task] = service.practice({"name": "X-Wing", "seed": 1})["grids"]
service.judge(task | {"diagrams": True})
for rules in (None, "killer", "jigsaw"):
    [made] = service.make({"size": 6, "rules": rules, "seed": 1})["grids"]
    service.print_page(made)
modules = [m for name, m in sys.modules.items() if name.startswith("sudokulens.")]
print(json.dumps([grid["solution"], [m.__file__ for m in modules]]))
"""


def test_the_service_works_on_arrays_with_only_the_modules_that_are_shipped():
    command = [sys.executable, "-c", EVERY_CALL, EXAMPLE, PUZZLE]
    solution, files = json.loads(subprocess.check_output(command))
    used = {re.sub(".*/(?=sudokulens/)", "", file) for file in files if file.endswith(".py")}
    assert solution == SOLUTION
    assert len(used) > 80
    assert used - set(SOURCES) == set()


def test_the_stand_in_has_all_that_the_shipped_modules_use_of_opencv():
    used = {name for source in SOURCES.values() for name in re.findall(r"\bcv2\.(\w+)", source)}
    constants = {}
    exec("\n".join(re.findall(r"^[A-Z][\w, ]+ = [\d, ]+$", STAND_IN, re.MULTILINE)), {}, constants)
    assert used - set(re.findall(r"^def (\w+)", STAND_IN, re.MULTILINE)) - set(constants) == set()
    assert constants == {name: getattr(cv2, name) for name in used & set(constants)}


def test_a_crop_is_stored_as_a_png_that_opencv_reads_too():
    grey = np.random.default_rng(0).integers(0, 256, (80, 64), np.uint8)
    content = encode_grey_png(grey)
    assert np.array_equal(decode_grey_png(content), grey)
    assert np.array_equal(cv2.imdecode(np.frombuffer(content, np.uint8), 0), grey)
    assert [decode_grey_png(bad) for bad in (b"?", content[:200])] == [None, None]
