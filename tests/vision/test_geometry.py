"""Lattices, boards' extents and meshes, without a network."""

import numpy as np
import pytest

from sudokulens.puzzle.shape import CLASSIC, shape_of
from sudokulens.vision.cells.cutting import cut_cells
from sudokulens.vision.locate.extent import board_extents
from sudokulens.vision.locate.lattice import aligned_lattice, centre_points, lattices
from sudokulens.vision.locate.mesh import TURNS, Mesh, opposite, turned

PITCH, ORIGIN = 10, 30


def maps(columns, rows, box=(3, 3), left=0):
    """Centres for a block of cells, and edges for boxes that start `left` cells into it."""
    y, x = (np.indices((260, 260), np.float32) - ORIGIN) / PITCH
    inside = (x > 0) & (x < columns) & (y > 0) & (y < rows)
    centres = np.exp(-((x % 1 - 0.5) ** 2 + (y % 1 - 0.5) ** 2) / 0.06) * inside
    edges = ((x - left + 0.15) % box[1] < 0.3) | ((y + 0.15) % box[0] < 0.3)
    return centres, edges.astype(np.float32)


def boards(centres, edges, shapes=(CLASSIC,)):
    return [
        w
        for found in lattices(centre_points(centres))
        for w in board_extents(found, centres, edges, shapes)
    ]


def test_a_lattice_follows_a_bend_and_ignores_strays():
    column, row = (axis.ravel() for axis in np.indices((9, 9)))
    points = (10 * column + 0.3 * column**2 + 1j * (10 * row + 4 * np.sin(column / 3))) * 1j**0.2
    [lattice] = lattices(np.append(points, [300 + 5j, 45 - 28j]))
    corner = min(lattice)
    assert len(lattice) == 81
    assert lattice[corner[0] + 8, corner[1] + 2].point == points[8 * 9 + 2]


def test_a_seed_beside_a_gap_does_not_skip_every_other_column():
    columns = np.array([8, *range(8), 9.45, 10.45, 11.45])
    points = (10 * columns + 10j * np.array([4, 0, 1, 2, 3, 5, 6, 7, 8])[:, None]).ravel()
    assert all(abs(node.across) < 16 for each in lattices(points) for node in each.values())


def test_points_that_formed_too_small_a_lattice_can_join_another():
    block = (10 * np.arange(9) + 10j * np.arange(9)[:, None]).ravel()
    # A cross that is tried first, and whose left arm is a point of the block.
    cross = 83.2 + 40j + 3.2 * np.array([0, 1, 1j, -1j])
    [lattice] = lattices(np.append(cross, block))
    assert {node.point for node in lattice.values()} == set(block)


def test_box_edges_tell_the_board_from_a_number_pad_beside_it():
    [board] = boards(*maps(10, 9, left=1))
    assert board.share_seen == 1
    assert board.map_points.min(axis=0) == pytest.approx([45, 35], abs=0.1)


def test_box_edges_tell_which_side_of_a_board_is_missing():
    [board] = boards(*maps(8, 9, left=-1))
    assert board.board_points[:, 0].min() == 1.5


def test_a_board_that_could_lie_either_way_is_not_placed():
    centres, edges = maps(8, 9)
    assert boards(centres, edges * 0) == []


def test_part_of_a_larger_board_is_no_board():
    assert boards(*maps(16, 16, box=(4, 4))) == []
    assert boards(*maps(12, 12, box=(3, 4))) == []


def test_the_box_shape_comes_from_the_edges():
    [board] = boards(*maps(6, 6, box=(3, 2)), shapes=(CLASSIC, shape_of(2, 3), shape_of(3, 2)))
    assert board.shape == shape_of(3, 2)


def test_a_mesh_bends_with_its_points():
    board = np.indices((9, 9)).reshape(2, -1).T + 0.5

    def bent(points):
        return 40 * points + np.outer(12 * np.sin(points[:, 0] / 3), [0, 1])

    mesh = Mesh.through(board, bent(board), 9)
    assert mesh.nodes[4, 5] == pytest.approx(bent(np.array([[5.0, 4.0]]))[0], abs=0.5)
    assert mesh.nodes[0, 0] == pytest.approx([0, 0], abs=3)


@pytest.mark.parametrize("turn", range(TURNS))
@pytest.mark.parametrize("cell", [20, 90])
def test_cells_are_cut_in_the_order_of_the_turned_mesh(turn, cell):
    shades = np.arange(81, dtype=np.uint8).reshape(9, 9) * 3
    picture = np.ascontiguousarray(turned(np.kron(shades, np.ones((cell, cell), np.uint8)), turn))
    span = np.arange(10.0) * cell - 0.5
    mesh = Mesh.square(span).turned(opposite(turn))
    assert (cut_cells(picture, mesh)[:, 4:28, 4:28] == shades.reshape(81, 1, 1)).all()


def test_boxes_that_stand_apart_are_joined_and_their_gutters_measured():
    line = np.arange(9) + np.arange(9) // 3
    points = (PITCH * (line + 1j * line[:, None]) + ORIGIN * (1 + 1j)).ravel()
    assert max(map(len, lattices(points))) < 81
    lattice = aligned_lattice(points)
    flat = np.ones((260, 260), np.float32)
    [board] = board_extents(lattice, flat, flat * 0, [CLASSIC])
    assert [gutters.width for gutters in board.gutters] == pytest.approx([1, 1])
    mesh = Mesh.through(board.board_points, board.map_points, 9, board.gutters)
    assert mesh.cell_axes[:, 0] @ (1, 1j) == pytest.approx(points, abs=0.01)
    assert mesh.turned(1).cell_side == pytest.approx(PITCH)


def test_a_small_patch_of_cells_without_boxes_is_no_board():
    centres, edges = maps(4, 4, box=(2, 2))
    assert len(boards(centres, edges, [shape_of(2, 2)])) == 1
    assert boards(centres, edges * 0, [shape_of(2, 2)]) == []
