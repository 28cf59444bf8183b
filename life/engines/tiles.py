"""The plane as 64x64 tiles, of which only those near a change are stepped.

Even and odd generations have a buffer each. So when the cells in and around a tile are as they were two
generations ago, its next state is already in the other buffer, and it sleeps: still lifes and blinkers
cost nothing. The kernel wakes tiles; this module makes sure that they exist before it needs them.
"""

import numpy as np

from life import limits
from life.cells import bits as packed
from life.cells.bits import BLOCK, BLOCK_LEVEL, Blocks, Coordinates, Ids
from life.cells.box import Box
from life.cells.picture import Picture, picture_of_block_masses, picture_of_blocks
from life.cells.quadtree import Quadtree
from life.engines.engine import over_budget
from life.engines.kernels.kernel import Kernel, TileArrays

_HORIZON = 60  # generations in which no change can cross the ring of tiles around the awake ones
_SWEEP_INTERVAL = 4096
_MIDDLE = 1 << 30  # a tile's key is (row + _MIDDLE) << 31 | column + _MIDDLE
_WIDEST_LEVEL = 34
_AROUND = np.array([(row << 31) + column for row in (-1, 0, 1) for column in (-1, 0, 1)], np.int64)


def tiles_can_hold(cells: Quadtree) -> bool:
    return cells.level <= _WIDEST_LEVEL and 2 * cells.block_count <= _most_tiles(cells.planes)


def _most_tiles(planes: int) -> int:
    """Growing the arrays holds the old ones and the new together for a moment."""
    return limits.ENGINE_BYTES * 2 // 3 // (1024 * planes + 64)


class Tiles:
    def __init__(self, cells: Quadtree, kernel: Kernel, generation: int) -> None:
        if not tiles_can_hold(cells):
            raise over_budget()
        self.generation = generation
        self._kernel, self._coding, self._planes = kernel, cells.coding, cells.planes
        blocks = cells.blocks()
        self._x, self._y = blocks.x, blocks.y
        self._start_afresh((blocks.rows + _MIDDLE << 31) + blocks.columns + _MIDDLE)
        self._arrays.cells[generation & 1, 1 : self._count] = blocks.bits[blocks.which]
        self._arrays.awake[generation & 1, 1 : self._count] = 1
        self._unknown_past = 2  # generations until both buffers hold true history

    def _start_afresh(self, keys: Coordinates) -> None:
        self._arrays = self._allocate(min(len(keys) * 3 // 2 + 32, _most_tiles(self._planes)))
        self._keys = np.array([-1], np.int64)
        self._sorted_keys, self._sorted_ids = self._keys, np.zeros(1, np.int32)
        self._populations = np.zeros((2, 1), np.int64)  # -1 where out of date
        self._candidates, self._horizon = np.zeros(0, np.int32), 0
        self._add(keys)
        self._swept_count, self._swept_at = self._count, self.generation

    def _allocate(self, capacity: int) -> TileArrays:
        cells = np.zeros((2, capacity, self._planes, BLOCK), np.uint64)
        return TileArrays(cells, np.zeros((2, capacity), np.uint8), np.zeros((capacity, 9), np.int32))

    @property
    def _count(self) -> int:
        return len(self._keys)

    def _add(self, keys: Coordinates) -> None:
        old, count = self._count, self._count + len(keys)
        if count > _most_tiles(self._planes):
            raise over_budget()
        if count > len(self._arrays.around):
            arrays = self._allocate(min(count * 3 // 2, _most_tiles(self._planes)))
            arrays.cells[:, :old], arrays.awake[:, :old] = self._arrays.cells[:, :old], self._arrays.awake[:, :old]
            arrays.around[:old] = self._arrays.around[:old]
            self._arrays = arrays
        ids = np.arange(old, count, dtype=np.int32)
        self._keys = np.concatenate([self._keys, keys])
        self._populations = np.concatenate([self._populations, np.full((2, len(keys)), -1, np.int64)], axis=1)
        merged = np.concatenate([self._sorted_keys, keys])
        order = np.argsort(merged, kind="stable")
        self._sorted_keys, self._sorted_ids = merged[order], np.concatenate([self._sorted_ids, ids])[order]

        wanted = keys[:, None] + _AROUND
        places = np.minimum(np.searchsorted(self._sorted_keys, wanted), count - 1)
        around = self._sorted_ids[places] * (self._sorted_keys[places] == wanted)
        self._arrays.around[ids] = around
        self._arrays.around[around, np.arange(8, -1, -1)] = ids[:, None]

    def _awake(self) -> Ids:
        return np.flatnonzero(self._arrays.awake[self.generation & 1, : self._count]).astype(np.int32)

    def _sweep(self) -> None:
        """Forget the tiles that are empty and asleep."""
        cells, awake = self._arrays.cells[:, : self._count], self._arrays.awake[:, : self._count]
        kept = np.flatnonzero(packed.nonempty(cells[0]) | packed.nonempty(cells[1]) | awake.any(axis=0))
        if 4 * len(kept) > 3 * self._count:
            self._swept_count, self._swept_at = self._count, self.generation
            return
        self._start_afresh(self._keys[kept])
        for buffer in (0, 1):
            cells[buffer].take(kept, axis=0, out=self._arrays.cells[buffer, 1 : self._count], mode="clip")
        self._arrays.awake[:, 1 : self._count] = awake[:, kept]

    def _make_room(self) -> None:
        if self._count > 2 * self._swept_count + 64 or self.generation > self._swept_at + _SWEEP_INTERVAL:
            self._sweep()
        awake = self._awake()
        tile, direction = np.nonzero(self._arrays.around[awake] == 0)
        if len(tile):
            self._add(np.unique(self._keys[awake[tile]] + _AROUND[direction]))
        near = np.zeros(self._count, np.bool_)
        near[self._arrays.around[awake]] = True
        self._candidates, self._horizon = np.flatnonzero(near).astype(np.int32), _HORIZON

    def advance(self, count: int) -> None:
        if not self._horizon:
            self._make_room()
        if not len(self._candidates):
            self.generation += count
            return
        work = len(self._candidates) * self._planes * BLOCK
        steps = min(count, self._horizon, max(1, self._kernel.words_per_slice // work))
        parity = self.generation & 1
        if self._unknown_past:
            self._arrays.awake[parity, self._candidates] = 1
            self._unknown_past, steps = self._unknown_past - 1, 1
        self._kernel.step_tiles(self._arrays, self._candidates, steps, parity, parity)
        self._populations[:, self._candidates] = -1
        self._horizon -= steps
        self.generation += steps

    def _tile_populations(self) -> Coordinates:
        populations = self._populations[self.generation & 1]
        stale = np.flatnonzero(populations < 0)
        populations[stale] = packed.populations(self._arrays.cells[self.generation & 1, stale])
        return populations

    def population(self) -> int:
        return int(self._tile_populations().sum())

    def _blocks(self) -> Blocks:
        keys, ids = self._keys[1:], np.arange(1, self._count, dtype=np.int32)
        cells = self._arrays.cells[self.generation & 1, : self._count]
        return Blocks(
            self._x, self._y, (keys & 2 * _MIDDLE - 1) - _MIDDLE, (keys >> 31) - _MIDDLE, ids, cells, self._coding
        )

    def snapshot(self) -> Quadtree:
        return Quadtree.from_blocks(self._blocks())

    def picture(self, box: Box, level: int) -> Picture:
        blocks, reach = self._blocks(), BLOCK * _MIDDLE
        seen = box.shift(-self._x, -self._y).overlap(Box(-reach, -reach, 2 * reach, 2 * reach)) or Box(0, 0, 0, 0)
        unit = 1 << min(max(level, BLOCK_LEVEL), _WIDEST_LEVEL + 2)
        left, top = seen.x - seen.x % unit, seen.y - seen.y % unit
        columns, rows = blocks.columns - left // BLOCK, blocks.rows - top // BLOCK
        populations = self._tile_populations()[1:]
        shown = (columns >= 0) & (columns * BLOCK < seen.right - left) & (populations > 0)
        shown &= (rows >= 0) & (rows * BLOCK < seen.bottom - top)
        blocks = blocks._replace(
            x=self._x + left, y=self._y + top, columns=columns[shown], rows=rows[shown], which=blocks.which[shown]
        )
        if level >= BLOCK_LEVEL:
            return picture_of_block_masses(blocks, populations[shown], level)
        which = np.arange(len(blocks.which), dtype=np.int32)
        return picture_of_blocks(blocks._replace(which=which, bits=blocks.bits[blocks.which]), box, level)
