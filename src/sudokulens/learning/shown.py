"""Finds a grid again exactly where a page showed it, so that a lesson has the very same crops."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from sudokulens.puzzle.board import shape_for
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.shape import DEFAULT_BOXES, Shape
from sudokulens.vision.arrays import Floats
from sudokulens.vision.board.sighting import Sighting
from sudokulens.vision.locate.locator import LocatedGrid
from sudokulens.vision.locate.mesh import Gutters, Mesh
from sudokulens.vision.locate.samurai import samurai_mesh
from sudokulens.vision.pipeline import Pipeline
from sudokulens.vision.sources.picture import Picture

_WRONG = "The grid must be given as its `box` and `axes`, as they were read from this picture."
_NARROWEST_GUTTER = 0.1  # in cells
_FARTHEST_OFF = 0.15  # in cells, from the centre that was shown


def axes_of(mesh: Mesh) -> list[list[float]]:
    """Return six numbers for each cell: its centre, and the steps across it and down it."""
    axes = mesh.cell_axes.astype(float)
    axes[:, 0] += 0.5  # A canvas counts from a pixel's corner, and the mesh from its centre.
    return list(axes.reshape(-1, 6).round(1).tolist())


def sighting_as_shown(pipeline: Pipeline, picture: Picture, shown: Mapping[str, Any]) -> Sighting:
    """Return what the picture has in the cells of a grid with that `box` and those `axes`."""
    try:
        box_rows, box_columns = shown["box"]
        if tuple(sorted((box_rows, box_columns))) not in DEFAULT_BOXES.values():
            raise InputError(_WRONG)
        shape = shape_for(len(shown["axes"]), (int(box_rows), int(box_columns)))
        axes = np.array(shown["axes"], float).reshape(shape.cell_count, 3, 2)
    except (KeyError, TypeError, ValueError, OverflowError):
        raise InputError(_WRONG) from None
    sides = np.linalg.norm(axes[:, 1:], axis=-1)
    if not (np.abs(axes).max() < 2 * max(picture.grey.shape) and sides.min() >= 1):
        raise InputError(_WRONG)
    centres, mesh = axes[:, 0] - 0.5, _mesh_of(shape, axes)
    sighting = mesh and pipeline.examine(picture, LocatedGrid(shape, mesh))
    # The symbols may have voted for another way up, which would give the cells other names.
    if not sighting or _farthest(sighting.mesh, centres) > _FARTHEST_OFF * sides.mean():
        raise InputError("Nothing was learnt: that grid can't be found in this picture.")
    return sighting


def _mesh_of(shape: Shape, axes: Floats) -> Mesh | None:
    """Return the mesh whose cells have these `axes` (cells x 3 x 2), or None if there is none."""
    places, centres = np.fliplr(shape.places) + 0.5, axes[:, 0] - 0.5
    if shape.is_samurai:
        return samurai_mesh(places, centres)
    rows = axes.reshape(shape.size, shape.size, 3, 2)
    gutters = _gutters(rows, 1, shape.box_columns), _gutters(rows.swapaxes(0, 1), 2, shape.box_rows)
    return Mesh.through(places, centres, shape.size, gutters)


def _gutters(axes: Floats, step: int, box: int) -> Gutters:
    """Return the gaps between boxes along the rows of `axes` (size x size x 3 x 2)."""
    pitches = np.linalg.norm(np.diff(axes[:, :, 0], axis=1), axis=-1)
    in_cells = pitches / np.linalg.norm(axes[:, 1:, step] + axes[:, :-1, step], axis=-1).clip(1) * 2
    width = float(np.median(in_cells[:, box - 1 :: box])) - 1
    return Gutters(box, len(axes) // box - 1, width) if width > _NARROWEST_GUTTER else Gutters()


def _farthest(mesh: Mesh, centres: Floats) -> float:
    return float(np.linalg.norm(mesh.cell_axes[:, 0] - centres, axis=1).max())
