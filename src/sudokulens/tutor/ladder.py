"""The techniques, easiest first."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from sudokulens.puzzle.errors import InputError
from sudokulens.tutor.finding import Finder
from sudokulens.tutor.techniques import almost_locked, chains, covers, singles, uniqueness
from sudokulens.tutor.techniques.colouring import colourings
from sudokulens.tutor.techniques.forcing import forcing_chains
from sudokulens.tutor.techniques.nets import nets
from sudokulens.tutor.techniques.sue_de_coq import sue_de_coqs


class Technique(NamedTuple):
    """`rating` is Sudoku Explainer's or, where it lacks the technique, that of its way round."""

    name: str
    family: str
    rating: float
    find: Finder
    other_names: tuple[str, ...] = ()


def _sized(family: str, finder: object, *rungs: tuple[str, int, float]) -> list[Technique]:
    return [Technique(n, family, r, partial(finder, size=size)) for n, size, r in rungs]  # type: ignore[arg-type]


def _two_links(name: str, rating: float, *other_names: str) -> Technique:
    return Technique(
        name, "single-digit patterns", rating, partial(chains.two_links, name=name), other_names
    )


def _finned(kind: str) -> list[Technique]:
    sizes = (("X-Wing", 2, 4.1), ("Swordfish", 3, 5.6), ("Jellyfish", 4, 6.0))
    rungs = ((f"{kind.title()} {name}", size, rating) for name, size, rating in sizes)
    return _sized("finned fish", partial(covers.fish, kind=kind), *rungs)


_NAKED = _sized(
    "subsets",
    covers.naked_subsets,
    ("Naked Pair", 2, 3.0),
    ("Naked Triple", 3, 3.6),
    ("Naked Quad", 4, 5.0),
)
_HIDDEN = _sized(
    "subsets",
    covers.hidden_subsets,
    ("Hidden Pair", 2, 3.4),
    ("Hidden Triple", 3, 4.0),
    ("Hidden Quad", 4, 5.4),
)
_FISH = _sized(
    "fish", covers.fish, ("X-Wing", 2, 3.2), ("Swordfish", 3, 3.8), ("Jellyfish", 4, 5.2)
)
_FINNED, _SASHIMI = _finned("finned"), _finned("sashimi")

LADDER = (
    Technique("Full House", "singles", 1.0, singles.full_houses, ("Last Digit",)),
    Technique("Hidden Single", "singles", 1.2, singles.hidden_singles, ("Cross-Hatching",)),
    Technique("Naked Single", "singles", 2.3, singles.naked_singles, ("Sole Candidate",)),
    Technique("Pointing", "locked candidates", 2.6, partial(covers.locked_candidates, from_box=True), ("Pointing Pair", "Locked Candidates Type 1")),
    Technique("Claiming", "locked candidates", 2.8, partial(covers.locked_candidates, from_box=False), ("Box/Line Reduction", "Locked Candidates Type 2")),
    _NAKED[0], _HIDDEN[0], _NAKED[1], _HIDDEN[1], _NAKED[2], _HIDDEN[2],
    _FISH[0], _FISH[1],
    _two_links("Skyscraper", 4.0),
    _two_links("2-String Kite", 4.1, "Kite"),
    _FINNED[0], _SASHIMI[0],
    _two_links("Empty Rectangle", 4.3, "Hinge"),
    _two_links("Turbot Fish", 4.2, "Crane"),
    Technique("XY-Wing", "wings", 4.2, chains.xy_wings, ("Y-Wing", "Bent Triple")),
    Technique("XYZ-Wing", "wings", 4.4, partial(almost_locked.wings, size=3)),
    Technique("W-Wing", "wings", 7.1, chains.w_wings),
    Technique("Remote Pair", "chains", 6.6, chains.remote_pairs),
    Technique("Unique Rectangle", "uniqueness", 4.5, uniqueness.unique_rectangles, ("UR",)),
    Technique("Hidden Rectangle", "uniqueness", 7.1, uniqueness.hidden_rectangles, ("Hidden Unique Rectangle",)),
    Technique("Unique Loop", "uniqueness", 4.5, uniqueness.unique_loops),
    _FISH[2], _FINNED[1], _SASHIMI[1],
    Technique("WXYZ-Wing", "wings", 5.5, partial(almost_locked.wings, size=4), ("Bent Quad",)),
    Technique("BUG+1", "uniqueness", 5.6, partial(uniqueness.graves, one_extra=True), ("Bivalue Universal Grave",)),
    Technique("BUG+n", "uniqueness", 5.7, partial(uniqueness.graves, one_extra=False), ("BUG Type 2",)),
    _FINNED[2], _SASHIMI[2],
    Technique("Colouring", "colouring", 6.6, colourings, ("Simple Colors", "Coloring", "Singles Chain")),
    Technique("Sue de Coq", "almost locked sets", 7.2, sue_de_coqs, ("Two-Sector Disjoint Subsets",)),
    Technique("X-Chain", "chains", 5.4, partial(chains.x_chains, grouped=False), ("X-Cycle",)),
    Technique("Grouped X-Chain", "chains", 5.4, partial(chains.x_chains, grouped=True)),
    Technique("XY-Chain", "chains", 6.6, partial(chains.alternating_chains, kind="cells"), ("Y-Cycle",)),
    Technique("Alternating Chain", "chains", 7.0, partial(chains.alternating_chains, kind="plain"), ("AIC", "Nice Loop")),
    Technique("Grouped Chain", "chains", 7.4, partial(chains.alternating_chains, kind="grouped"), ("Grouped AIC", "Grouped Nice Loop")),
    Technique("ALS-XZ", "almost locked sets", 6.2, almost_locked.pairs),
    Technique("ALS-XY-Wing", "almost locked sets", 8.2, almost_locked.triples),
    Technique("Nishio", "forcing", 7.5, partial(nets, one_digit=True)),
    Technique("Forcing Chain", "forcing", 8.0, forcing_chains, ("Cell Forcing Chain", "Unit Forcing Chain")),
    Technique("Forcing Net", "forcing", 8.5, partial(nets, one_digit=False), ("Dynamic Forcing Chain",)),
)  # fmt: skip
GUESS = Technique("guess", "guess", 9.5, lambda _: ())


def ladder_without(names: Iterable[str]) -> tuple[Technique, ...]:
    """Each name is a technique's or a family's, and may be several with commas between."""
    known = {t.name: {_plain(n) for n in (t.name, t.family, *t.other_names)} for t in LADDER}
    names = [names] if isinstance(names, str) else names
    wanted = {
        _plain(name): name.strip() for text in names for name in text.split(",") if name.strip()
    }
    for key, name in wanted.items():
        if not any(key in keys for keys in known.values()):
            families = ", ".join(dict.fromkeys(technique.family for technique in LADDER))
            raise InputError(f"{name!r} is not a technique, such as X-Wing, or one of {families}.")
    return tuple(t for t in LADDER if not known[t.name] & wanted.keys())


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower()).removesuffix("s")
