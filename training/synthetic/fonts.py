"""Printed glyphs, from Debian's font packages."""

from __future__ import annotations

from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sudokulens.vision.arrays import Pixels
from training.synthetic.dice import Dice

FONT_FOLDER = Path("/usr/share/fonts")
_GLYPH_SIZE = 80

# File name patterns, each with its weight. Newspapers and books favour the Helvetica kind.
_PRINT_FAMILIES = {
    "NimbusSans-*": 6, "LiberationSans-*": 6, "FreeSans*": 2, "NimbusSansNarrow-*": 2,
    "Roboto-*": 3, "RobotoCondensed-*": 1, "Inter-*": 3, "OpenSans-*": 3, "DejaVuSans.ttf": 2,
    "DejaVuSans-*": 2, "DejaVuSansCondensed*": 1, "Carlito-*": 2, "Lato-*": 2,
    "LeagueSpartan-*": 2, "GilliusADF*": 3, "URWGothic-*": 2, "Quicksand-*": 1, "Comfortaa-*": 1,
    "Cantarell-*": 1, "Andika-*": 1, "LinBiolinum_R*": 1, "OCRB.otf": 1, "ComicNeue-*": 1,
    "NimbusRoman-*": 2, "LiberationSerif-*": 2, "C059-*": 2, "P052-*": 1, "URWBookman-*": 1,
    "DejaVuSerif*": 1, "RobotoSlab-*": 1, "OldStandard-*": 1, "EBGaramond*": 1, "Vollkorn-*": 1,
    "LinLibertine_R*": 1, "Z003-*": 0.7, "JetBrainsMono-*": 1, "DejaVuSansMono*": 1,
    "LiberationMono-*": 1, "NimbusMonoPS-*": 1, "DancingScript-*": 0.4, "lobster*": 0.4,
    "KaushanScript-*": 0.4, "FiraCode-*": 0.5, "PT[CNS]?5F.ttf": 1.5, "PTF?5F.ttf": 1,
    "Go-[BMR]*": 1.5, "Manrope-*": 1, "Sora-*": 1, "Play-*": 0.7, "Jura-*": 0.5, "Dosis-*": 0.7,
    "Oxygen*": 1, "Quattrocento-*": 0.5, "B612*": 1, "Tuffy*": 0.7, "GenB*[BR].ttf": 1,
    "YanoneKaffeesatz-*": 0.5, "UniversalisADF*": 1, "Junction.otf": 0.5, "LeagueMono-*": 0.7,
    "Courier Prime*": 0.7, "FantasqueSansMono-*": 0.5, "mononoki-*": 0.5, "Inconsolata*": 0.5,
}  # fmt: skip
_TERMINAL_FAMILIES = dict.fromkeys(
    ("JetBrainsMono-*", "DejaVuSansMono*", "LiberationMono-*", "NimbusMonoPS-*", "FiraCode-*",
     "Terminus*", "Inconsolata*", "Go-Mono*", "mononoki-*", "FantasqueSansMono-*", "PTM?5F.ttf",
     "Anonymous Pro*", "OxygenMono-*", "Courier Prime Code*"), 1.0
)  # fmt: skip
_HELD_OUT_FAMILIES = dict.fromkeys(
    ("Cabin-*", "ClearSans-*", "Caladea-*", "Karla-*", "Hack-*"), 1.0
)
_HAND_FAMILIES = ("BecauseWe*", "dkg*", "Breip*")


@cache
def font_files(pattern: str) -> list[Path]:
    files = sorted(p for p in FONT_FOLDER.rglob(pattern) if p.suffix in (".ttf", ".otf"))
    return [file for file in files if "Hairline" not in file.name]


def missing_fonts() -> list[str]:
    """Return the file name patterns for which no font is installed."""
    patterns = (*_PRINT_FAMILIES, *_TERMINAL_FAMILIES, *_HELD_OUT_FAMILIES, *_HAND_FAMILIES)
    return [pattern for pattern in patterns if not font_files(pattern)]


def print_font(dice: Dice) -> Path:
    return _face(dice, dice.weighted(_HELD_OUT_FAMILIES if dice.held_out else _PRINT_FAMILIES))


def terminal_font(dice: Dice) -> Path:
    return _face(dice, "Hack-*" if dice.held_out else dice.weighted(_TERMINAL_FAMILIES))


def _face(dice: Dice, pattern: str) -> Path:
    files = font_files(pattern)
    rare = ("Ital", "Obli", "BdIta", "Thin", "ExtraLight", "I.otf")
    weights = [0.12 if any(word in file.name for word in rare) else 1 for file in files]
    return dice.choices(files, weights)[0]


def hand_font(dice: Dice) -> Path:
    return dice.choice(font_files(dice.choice(_HAND_FAMILIES)))


@cache
def load_font(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=60_000)
def glyph(file: Path, text: str, bolder: int = 0) -> tuple[Pixels, float]:
    """Return a mask of `text`, centred on the height of the font's 8, and that height in pixels."""
    font = load_font(file, _GLYPH_SIZE)
    _, top, _, bottom = font.getbbox("8", stroke_width=bolder)
    left, _, right, _ = font.getbbox(text, stroke_width=bolder)
    height = bottom - top
    mask = Image.new("L", (int(right - left) + 8, int(height * 1.7)))
    origin = (4 - left, height * 0.35 - top)
    ImageDraw.Draw(mask).text(origin, text, 255, font, stroke_width=bolder)
    return np.asarray(mask), height
