"""The SIMD kernel's Python side: it owns the arrays, and hands their addresses to the emitted code."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from life.cells.bits import BLOCK, Coordinates, Ids, Words, batches
from life.cells.box import Box
from life.cells.coding import coding_of
from life.engines.budget import Budget
from life.engines.kernels.kernel import NodeStore, Rim, Sheet, TileArrays
from life.engines.kernels.simd import stepping
from life.engines.kernels.simd.assembler import Module
from life.engines.kernels.simd.nodes import RECORD_BYTES, UNFINISHED, Header, write_nodes
from life.rules import Rule
from life.rules.circuit import Circuit
from life.rules.rule import circuits

_MISSES_PER_CALL = 4000  # 6 ms on a soup in Chromium
# Records, which with their table are 1.5 MB. The acorn to 2^20 in Chromium: 18 ms at 2^10, 15 at 2^15, 24 at 2^20.
_FIRST_CAPACITY = 2**15
_ENTRY_BYTES = 8
_RECORDS_PER_LEVEL = 16  # the most nodes or leaves that one level of the recursion adds between checks for room


def _address(array: NDArray[Any]) -> int:
    assert array.flags.c_contiguous
    return array.__array_interface__["data"][0]


class SimdKernel:
    """`instantiate` turns a module's bytes into an object with its functions. Each module is written on first use."""

    words_per_slice = 2_000_000  # 2 to 3 ms in Chromium

    def __init__(self, rule: Rule, instantiate: Callable[[bytes], Any]) -> None:
        self._circuits, self._planes, self._instantiate = circuits(rule), coding_of(rule).planes, instantiate
        self._step_board = self._load(stepping.write_board).step_board

    def _load(self, write: Callable[[Module, Sequence[Circuit]], None]) -> Any:
        module = Module()
        write(module, self._circuits)
        return self._instantiate(module.encode())

    @cached_property
    def _step_tiles(self) -> Any:
        return self._load(stepping.write_tiles).step_tiles

    @cached_property
    def _node_functions(self) -> Any:
        return self._load(write_nodes)

    def sheet(self, rim: Rim, planes: int) -> Sheet:
        return _RowSheet(self._step_board, rim, planes)

    def step_tiles(self, tiles: TileArrays, candidates: Ids, count: int, buffer: int, phase: int) -> None:
        cells, awake = tiles.cells, tiles.awake
        arrays = cells[buffer], cells[1 - buffer], awake[buffer], awake[1 - buffer], tiles.around, candidates
        self._step_tiles(*map(_address, arrays), len(candidates), count, phase)

    def node_store(self) -> NodeStore:
        return _ArenaStore(self._node_functions, self._planes)


class _RowSheet:
    """Rows of words with a ghost row above and below. A row's west ghost is the last bit of the row before."""

    def __init__(self, step_board: Any, rim: Rim, planes: int) -> None:
        height, self._across, self._planes = -(-rim.height // BLOCK) * BLOCK, -(-rim.width // BLOCK), planes
        self._step_board, self._rim, self._current = step_board, rim, 0
        self._stride = max(self._across + self._across % 2, -(-(rim.width + 2) // BLOCK))
        # Two rows above and below: the outer ones are only ever read, and bit 0 serves as a cell that is always dead.
        self._buffers = np.zeros((2, planes, height + 4, self._stride), np.uint64)

        down, across = np.arange(rim.height, dtype=np.int64), np.arange(-1, rim.width + 1, dtype=np.int64)
        ring = [self._bit(x, down) for x in (-1, rim.width)] + [self._bit(across, y) for y in (-1, rim.height)]
        targets = np.sort(np.concatenate(ring))
        sources = np.zeros_like(targets)
        sources[np.searchsorted(targets, self._bit(rim.x, rim.y))] = self._bit(rim.from_x, rim.from_y)
        # Ghosts that share a byte are kept apart, so that one need not wait for the other's store.
        order = np.argsort(targets & 7, kind="stable")
        self._ghosts = np.stack([sources[order], targets[order]], axis=1).astype(np.uint32)

    def _bit(self, x: Coordinates | int, y: Coordinates | int) -> Coordinates:
        return np.asarray((y + 2) * self._stride * BLOCK + x, np.int64)

    def step(self, count: int, phase: int) -> None:
        old, new, stride = self._buffers[self._current], self._buffers[1 - self._current], 8 * self._stride
        layout = 2 * stride, stride, 8 * self._across, self._rim.height, old[0].nbytes
        self._step_board(_address(old), _address(new), *layout, _address(self._ghosts), len(self._ghosts), count, phase)
        self._current ^= count & 1

    def areas(self, wanted: Box) -> Iterator[Box]:
        for band in batches(wanted.height, wanted.width * self._planes):
            yield Box(wanted.x, wanted.y + band.start, wanted.width, band.stop - band.start)

    def write(self, area: Box, words: Words) -> None:
        self.read(area)[:] = words

    def read(self, area: Box) -> Words:
        rows = self._buffers[self._current, :, 2:-2]
        words = rows[:, area.y * BLOCK : area.bottom * BLOCK, area.x : area.right]
        # Clear the ghosts below the board and east of it. The next step writes them again.
        if area.bottom * BLOCK > self._rim.height:
            rows[:, self._rim.height] = 0
        if area.right == self._across:
            words[:, :, -1] &= ~np.uint64(0) >> np.uint64(-self._rim.width % BLOCK)
        return words


def _table_entries(capacity: int) -> int:
    """A power of two, and at least two for each record."""
    return 2 << (capacity - 1).bit_length()


class _ArenaStore:
    def __init__(self, functions: Any, planes: int) -> None:
        self._join, self._future = functions.join, functions.future
        self._functions, self._planes, self._leaf_records = functions, planes, 1 + 4 * planes
        self._header = np.zeros(len(Header), np.uint32)
        self._scratch = np.zeros(planes * BLOCK + 4, np.uint64)
        self._arena, self._table = np.zeros((self._leaf_records, 8), np.int32), np.zeros((0, 2), np.int32)
        self._store = _address(self._header)
        self._header[Header.SCRATCH] = _address(self._scratch) + 16
        self._header[Header.USED] = self._leaf_records  # id 0 must read as an empty leaf too

    @property
    def _used(self) -> int:
        return self._header.item(Header.USED)

    @property
    def nbytes(self) -> int:
        return self._arena.nbytes + self._table.nbytes

    def _slack(self, level: int) -> int:
        return _RECORDS_PER_LEVEL * (level + self._leaf_records)

    def make_room(self, budget: Budget, leaves: int = 0, nodes: int = 0, level: int = 0) -> bool:
        # A slack each to pad the root, to make progress, for the recursion to stop, and to trim the result.
        needed = self._used + leaves * self._leaf_records + nodes + 4 * self._slack(level)
        if needed <= len(self._arena):
            return True
        doubled = max(_FIRST_CAPACITY, 1 << needed.bit_length())
        for capacity in (doubled * eighths // 8 for eighths in (8, 7, 6, 5)):
            if capacity >= needed and budget.grants(self._cost_of_growing(capacity)):
                self._grow(capacity)
                return True
        return False

    def _cost_of_growing(self, capacity: int) -> int:
        """The arena is replaced and then the table, and each is held twice while it is copied."""
        arena, table = capacity * RECORD_BYTES, _table_entries(capacity) * _ENTRY_BYTES
        return max(arena, arena - self._arena.nbytes + table)

    def _grow(self, capacity: int) -> None:
        arena, outgrown = np.zeros((capacity, 8), np.int32), self._table
        arena[: self._used] = self._arena[: self._used]
        self._arena = arena
        self._table = np.zeros((_table_entries(capacity), 2), np.int32)
        self._header[: Header.USED] = _address(arena), _address(self._table), len(self._table) - 1
        self._functions.rehash(self._store, _address(outgrown), len(outgrown))

    def join(self, nw: int, ne: int, sw: int, se: int) -> int:
        assert self._used < len(self._arena)
        return self._join(self._store, nw, ne, sw, se)

    def split(self, node: int) -> tuple[int, int, int, int]:
        nw, ne, sw, se = self._arena[node, :4].tolist()
        return nw, ne, sw, se

    def _batch(self, function: Any, items: NDArray[Any], records_each: int) -> Ids:
        assert self._used + len(items) * records_each <= len(self._arena)
        items, ids = np.ascontiguousarray(items), np.empty(len(items), np.int32)
        function(self._store, _address(items), len(items), _address(ids))
        return ids

    def join_all(self, children: Ids) -> Ids:
        return self._batch(self._functions.join_all, children, 1)

    def add_leaves(self, rows: NDArray[np.uint32]) -> Ids:
        return self._batch(self._functions.add_leaves, rows, self._leaf_records)

    def children(self, ids: Ids) -> Ids:
        return self._arena.take(ids, axis=0)[:, :4]

    def masses(self, ids: Ids) -> NDArray[np.float64]:
        return self._arena.view(np.float64)[ids, 3]

    def leaf_rows(self, ids: Ids) -> NDArray[np.uint32]:
        records = self._arena.take(np.add.outer(ids, np.arange(1, self._leaf_records, dtype=np.int32)), axis=0)
        return records.view(np.uint32).reshape(-1, self._planes, 32)

    def future(self, node: int, level: int, exponent: int, phase: int) -> int | None:
        limit = len(self._arena) - 2 * self._slack(level)
        self._header[Header.LIMIT : Header.SCRATCH] = limit, _MISSES_PER_CALL, exponent, phase
        result = self._future(self._store, node, level)
        return None if result == UNFINISHED else result
