"""Tells rule text that only states the ordinary rules from text that may say more.

A text passes if every word of it is accounted for. Negations and numbers are known only within
set phrases, so "Sudoku rules do not apply" and "the digits 0 to 8" don't pass.
"""

from __future__ import annotations

import html
import re
from unicodedata import normalize

_VARIANT = (
    r"(?:other|extra|additional|further|special|variant|hidden|negative|diagonal|killer|cage"
    r"|(?:anti ?)?(?:knight|king)s?(?: move)?|chess|non ?consecutive|windoku|sandwich|thermo)"
)
_VARIANT_RULES = rf"{_VARIANT}(?: (?:or |and )?{_VARIANT}){{0,5}} (?:rule|constraint|restriction)s?"
_DIGIT = r"(?:digit|number|numeral|value)s?"
_REPEAT = r"(?:repeat(?:s|ed|ing)?|repetitions?|duplicat(?:es?|ed|ion)|twice|more than once)"
# Between a negation and "repeat", as in "no row, column or box contains the same digit twice".
_FILLER = (
    rf"(?:{_DIGIT}|rows?|columns?|box(?:es)?|blocks?|regions?|or|a|any|the|same|may|can|must"
    r"|should|is|are|be|contains?|ha(?:s|ve)|appears?|occurs?|used?|using)"
)
_ORDINARY_PHRASES = re.compile(
    rf"\b(?:no {_VARIANT_RULES}"
    rf"|{_VARIANT_RULES} (?:does not|do not|doesnt|dont) apply"
    rf"|{_DIGIT} (?:may|can) repeat (?:on|along) (?:the |a )?(?:main |long )?diagonals?"
    rf"|(?:no|not|never|cannot|cant|dont|without)(?: {_FILLER}){{0,10}} {_REPEAT}"
    r"|no (?:variants?|tricks|gimmicks|guessing|rules provided)|nothing (?:else|more)"
    r"|please check the related video or website for rules"  # SudokuPad's, where there is no text
    r"|(?:one|1) (?:time|solution|of each|digit (?:in|per) (?:each |every )?cell)"
    r"|good luck|have fun|happy solving|thats (?:it|all)|i e)\b"
)
_HTML_TAG = re.compile(r"</?(?:p|br|b|i|u|em|strong|div|span|ul|li) ?/?>", re.IGNORECASE)
_ROWS = {"row", "rows", "zeile"}
_COLUMNS = {"column", "columns", "spalte"}
_BOXES = {
    "box", "boxes", "block", "blocks", "region", "regions", "subgrid", "subgrids", "nonet",
    "nonets", "area", "areas", "gebiet",
}  # fmt: skip
_ORDINARY_WORDS = _ROWS | _COLUMNS | _BOXES | {
    # The rules by their name
    "normal", "standard", "classic", "classical", "usual", "regular", "ordinary", "basic", "plain",
    "traditional", "vanilla", "sudoku", "puzzle", "rule", "rules", "apply", "applies", "follow",
    "just", "none", "enjoy", "easy", "medium", "hard",
    "es", "gelten", "die", "normale", "normalen", "üblichen", "regeln", "sudokuregeln",
    # The rules spelled out
    "fill", "filled", "place", "placed", "put", "enter", "insert", "write", "complete", "solve",
    "use", "used", "using", "contain", "contains", "containing", "hold", "holds", "has", "have",
    "appear", "appears", "occur", "occurs", "include", "includes", "digit", "digits", "number",
    "numbers", "grid", "board", "cell", "cells", "square", "squares", "empty", "blank", "marked",
    "outlined", "bold", "boldly", "bordered", "horizontal", "vertical", "once", "exactly", "only",
    "unique", "different", "single", "each", "every", "all", "any", "per", "must", "should",
    "required", "needed", "allowed", "objective", "goal", "aim", "compose",
    # Joining words
    "a", "an", "the", "this", "that", "it", "its", "they", "there", "which", "is", "are", "be",
    "and", "or", "so", "such", "in", "into", "within", "with", "of", "from", "to", "for", "here",
    "also", "called", "way",
}  # fmt: skip
_NUMBER_NAMES = {4: "four", 6: "six", 8: "eight", 9: "nine", 12: "twelve", 16: "sixteen"}


def states_only_ordinary_rules(text: str, box: tuple[int, int]) -> bool:
    """Whether the text asks for nothing but an ordinary Sudoku with boxes of this shape."""
    text = html.unescape(_HTML_TAG.sub(" ", text))
    plain = re.sub("['\u2019]", "", normalize("NFKC", text).lower()).replace("\u00d7", "x")
    plain = " ".join(re.findall(r"\w+", plain)).replace("sub grid", "subgrid")
    plain = _without_numbers_of(box, plain)
    # Rules that name rows and columns, but no boxes, are those of a Latin square.
    named = [bool(houses.intersection(plain.split())) for houses in (_ROWS, _COLUMNS, _BOXES)]
    if any(named) and not all(named):
        return False
    return _ORDINARY_WORDS.issuperset(_ORDINARY_PHRASES.sub("", plain).split())


def _without_numbers_of(box: tuple[int, int], words: str) -> str:
    """The words without the board's range of digits, its size and its boxes' size."""
    height, width = box
    size = f"(?:{height * width}|{_NUMBER_NAMES[height * width]})"
    by = " ?(?:x|by) ?"
    box_size = f"(?:{height}{by}{width}|{width}{by}{height})"
    words = re.sub(rf"\b{box_size} (?:square|grid)", "box", words)
    digits = rf"(?:1|one) (?:to |through |thru |and )?{size}"
    houses = rf"{size}(?= (?:{box_size}|rows|columns|boxes|marked|outlined|digits|numbers))"
    return " ".join(
        re.sub(rf"\b(?:{digits}|{size}{by}{size}|{box_size}|{houses})\b", "", words).split()
    )
