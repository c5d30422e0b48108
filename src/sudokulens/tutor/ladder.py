"""The techniques, easiest first."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from sudokulens.puzzle.errors import InputError, strings_in
from sudokulens.tutor.finding import Finder, Finding
from sudokulens.tutor.techniques import almost_locked, chains, covers, singles, uniqueness
from sudokulens.tutor.techniques.colouring import colourings
from sudokulens.tutor.techniques.forcing import forcing_chains
from sudokulens.tutor.techniques.nets import nets
from sudokulens.tutor.techniques.sue_de_coq import sue_de_coqs


class Technique(NamedTuple):
    """A named way to find steps. `find` yields its findings in a position, the shortest first.

    `rating` is Sudoku Explainer's. Where that program lacks the technique, it is the rating of the
    technique with which it reaches the same result.
    """

    name: str
    family: str
    rating: float
    find: Finder


def _technique(
    name: str, family: str, rating: float, find: Callable[..., Iterable[Finding]], **kind: object
) -> Technique:
    """Return a technique whose finder is `find` with these keyword arguments."""
    return Technique(name, family, rating, partial(find, **kind))


def _two_links(name: str, rating: float) -> Technique:
    return Technique(name, "single-digit patterns", rating, partial(chains.two_links, name=name))


LADDER = (
    _technique("Full House", "singles", 1.0, singles.full_houses),
    _technique("Hidden Single", "singles", 1.2, singles.hidden_singles),
    _technique("Naked Single", "singles", 2.3, singles.naked_singles),
    _technique("Pointing", "locked candidates", 2.6, covers.locked_candidates, from_box=True),
    _technique("Claiming", "locked candidates", 2.8, covers.locked_candidates, from_box=False),
    _technique("Naked Pair", "subsets", 3.0, covers.naked_subsets, size=2),
    _technique("Hidden Pair", "subsets", 3.4, covers.hidden_subsets, size=2),
    _technique("Naked Triple", "subsets", 3.6, covers.naked_subsets, size=3),
    _technique("Hidden Triple", "subsets", 4.0, covers.hidden_subsets, size=3),
    _technique("Naked Quad", "subsets", 5.0, covers.naked_subsets, size=4),
    _technique("Hidden Quad", "subsets", 5.4, covers.hidden_subsets, size=4),
    _technique("X-Wing", "fish", 3.2, covers.fish, size=2),
    _technique("Swordfish", "fish", 3.8, covers.fish, size=3),
    _two_links("Skyscraper", 4.0),
    _two_links("2-String Kite", 4.1),
    _technique("Finned X-Wing", "finned fish", 4.1, covers.fish, size=2, kind="finned"),
    _technique("Sashimi X-Wing", "finned fish", 4.1, covers.fish, size=2, kind="sashimi"),
    _two_links("Empty Rectangle", 4.3),
    _two_links("Turbot Fish", 4.2),
    _technique("XY-Wing", "wings", 4.2, chains.xy_wings),
    _technique("XYZ-Wing", "wings", 4.4, almost_locked.wings, size=3),
    _technique("W-Wing", "wings", 7.1, chains.w_wings),
    _technique("Remote Pair", "chains", 6.6, chains.remote_pairs),
    _technique("Unique Rectangle", "uniqueness", 4.5, uniqueness.unique_rectangles),
    _technique("Hidden Rectangle", "uniqueness", 7.1, uniqueness.hidden_rectangles),
    _technique("Unique Loop", "uniqueness", 4.5, uniqueness.unique_loops),
    _technique("Jellyfish", "fish", 5.2, covers.fish, size=4),
    _technique("Finned Swordfish", "finned fish", 5.6, covers.fish, size=3, kind="finned"),
    _technique("Sashimi Swordfish", "finned fish", 5.6, covers.fish, size=3, kind="sashimi"),
    _technique("WXYZ-Wing", "wings", 5.5, almost_locked.wings, size=4),
    _technique("BUG+1", "uniqueness", 5.6, uniqueness.bivalue_graves, one_extra=True),
    _technique("BUG+n", "uniqueness", 5.7, uniqueness.bivalue_graves, one_extra=False),
    _technique("Finned Jellyfish", "finned fish", 6.0, covers.fish, size=4, kind="finned"),
    _technique("Sashimi Jellyfish", "finned fish", 6.0, covers.fish, size=4, kind="sashimi"),
    _technique("Colouring", "colouring", 6.6, colourings),
    _technique("Sue de Coq", "almost locked sets", 7.2, sue_de_coqs),
    _technique("X-Chain", "chains", 5.4, chains.x_chains, grouped=False),
    _technique("Grouped X-Chain", "chains", 5.4, chains.x_chains, grouped=True),
    _technique("XY-Chain", "chains", 6.6, chains.alternating_chains, kind="cells"),
    _technique("Alternating Chain", "chains", 7.0, chains.alternating_chains, kind="plain"),
    _technique("Grouped Chain", "chains", 7.4, chains.alternating_chains, kind="grouped"),
    _technique("ALS-XZ", "almost locked sets", 6.2, almost_locked.xz_pairs),
    _technique("ALS-XY-Wing", "almost locked sets", 8.2, almost_locked.xy_wings),
    _technique("Nishio", "forcing", 7.5, nets, one_digit=True),
    _technique("Forcing Chain", "forcing", 8.0, forcing_chains),
    _technique("Forcing Net", "forcing", 8.5, nets, one_digit=False),
)
GUESS = Technique("guess", "guess", 9.5, lambda _: ())
OTHER_NAMES = {
    "Full House": ("Last Digit",),
    "Hidden Single": ("Cross-Hatching",),
    "Naked Single": ("Sole Candidate",),
    "Pointing": ("Pointing Pair", "Pointing Triple", "Locked Candidates Type 1"),
    "Claiming": ("Box/Line Reduction", "Locked Candidates Type 2"),
    "Naked Pair": ("Obvious Pair", "Locked Pair"),
    "Naked Triple": ("Obvious Triple", "Locked Triple"),
    "2-String Kite": ("Kite", "Two-String Kite"),
    "Empty Rectangle": ("Hinge",),
    "Turbot Fish": ("Crane",),
    "XY-Wing": ("Y-Wing", "Bent Triple"),
    "Unique Rectangle": ("UR", "Uniqueness Test"),
    "Hidden Rectangle": ("Hidden Unique Rectangle",),
    "WXYZ-Wing": ("Bent Quad",),
    "BUG+1": ("BUG", "Bivalue Universal Grave"),
    "BUG+n": ("BUG", "BUG Type 2"),
    "Colouring": ("Coloring", "Simple Colouring", "Simple Colors", "Singles Chain"),
    "Sue de Coq": ("Two-Sector Disjoint Subsets",),
    "X-Chain": ("X-Cycle",),
    "Grouped X-Chain": ("Grouped X-Cycle",),
    "XY-Chain": ("Y-Cycle",),
    "Alternating Chain": ("AIC", "Alternating Inference Chain", "Nice Loop"),
    "Grouped Chain": ("Grouped AIC", "Grouped Nice Loop"),
    "ALS-XZ": ("ALS",),
    "ALS-XY-Wing": ("ALS",),
    "Forcing Chain": ("Cell Forcing Chain", "Unit Forcing Chain"),
    "Forcing Net": ("Dynamic Forcing Chain",),
}


def ladder_without(names: Iterable[str]) -> tuple[Technique, ...]:
    """Return the techniques in order, without the named ones. An unknown name raises InputError.

    Each name is a technique's or a family's, and may be several with commas between.
    """
    known = {t: set(map(_plain, (t.name, t.family, *OTHER_NAMES.get(t.name, ())))) for t in LADDER}
    names = strings_in("without", names)
    wanted = {
        _plain(name): name.strip() for text in names for name in text.split(",") if name.strip()
    }
    for key, name in wanted.items():
        if not any(key in keys for keys in known.values()):
            families = ", ".join(dict.fromkeys(technique.family for technique in LADDER))
            raise InputError(f"{name!r} is not a technique, such as X-Wing, or one of {families}.")
    return tuple(t for t in LADDER if not known[t] & wanted.keys())


def _plain(name: str) -> str:
    """Return the name without capitals, punctuation or a plural's s, for comparing."""
    return re.sub(r"[\W_]", "", name.lower()).removesuffix("s")
