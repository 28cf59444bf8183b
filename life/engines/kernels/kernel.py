"""What the engines need from a kernel, and the choice of one."""

from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from life.cells.bits import Coordinates, Ids, Words
from life.rules import Rule


class Rim(NamedTuple):
    """The ring of ghost cells around a board: each (x, y) shows the cell (from_x, from_y). The rest are dead."""

    width: int
    height: int
    x: Coordinates
    y: Coordinates
    from_x: Coordinates
    from_y: Coordinates
    plain_torus: bool


class Sheet(Protocol):
    """A board's cells, in whatever layout suits the kernel."""

    def step(self, count: int, phase: int) -> None: ...

    def words(self) -> Words:
        """The cells as `[plane, y, word]`, padded with dead cells to whole blocks. Good until the next step."""


class TileArrays(NamedTuple):
    """Tile 0 is empty space. Even and odd generations have a buffer each."""

    cells: Words  # [buffer, tile, plane, y]
    awake: NDArray[np.uint8]  # [buffer, tile]: must this tile be stepped out of this buffer?
    around: Ids  # [tile, 9]: the 3x3 tiles centred on it, in reading order


class NodeStore(Protocol):
    """HashLife's nodes, each stored once. Id 0 is empty space at any level, and leaves are 32x32 cells."""

    @property
    def full(self) -> bool: ...
    def join(self, nw: int, ne: int, sw: int, se: int) -> int: ...
    def split(self, node: int) -> tuple[int, int, int, int]: ...
    def join_all(self, children: Ids) -> Ids: ...
    def children(self, ids: Ids) -> Ids: ...
    def masses(self, ids: Ids) -> NDArray[np.float64]: ...
    def add_leaves(self, rows: NDArray[np.uint32]) -> Ids: ...
    def leaf_rows(self, ids: Ids) -> NDArray[np.uint32]: ...

    def future(self, node: int, level: int, exponent: int, phase: int) -> int | None:
        """The node's central half after 2^exponent generations, or None after a few milliseconds of work on it.

        Finished parts are remembered, so calling again carries on.
        """


class Kernel(Protocol):
    words_per_slice: int  # how many it steps in a few milliseconds

    def sheet(self, words: Words, rim: Rim) -> Sheet: ...
    def step_tiles(self, tiles: TileArrays, candidates: Ids, count: int, buffer: int, phase: int) -> None: ...
    def node_store(self) -> NodeStore: ...


def best_kernel(rule: Rule) -> Kernel:
    """The SIMD kernel wherever it loads, and otherwise NumPy's."""
    return _best_kernel(rule.on(None))


@lru_cache(maxsize=16)
def _best_kernel(rule: Rule) -> Kernel:
    from life.engines.kernels.numpy_kernel import NumpyKernel
    from life.engines.kernels.simd.loader import load_kernel

    return load_kernel(rule) or NumpyKernel(rule)
