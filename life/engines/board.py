"""The engine for bounded grids: every cell stored, 64 to a word."""

import numpy as np

from life import limits
from life.cells import algebra
from life.cells import bits as packed
from life.cells.bits import BLOCK, Blocks, Words
from life.cells.box import Box
from life.cells.grids import board_around
from life.cells.picture import Picture, picture_of_blocks
from life.cells.quadtree import Quadtree
from life.engines.engine import over_budget
from life.engines.kernels.kernel import Kernel, Rim
from life.rules import Grid

_STRIP_MARGIN = 256
_CYCLE_CHECK = 64  # generations between looks for a repeat; even, so that a strobing rule is in the same phase


class Board:
    """On a grid that is unbounded one way, the board is laid out afresh before any cell can reach its ends."""

    def __init__(self, cells: Quadtree, grid: Grid, kernel: Kernel, generation: int) -> None:
        self.generation = generation
        self._grid, self._kernel, self._coding = grid, kernel, cells.coding
        self._lay_out(cells)

    def _lay_out(self, cells: Quadtree) -> None:
        grid = self._grid
        x, y, width, height = board_around(grid, (cells.bounds or Box(0, 0, 1, 1)).grow(_STRIP_MARGIN))
        down, across = -(-height // BLOCK), -(-width // BLOCK)
        if not grid.finite and (4 * 512 * cells.planes * down * across + 256 * (width + height) > limits.ENGINE_BYTES):
            raise over_budget()
        blocks = algebra.aligned(cells, x, y).blocks()
        words = np.zeros((cells.planes, down, BLOCK, across), np.uint64)
        if cells:
            rows, columns = blocks.rows + (blocks.y - y) // BLOCK, blocks.columns + (blocks.x - x) // BLOCK
            words[:, rows, :, columns] = blocks.bits[blocks.which]
        self._box = Box(x, y, width, height)
        self._sheet = self._kernel.sheet(words.reshape(cells.planes, down * BLOCK, across), _rim(grid, width, height))
        self._slice = max(1, self._kernel.words_per_slice // (words.size + 2 * (width + height) + 1000))
        self._laid_out_at = self._landmark_at = self.generation
        self._landmark: Words | None = None
        self._cycle = 0

    def advance(self, count: int) -> None:
        if self._cycle and count >= self._cycle:
            self.generation += count - count % self._cycle
            return
        age = self.generation - self._laid_out_at
        if not self._grid.finite and age >= _STRIP_MARGIN and not self._cycle:
            self._lay_out(self.snapshot())
            age = 0
        steps = min(count, self._slice, _CYCLE_CHECK - age % _CYCLE_CHECK)
        self._sheet.step(steps, self.generation & 1)
        self.generation += steps
        if count > 16 * _CYCLE_CHECK and not self._cycle and not (age + steps) % _CYCLE_CHECK:
            self._look_for_cycle()

    def _look_for_cycle(self) -> None:
        """Brent's method: once the board repeats, whole cycles can be skipped."""
        words, since = self._sheet.words(), self.generation - self._landmark_at
        if self._landmark is not None and np.array_equal(words, self._landmark):
            self._cycle, self._landmark = since, None
        elif since >= self._landmark_at - self._laid_out_at:
            self._landmark, self._landmark_at = words.copy(), self.generation

    def population(self) -> int:
        return int(np.bitwise_count(packed.occupied(self._sheet.words()[None])).sum(dtype=np.int64))

    def snapshot(self) -> Quadtree:
        return Quadtree.from_blocks(self._blocks(self._box))

    def picture(self, box: Box, level: int) -> Picture:
        return picture_of_blocks(self._blocks(box, level), box, level)

    def _blocks(self, box: Box, level: int = 0) -> Blocks:
        x, y = self._box[:2]
        seen = (box.overlap(self._box) or Box(x, y, 0, 0)).shift(-x, -y)
        unit = max(BLOCK, 1 << level)
        left, top = seen.x - seen.x % unit, seen.y - seen.y % unit
        words = self._sheet.words()[:, top : -(-seen.bottom // BLOCK) * BLOCK, left // BLOCK : -(-seen.right // BLOCK)]
        return packed.cut_into_blocks(words, x + left, y + top, self._coding)


def _rim(grid: Grid, width: int, height: int) -> Rim:
    """The ghosts beside the board come first, and then those above and below."""
    down, across = np.arange(height, dtype=np.int64), np.arange(-1, width + 1, dtype=np.int64)
    x = np.concatenate([np.full_like(down, -1), np.full_like(down, width), across, across])
    y = np.concatenate([down, down, np.full_like(across, -1), np.full_like(across, height)])
    from_x, from_y = grid.fold(x, y)
    joined = (from_x >= 0) & (from_x < width) & (from_y >= 0) & (from_y < height)
    plain_torus = grid.plain_torus and grid.finite
    return Rim(width, height, x[joined], y[joined], from_x[joined], from_y[joined], plain_torus)
