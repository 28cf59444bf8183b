"""Where a bounded grid lies on the plane."""

from life import limits
from life.cells import algebra
from life.cells.box import Box
from life.cells.quadtree import Quadtree
from life.rules import Grid

_UNBOUNDED = 1 << limits.TREE_DEPTH + 2


def grid_box(grid: Grid) -> Box:
    """All the cells of a grid. An unbounded side is wider than any tree."""
    width, height = grid.width or _UNBOUNDED, grid.height or _UNBOUNDED
    return Box(-(width // 2), -(height // 2), width, height)


def board_around(grid: Grid, box: Box) -> Box:
    """The grid along each bounded axis, and the box along any other."""
    x, width = (grid.left, grid.width) if grid.width else (box.x, box.width)
    y, height = (grid.top, grid.height) if grid.height else (box.y, box.height)
    return Box(x, y, width, height)


def wrapped(cells: Quadtree, grid: Grid | None) -> Quadtree:
    """On a plain torus, bring in cells that lie up to one board beyond an edge. Other grids leave them out there."""
    if grid is None or not grid.plain_torus or not cells.bounds or grid_box(grid).covers(cells.bounds):
        return cells
    result = Quadtree.empty(cells.coding)
    for dx in {-grid.width, 0, grid.width}:
        for dy in {-grid.height, 0, grid.height}:
            if piece := algebra.crop(cells.shift(dx, dy), grid_box(grid)):
                result = algebra.combine(result, "|", piece)
    return result
