"""The techniques, easiest first."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from sudokulens.puzzle.errors import InputError, strings_in
from sudokulens.tutor.finding import Finder, Finding
from sudokulens.tutor.layout import Layout
from sudokulens.tutor.techniques import (
    almost_locked,
    cage_overlaps,
    cages,
    chains,
    covers,
    innies,
    singles,
    uniqueness,
)
from sudokulens.tutor.techniques.avoidable import avoidable_rectangles
from sudokulens.tutor.techniques.colouring import colourings
from sudokulens.tutor.techniques.crossovers import crossovers
from sudokulens.tutor.techniques.death_blossom import death_blossoms
from sudokulens.tutor.techniques.duals import duals
from sudokulens.tutor.techniques.forcing import forcing_chains
from sudokulens.tutor.techniques.franken import franken_fish
from sudokulens.tutor.techniques.leftovers import law_of_leftovers
from sudokulens.tutor.techniques.multi_colouring import multi_colourings
from sudokulens.tutor.techniques.nets import nets
from sudokulens.tutor.techniques.set_chains import chains_with_sets, set_chains
from sudokulens.tutor.techniques.siamese import siamese_fish
from sudokulens.tutor.techniques.sue_de_coq import sue_de_coqs
from sudokulens.tutor.techniques.sum_nets import sum_nets


class Need(NamedTuple):
    """What a puzzle's rules must have for a technique to be tried."""

    words: str
    is_met: Callable[[Layout], object]


HOUSES = Need("any houses", lambda _: True)
CAGES = Need("cages", lambda layout: layout.cages)
REGIONS = Need("irregular regions", lambda layout: layout.rules.regions)
DIAGONALS = Need("a diagonal", lambda layout: layout.rules.diagonals)
WINDOWS = Need("windows", lambda layout: layout.rules.windows)
ODD_SHAPES = Need("regions or cages", lambda layout: layout.rules.regions or layout.cages)
PLAIN_CELLS = Need("cells in no cage, diagonal or window", lambda layout: layout.plain_cells)


class Technique(NamedTuple):
    """A named way to find steps. `find` yields its findings in a position, the shortest first.

    `rating` is Sudoku Explainer's. Where that program lacks the technique, it is the rating of the
    technique with which it reaches the same result or, for a variant's, of one that is about as
    hard to see.
    """

    name: str
    family: str
    rating: float
    find: Finder
    needs: Need = HOUSES


def _technique(
    name: str,
    family: str,
    rating: float,
    find: Callable[..., Iterable[Finding]],
    needs: Need = HOUSES,
    /,
    **kind: object,
) -> Technique:
    """Return a technique whose finder is `find` with these keyword arguments."""
    return Technique(name, family, rating, partial(find, **kind), needs)


def _two_links(name: str, rating: float) -> Technique:
    return Technique(name, "single-digit patterns", rating, partial(chains.two_links, name=name))


LADDER = (
    _technique("Full House", "singles", 1.0, singles.full_houses),
    _technique("Last Cell of a Cage", "cages", 1.1, cages.last_cells, CAGES),
    _technique("Hidden Single", "singles", 1.2, singles.hidden_singles),
    _technique("Naked Single", "singles", 2.3, singles.naked_singles),
    _technique("Single Innie", "rule of 45", 1.8, innies.singles, CAGES, side="innies"),
    _technique("Single Outie", "rule of 45", 2.0, innies.singles, CAGES, side="outies"),
    _technique("Cage Combinations", "cages", 2.0, cages.combinations, CAGES),
    _technique("Required Digit", "cages", 2.5, cages.required_digits, CAGES),
    _technique("Cage Arrangements", "cages", 2.5, cages.arrangements, CAGES),
    _technique("Pointing", "locked candidates", 2.6, covers.locked_candidates, from_block=True),
    _technique("Claiming", "locked candidates", 2.8, covers.locked_candidates, from_block=False),
    _technique("Cage Overlap", "cages", 2.8, cage_overlaps.confined_digits, CAGES),
    _technique("Diagonal Crossover", "crossovers", 2.9, crossovers, DIAGONALS, by="diagonal"),
    _technique("Window Crossover", "crossovers", 2.9, crossovers, WINDOWS, by="window"),
    _technique("Naked Pair", "subsets", 3.0, covers.naked_subsets, size=2),
    _technique("Hidden Pair", "subsets", 3.4, covers.hidden_subsets, size=2),
    _technique("Innies", "rule of 45", 3.0, innies.several, CAGES, side="innies"),
    _technique("Outies", "rule of 45", 3.2, innies.several, CAGES, side="outies"),
    _technique("Law of Leftovers", "leftovers", 3.2, law_of_leftovers, REGIONS),
    _technique("Common Peer", "crossovers", 3.3, crossovers, ODD_SHAPES, by=None),
    _technique("Cage Blocker", "cages", 3.5, cage_overlaps.blockers, CAGES),
    _technique("Naked Triple", "subsets", 3.6, covers.naked_subsets, size=3),
    _technique("Hidden Triple", "subsets", 4.0, covers.hidden_subsets, size=3),
    _technique("Killer Pair", "cages", 3.8, cage_overlaps.killer_pairs, CAGES),
    _technique("Innie-Outie Difference", "rule of 45", 4.0, innies.several, CAGES, side="both"),
    _technique("Hidden Cage", "rule of 45", 4.4, innies.hidden_cages, CAGES),
    _technique("Naked Quad", "subsets", 5.0, covers.naked_subsets, size=4),
    _technique("Hidden Quad", "subsets", 5.4, covers.hidden_subsets, size=4),
    _technique("X-Wing", "fish", 3.2, covers.fish, size=2),
    _technique("Swordfish", "fish", 3.8, covers.fish, size=3),
    _two_links("Skyscraper", 4.0),
    _technique("Dual 2-String Kite", "single-digit patterns", 4.1, duals, name="2-String Kite"),
    _two_links("2-String Kite", 4.1),
    _technique("Finned X-Wing", "finned fish", 4.1, covers.fish, size=2, kind="finned"),
    _technique("Sashimi X-Wing", "finned fish", 4.1, covers.fish, size=2, kind="sashimi"),
    _technique("Dual Empty Rectangle", "single-digit patterns", 4.3, duals, name="Empty Rectangle"),
    _two_links("Empty Rectangle", 4.3),
    _two_links("Turbot Fish", 4.2),
    _technique("XY-Wing", "wings", 4.2, chains.xy_wings),
    _technique("XYZ-Wing", "wings", 4.4, almost_locked.wings, size=3),
    _technique("W-Wing", "wings", 7.1, chains.w_wings),
    _technique("Remote Pair", "chains", 6.6, chains.remote_pairs),
    _technique("Unique Rectangle", "uniqueness", 4.5, uniqueness.unique_rectangles, PLAIN_CELLS),
    _technique("Hidden Rectangle", "uniqueness", 7.1, uniqueness.hidden_rectangles, PLAIN_CELLS),
    _technique("Unique Loop", "uniqueness", 4.5, uniqueness.unique_loops, PLAIN_CELLS),
    _technique("Avoidable Rectangle", "uniqueness", 7.1, avoidable_rectangles, PLAIN_CELLS),
    _technique("Jellyfish", "fish", 5.2, covers.fish, size=4),
    _technique("Siamese Swordfish", "finned fish", 5.6, siamese_fish, size=3),
    _technique("Finned Swordfish", "finned fish", 5.6, covers.fish, size=3, kind="finned"),
    _technique("Sashimi Swordfish", "finned fish", 5.6, covers.fish, size=3, kind="sashimi"),
    _technique("WXYZ-Wing", "wings", 5.5, almost_locked.wings, size=4),
    _technique("BUG+1", "uniqueness", 5.6, uniqueness.bivalue_graves, PLAIN_CELLS, one_extra=True),
    _technique("BUG+n", "uniqueness", 5.7, uniqueness.bivalue_graves, PLAIN_CELLS, one_extra=False),
    _technique("Siamese Jellyfish", "finned fish", 6.0, siamese_fish, size=4),
    _technique("Finned Jellyfish", "finned fish", 6.0, covers.fish, size=4, kind="finned"),
    _technique("Sashimi Jellyfish", "finned fish", 6.0, covers.fish, size=4, kind="sashimi"),
    _technique("Colouring", "colouring", 6.6, colourings),
    _technique("Multi-Colouring", "colouring", 6.7, multi_colourings),
    _technique("Sue de Coq", "almost locked sets", 7.2, sue_de_coqs),
    _technique("X-Chain", "chains", 5.4, chains.x_chains, grouped=False),
    _technique("Grouped X-Chain", "chains", 5.4, chains.x_chains, grouped=True),
    _technique("XY-Chain", "chains", 6.6, chains.alternating_chains, kind="cells"),
    _technique("Alternating Chain", "chains", 7.0, chains.alternating_chains, kind="plain"),
    _technique("Grouped Chain", "chains", 7.4, chains.alternating_chains, kind="grouped"),
    _technique("ALS-XZ", "almost locked sets", 6.2, almost_locked.xz_pairs),
    _technique("ALS-XY-Wing", "almost locked sets", 8.2, almost_locked.xy_wings),
    _technique("Franken Fish", "franken fish", 7.6, franken_fish),
    _technique("Chain with ALS", "chains", 7.9, chains_with_sets),
    _technique("ALS Chain", "almost locked sets", 8.2, set_chains),
    _technique("Death Blossom", "almost locked sets", 8.3, death_blossoms),
    _technique("Nishio", "forcing", 7.5, nets, one_digit=True),
    _technique("Killer Net", "forcing", 7.6, sum_nets, CAGES),
    _technique("Forcing Chain", "forcing", 8.0, forcing_chains),
    _technique("Forcing Net", "forcing", 8.5, nets, one_digit=False),
)
GUESS = Technique("guess", "guess", 9.5, lambda _: ())
PLACES = {technique.name: place for place, technique in enumerate((*LADDER, GUESS))}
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
    "Multi-Colouring": ("Multi-Coloring", "Multi Colors", "Colour Wing"),
    "Franken Fish": ("Franken X-Wing", "Franken Swordfish", "Franken Jellyfish"),
    "Chain with ALS": ("ALS-AIC",),
    "ALS Chain": ("ALS", "ALS-XY-Chain"),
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
    "Cage Combinations": ("Killer Combinations",),
    "Required Digit": ("Mandatory Inclusion",),
    "Cage Arrangements": ("Cage Permutations",),
    "Cage Overlap": ("Cage/Unit Overlap",),
    "Cage Blocker": ("Conflicting Combinations",),
    "Outies": ("Cage Splitting",),
    "Law of Leftovers": ("LoL",),
    "Common Peer": ("CPE",),
}


def fit_for(layout: Layout, ladder: Iterable[Technique]) -> list[Technique]:
    """Return the techniques whose needs these rules meet."""
    return [technique for technique in ladder if technique.needs.is_met(layout)]


def ladder_without(names: Iterable[str]) -> tuple[Technique, ...]:
    """Return the techniques in order, without the named ones. An unknown name raises InputError.

    Each name is a technique's or a family's, and may be several with commas between.
    """
    known = {
        t: set(map(plain_name, (t.name, t.family, *OTHER_NAMES.get(t.name, ())))) for t in LADDER
    }
    names = strings_in("without", names)
    wanted = {
        plain_name(name): name.strip() for text in names for name in text.split(",") if name.strip()
    }
    for key, name in wanted.items():
        if not any(key in keys for keys in known.values()):
            families = ", ".join(dict.fromkeys(technique.family for technique in LADDER))
            raise InputError(f"{name!r} is not a technique, such as X-Wing, or one of {families}.")
    return tuple(t for t in LADDER if not known[t] & wanted.keys())


def plain_name(name: str) -> str:
    """Return the name without capitals, punctuation or a plural's s, for comparing."""
    return re.sub(r"[\W_]", "", name.lower()).removesuffix("s")
