"""Objects that lie across the joined edges of a grid."""

import numpy as np

from life.analysis.pieces import Piece
from life.analysis.shapes import Shape, bounds_of, in_reading_order
from life.cells.box import Box
from life.rules import Grid

_SEAM = 48  # how far beyond a joined edge an object is followed


def continued_over_seams(cells: Shape, grid: Grid) -> Shape:
    """The cells, and copies of those that are seen just beyond each joined edge."""
    if not len(cells):
        return cells
    room = bounds_of(cells).grow(_SEAM)
    width, height = grid.width or room.width, grid.height or room.height
    board = Box(0 if grid.width else room.x, 0 if grid.height else room.y, width, height)
    if board.grow(-2).covers(bounds_of(cells)):
        return cells
    across, down = min(_SEAM, grid.width), min(_SEAM, grid.height)
    strips = [Box(board.x - across, y, width + 2 * across, down) for y in (-down, height)]
    strips += [Box(x, board.y, across, height) for x in (-across, width)]
    keys, copies = (cells[:, 1] - board.y) * width + cells[:, 0] - board.x, [cells]
    for strip in strips:
        y, x = (axis.ravel() for axis in np.indices((strip.height, strip.width), np.int64))
        x, y = x + strip.x, y + strip.y
        from_x, from_y = grid.fold(x, y)
        wanted = (from_y - board.y) * width + from_x - board.x
        places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        alive = keys[places] == wanted
        copies.append(np.stack([x[alive], y[alive], cells[places[alive], 2]], axis=1))
    return in_reading_order(np.concatenate(copies))


def once_each(pieces: list[Piece], cells: Shape, grid: Grid) -> list[Piece]:
    """Of the copies of an object that lies across a seam, keep one."""
    folded = np.stack(grid.fold(cells[:, 0], cells[:, 1]), axis=1)
    on_board = (folded == cells[:, :2]).all(axis=1)
    kept, across = [], []
    for piece in pieces:
        count = np.count_nonzero(on_board[piece.members])
        if count == len(piece.members):
            kept.append(piece)
        elif count:
            across.append((count, piece))
    taken = set[tuple[int, int]]()
    for _, piece in sorted(across, key=lambda pair: (pair[1].cycle is None, -pair[0])):
        places = set(map(tuple, folded[piece.members].tolist()))
        if not places & taken:
            kept.append(piece)
            taken |= places
    return kept
