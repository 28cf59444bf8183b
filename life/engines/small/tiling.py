"""How a world is cut into tiles, each of which is one integer for each plane.

A tile has a rim that repeats its neighbours' cells, so it can be stepped alone for as many generations as the rim is
wide. A torus is one tile that is its own neighbour, and a walled board is one whose rim stays dead.
"""

from typing import NamedTuple

from life.cells.box import Box
from life.cells.grids import grid_box
from life.rules import Grid

Place = tuple[int, int]  # a tile's column and row

_PLANE_TILE = 112  # with its rim, 128
_RIM = 8


class Edge(NamedTuple):
    """The cells that the neighbour in one direction needs, and how many bits up they lie in its rim."""

    across: int
    down: int
    mask: int
    shift: int


class Tiling:
    """The cell (x, y) of a tile, counted from its rim's corner, is bit y * stride + x."""

    def __init__(self, first: Box, kind: str) -> None:
        """`first` is the tile at (0, 0). The kind is a grid's, or empty for the plane."""
        self.first, self.kind = first, kind
        width, height = first.width, first.height
        self.rim = rim = 1 if kind == "P" else min(_RIM, width, height)
        self.stride, self.rows = width + 2 * rim, height + 2 * rim
        self.bytes = -(-self.stride * self.rows // 8)
        self.core = self.mask(Box(rim, rim, width, height))
        self.room = self.core if kind == "P" else self.mask(Box(0, 0, self.stride, self.rows))
        sideways = (
            Edge(-1, 0, self.mask(Box(rim, rim, rim, height)), width),
            Edge(1, 0, self.mask(Box(width, rim, rim, height)), -width),
        )
        # These take in the side rims, and so the corners.
        upright = (
            Edge(0, -1, self.mask(Box(0, rim, self.stride, rim)), height * self.stride),
            Edge(0, 1, self.mask(Box(0, height, self.stride, rim)), -height * self.stride),
        )
        self.passes = () if kind == "P" else (sideways, upright)

    def mask(self, box: Box) -> int:
        rows, count = ((1 << box.width) - 1) << box.x, 1
        while count < box.height:
            more = min(count, box.height - count)
            rows, count = rows | rows << more * self.stride, count + more
        return rows << box.y * self.stride

    def neighbour(self, place: Place, edge: Edge) -> Place:
        return place if self.kind else (place[0] + edge.across, place[1] + edge.down)

    def box_of(self, place: Place) -> Box:
        return self.first.shift(place[0] * self.first.width, place[1] * self.first.height)

    def locate(self, x: int, y: int) -> tuple[Place, int]:
        """A cell's tile, and its bit."""
        column, across = divmod(x - self.first.x, self.first.width)
        row, down = divmod(y - self.first.y, self.first.height)
        return (column, row), (down + self.rim) * self.stride + across + self.rim


def board_tiling(grid: Grid) -> Tiling:
    return Tiling(grid_box(grid), grid.kind)


def plane_tiling(bounds: Box) -> Tiling:
    """With these cells in the middle of as few tiles as hold them."""
    spare_x, spare_y = -bounds.width % _PLANE_TILE, -bounds.height % _PLANE_TILE
    return Tiling(Box(bounds.x - spare_x // 2, bounds.y - spare_y // 2, _PLANE_TILE, _PLANE_TILE), "")
