"""Tells rule text that only states the rules that a puzzle has from text that may say more.

A text passes if every word of it is accounted for. Negations and numbers are known only within
set phrases, so "Sudoku rules do not apply" and "the digits 0 to 8" don't pass.
"""

from __future__ import annotations

import html
import re
from unicodedata import normalize

from sudokulens.puzzle.rules import Rules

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

# For each kind of rules: the words that name it, and the further words that may describe it.
_NAMING = {
    "killer": {"killer", "cage", "cages", "caged"},
    "diagonal": {"diagonal", "diagonals", "x"},
    "windoku": {
        "windoku", "window", "windows", "hyper", "grey", "gray", "shaded", "coloured", "colored",
    },
    "jigsaw": {"jigsaw", "irregular", "irregularly", "squiggly"},
    "samurai": {"samurai"},
}  # fmt: skip
_SUM_WORDS = {"sum", "sums", "total", "totals", "add", "adds", "up", "summing", "adding"}
_DESCRIBING = {
    "killer": _SUM_WORDS | {
        "small", "little", "clue", "value", "top", "upper", "left", "hand", "corner", "given",
        "shown", "show", "shows", "indicated", "indicates", "if", "where", "when", "present",
        "provided", "dashed", "dotted", "inside", "their", "at", "by", "equal", "equals", "gives",
        "distinct", "written", "displayed",
    },
    "diagonal": {"main", "long", "blue", "indicated", "along", "on", "positive", "negative"},
    "windoku": {"four", "extra", "additional"},
    "jigsaw": {"shaped", "shape", "shapes", "piece", "pieces"},
    "samurai": {"five", "grids", "overlapping"},
}  # fmt: skip
_OF_BOTH_DIAGONALS = {"both", "two", "either", "diagonals", "x"}
_NO_REPEATS = re.compile(
    rf"\b(?:(?:may|can|do|does) )?(?:no|not|never|cannot|cant|dont|without)"
    rf"(?: (?:{_FILLER}|cages?|diagonals?|windows?)){{0,10}} {_REPEAT}\b"
)
_ABOUT_SUMS = re.compile(
    r"\b(?:different|unique|distinct|single|square) (?:cage )?(?:sum|total|number\b)"
)


def states_only(text: str, rules: Rules) -> bool:
    """Whether the text asks for nothing but these rules, and takes none of them back."""
    height, width = rules.shape.box
    sentences = _sentences(text)
    if rules.regions and any(f"{height}x{width}" in sentence for sentence in sentences):
        return False
    kinds, ordinary = set(rules.variant_names), []
    for sentence in sentences:
        words = _without_numbers_of(rules.shape.box, sentence)
        if not (named := _kinds_in(words) & kinds):
            ordinary.append(words)
        elif not _describes(words, named, rules):
            return False
    plain = " ".join(ordinary)
    named_houses = _houses_named(plain)
    # Rules that name rows and columns, but no boxes, are those of a Latin square.
    if any(named_houses) and not all(named_houses):
        return False
    return _ORDINARY_WORDS.issuperset(_ORDINARY_PHRASES.sub("", plain).split())


def kinds_named(text: str) -> set[str]:
    """Return the kinds of rules that the text names, other than to say that they don't apply."""
    return _kinds_in(_ORDINARY_PHRASES.sub("", " ".join(_sentences(text))))


def _sentences(text: str) -> list[str]:
    """Each sentence as its words in small letters, with a space between two."""
    text = html.unescape(_HTML_TAG.sub(" ", text))
    plain = re.sub("['\u2019]", "", normalize("NFKC", text).lower()).replace("\u00d7", "x")
    sentences = (" ".join(re.findall(r"\w+", part)) for part in re.split(r"[.!]\s|\n\s*\n", plain))
    return [sentence.replace("sub grid", "subgrid") for sentence in sentences]


def _kinds_in(words: str) -> set[str]:
    present = set(re.sub(r"\d x \d", "", words).split())
    return {kind for kind, names in _NAMING.items() if names & present}


def _houses_named(words: str) -> list[bool]:
    """Whether the words name the rows, the columns and the boxes."""
    return [bool(houses.intersection(words.split())) for houses in (_ROWS, _COLUMNS, _BOXES)]


def _describes(sentence: str, kinds: set[str], rules: Rules) -> bool:
    """Whether the sentence says of these kinds of rules only what they usually mean."""
    words = set(_NO_REPEATS.sub("", sentence).split())
    known = _ORDINARY_WORDS.union(*(_NAMING[kind] | _DESCRIBING[kind] for kind in kinds))
    known = known | _OF_BOTH_DIAGONALS if len(rules.diagonals) == 2 else known - _OF_BOTH_DIAGONALS
    rows, columns, boxes = _houses_named(sentence)
    is_latin_square = (rows or columns) and not (rows and columns and (boxes or "jigsaw" in kinds))
    # Only a cage has a sum, and only the one that it shows.
    has_other_sums = words & _SUM_WORDS and (
        kinds != {"killer"} or rows or _ABOUT_SUMS.search(sentence)
    )
    return words <= known - {"none"} and not (is_latin_square or has_other_sums)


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
