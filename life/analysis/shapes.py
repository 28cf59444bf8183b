"""Small groups of cells, as arrays of (x, y, state) rows in reading order."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from life.cells.bits import States
from life.cells.box import Box
from life.cells.lists import to_cells
from life.cells.quadtree import Quadtree
from life.rules.neighbourhood import Symmetry

Shape = NDArray[np.int64]
Members = NDArray[np.intp]


def shape_of(tree: Quadtree, x: int, y: int) -> Shape:
    """The tree's cells, counted from (x, y)."""
    cells = to_cells(tree)
    shape = np.stack([cells.x, cells.y, cells.states], axis=1, dtype=np.int64)
    return moved(shape, cells.left - x, cells.top - y) if tree else shape


def moved(shape: Shape, dx: int, dy: int) -> Shape:
    return shape + np.array([dx, dy, 0], np.int64)


def in_reading_order(shape: Shape) -> Shape:
    return shape[np.lexsort((shape[:, 0], shape[:, 1]))]


def bounds_of(shape: Shape) -> Box:
    return Box.spanning(*shape[:, :2].min(axis=0).tolist(), *shape[:, :2].max(axis=0).tolist())


def at_origin(shape: Shape) -> Shape:
    """Moved so that its first cell is at (0, 0). The bytes of that are the same wherever the shape was."""
    return moved(shape, -shape[0, 0], -shape[0, 1])


def within(shape: Shape, box: Box) -> NDArray[np.bool_]:
    x, y = shape[:, 0], shape[:, 1]
    return (x >= box.x) & (x < box.right) & (y >= box.y) & (y < box.bottom)


def transformed(shape: Shape, symmetry: Symmetry) -> Shape:
    mirror_x, mirror_y, swap = symmetry
    mirrored = shape * np.array([-1 if mirror_x else 1, -1 if mirror_y else 1, 1], np.int64)
    return in_reading_order(mirrored[:, [1, 0, 2]] if swap else mirrored)


def canonical(shape: Shape, symmetries: Iterable[Symmetry]) -> bytes:
    return min(at_origin(transformed(shape, symmetry)).tobytes() for symmetry in symmetries)


def picture_of(shape: Shape) -> States:
    x, y, width, height = bounds_of(shape)
    picture = np.zeros((height, width), np.uint8)
    picture[shape[:, 1] - y, shape[:, 0] - x] = shape[:, 2]
    return picture


def clusters(shape: Shape, reach: int) -> list[Members]:
    """The cells' indices, grouped by chains of cells no more than `reach` apart."""
    if not len(shape):
        return []
    x, y = (_closed_up(shape[:, axis], reach + 1) for axis in (0, 1))
    stride = int(x.max()) + reach + 1
    keys, indices = y * stride + x, np.arange(len(shape), dtype=np.intp)
    # In each row, linking to the first and last cell in reach is enough: those between are linked along the row.
    ones, others = [], []
    for down in range(reach + 1):
        first = np.searchsorted(keys, keys + (down * stride - reach)) if down else indices + 1
        last = np.searchsorted(keys, keys + (down * stride + reach), side="right") - 1
        linked = np.flatnonzero(first <= last)
        ones += [linked, linked]
        others += [first[linked], last[linked]]
    one, other, leader = np.concatenate(ones), np.concatenate(others), indices
    while len(one):
        np.minimum.at(leader, np.maximum(one, other), np.minimum(one, other))
        while not np.array_equal(leader, further := leader[leader]):
            leader = further
        one, other = leader[one], leader[other]
        one, other = one[one != other], other[one != other]
    order = np.argsort(leader, kind="stable")
    starts = [0, *(np.flatnonzero(np.diff(leader[order])) + 1).tolist(), len(order)]
    return [order[start:stop] for start, stop in pairwise(starts)]


def _closed_up(coordinates: NDArray[np.int64], gap: int) -> NDArray[np.int64]:
    """Small coordinates with the same short distances, so that far-flung cells cannot overflow a key."""
    if np.ptp(coordinates) < 2**30:
        return coordinates - coordinates.min()
    distinct, which = np.unique(coordinates, return_inverse=True)
    return np.minimum(np.diff(distinct, prepend=distinct[0]), gap).cumsum()[which]
