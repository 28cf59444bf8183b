"""HashLife: the plane as a quadtree in which equal squares are one node, and each node's future is remembered.

A node of side 2^L determines its central half for 2^(L-2) generations. This module keeps the root, and
turns any count into steps of a power of two; the kernel's node store does the recursion.
"""

import numpy as np
from numpy.typing import NDArray

from life import limits
from life.cells.bits import BLOCK, BLOCK_LEVEL, Ids, Words
from life.cells.box import Box
from life.cells.picture import Picture, picture_of_tree
from life.cells.quadtree import Quadtree, reachable
from life.engines.engine import over_budget
from life.engines.kernels.kernel import Kernel
from life.errors import TooLargeError

_FIRST_EXPONENT = 6
_EXACT_FLOAT = 2**53


class HashLife:
    def __init__(self, cells: Quadtree, kernel: Kernel, generation: int, strobes: bool) -> None:
        self._kernel, self._strobes, self.coding = kernel, strobes, cells.coding
        self._exponent = _FIRST_EXPONENT
        self._collected_at: int | None = None
        self._store = kernel.node_store()
        self.load(cells, generation)

    def load(self, cells: Quadtree, generation: int) -> None:
        """Take other cells. The futures already worked out stay known."""
        quarters = cells.leaves.view(np.uint32).reshape(-1, cells.planes, 2, 32, 2).transpose(0, 2, 4, 1, 3)
        leaves = self._store.add_leaves(np.ascontiguousarray(quarters).reshape(-1, cells.planes, 32))
        ids = self._store.join_all(leaves.reshape(-1, 4))
        for children in cells.branches:
            ids = self._store.join_all(ids[children])
        self.x, self.y, self.level, self.root = cells.x, cells.y, cells.level, int(ids[cells.root])
        self.generation = generation
        if self.level == BLOCK_LEVEL:
            self.level, self.root = self.level + 1, self._store.join(self.root, 0, 0, 0)

    def advance(self, count: int) -> None:
        if not self.root:
            self.generation += count
            return
        if self._store.full:
            self._collect_garbage()
        # Low bits go first, while the pattern is small. Steps then double, so that there is progress to show.
        exponent = min(self._exponent, (count & -count).bit_length() - 1)
        root, level = self.root, self.level
        while level < max(self.level, exponent + 1) + 2:
            nw, ne, sw, se = self._store.split(root)
            join = self._store.join
            root, level = join(join(0, 0, 0, nw), join(0, 0, ne, 0), join(0, sw, 0, 0), join(se, 0, 0, 0)), level + 1
        if level > limits.TREE_DEPTH + 2:
            raise TooLargeError(f"Going further would spread the pattern over more than 2^{limits.TREE_DEPTH} cells.")
        future = self._store.future(root, level, exponent, self.generation & self._strobes)
        if future is not None:
            self._set_root(future, level - 1)
            self.generation += 1 << exponent
            self._exponent = max(self._exponent, exponent + 1)

    def _set_root(self, root: int, level: int) -> None:
        """The new root shares its centre with the old. Shed its empty rim."""
        while level > BLOCK_LEVEL + 1:
            quarters = [self._store.split(child) for child in self._store.split(root)]
            if any(
                child and place != 3 - quarter for quarter in range(4) for place, child in enumerate(quarters[quarter])
            ):
                break
            root, level = self._store.join(*(quarters[quarter][3 - quarter] for quarter in range(4))), level - 1
        growth = (1 << level - 1) - (1 << self.level - 1)
        self.x, self.y, self.level, self.root = self.x - growth, self.y - growth, level, root

    def _collect_garbage(self) -> None:
        """Copy the living tree into a new store. If that bought no progress last time, take smaller steps too."""
        if self._collected_at == self.generation:
            if not self._exponent:
                raise over_budget()
            self._exponent //= 2
        self._collected_at, self._exponent = self.generation, max(self._exponent - 1, 0)
        cells = self.snapshot()
        self._store = self._kernel.node_store()
        self.load(cells, self.generation)

    def population(self) -> int:
        mass = self.masses(self.level, np.array([self.root], np.int32))[0]
        return int(mass) if mass < _EXACT_FLOAT else self.snapshot().population

    def snapshot(self) -> Quadtree:
        return reachable(self, self.x, self.y, self.level, self.root)

    def picture(self, box: Box, level: int) -> Picture:
        return picture_of_tree(self, box, level)

    def children(self, level: int, ids: Ids) -> Ids:
        return self._store.children(ids)

    def masses(self, level: int, ids: Ids) -> NDArray[np.float64]:
        return self._store.masses(ids)

    def block_bits(self, ids: Ids) -> Words:
        rows = self._store.leaf_rows(self._store.children(ids).ravel())
        planes = rows.shape[1]
        halves = np.ascontiguousarray(rows.reshape(-1, 2, 2, planes, 32).transpose(0, 3, 1, 4, 2))
        return halves.view(np.uint64).reshape(-1, planes, BLOCK)
