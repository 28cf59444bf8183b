"""Between quadtrees and lists of cells or runs, with no Python loop per cell."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from life import limits
from life.cells import algebra
from life.cells import bits as packed
from life.cells.bits import BLOCK, Blocks, Coordinates, States
from life.cells.coding import TWO_STATES, StateCoding
from life.cells.quadtree import Quadtree
from life.errors import TooLargeError

_WIDEST_SPAN = 2**60
_WORDS_AT_ONCE = 2**16


class Cells(NamedTuple):
    """Cells in reading order, counted from the corner (left, top)."""

    left: int
    top: int
    x: Coordinates
    y: Coordinates
    states: States


class TreeBuilder:
    """Collects runs of cells in batches, so that memory follows the blocks and not the text they came from."""

    def __init__(self, coding: StateCoding) -> None:
        self._coding, self._planes = coding, coding.planes
        self._slots: dict[tuple[int, int], int] = {}
        self._bits = np.zeros((1, coding.planes, BLOCK), np.uint64)

    def add_runs(self, x: Coordinates, y: Coordinates, lengths: Coordinates, states: States) -> None:
        words = (x + lengths - 1 >> 6) - (x >> 6) + 1
        ends = words.cumsum(dtype=np.int64)
        if len(ends):
            packed.check_block_count(int(ends[-1]) // BLOCK, self._planes)
            cuts = np.searchsorted(ends, np.arange(0, int(ends[-1]), _WORDS_AT_ONCE, dtype=np.int64), side="right")
            for start, stop in zip(cuts.tolist(), [*cuts.tolist()[1:], len(x)], strict=True):
                if start < stop:
                    self._add(x[start:stop], y[start:stop], lengths[start:stop], words[start:stop], states[start:stop])

    def _add(self, x: Coordinates, y: Coordinates, lengths: Coordinates, words: Coordinates, states: States) -> None:
        run = np.repeat(np.arange(len(x), dtype=np.intp), words.astype(np.intp))
        columns, x, y = packed.consecutive(x >> 6, words), x[run], y[run]
        low = np.maximum(x - (columns << 6), 0).astype(np.uint64)
        high = np.minimum(x + lengths[run] - (columns << 6), BLOCK).astype(np.uint64)
        masks = ~np.uint64(0) >> np.uint64(BLOCK) - (high - low) << low

        # Neighbouring runs mostly share a block, so only the changes need to be sorted and looked up.
        rows = y >> 6
        changes = np.ones(len(rows), np.bool_)
        changes[1:] = (columns[1:] != columns[:-1]) | (rows[1:] != rows[:-1])
        places = np.stack([columns[changes], rows[changes]], axis=1)
        first, which = packed.distinct_rows(places)
        slots = [self._slots.setdefault((column, row), len(self._slots)) for column, row in places[first].tolist()]
        packed.check_block_count(len(self._slots), self._planes)
        if len(self._slots) > len(self._bits):
            room = min(2 * len(self._slots), limits.BLOCKS) - len(self._bits)
            self._bits = np.concatenate([self._bits, np.zeros((room, self._planes, BLOCK), np.uint64)])
        slot = np.array(slots, np.intp)[which][changes.cumsum(dtype=np.intp) - 1]
        word = slot * (self._planes * BLOCK) + (y & 63).astype(np.intp)
        for plane, chosen in enumerate(self._coding.split(states[run])):
            np.bitwise_or.at(self._bits.reshape(-1), word[chosen] + plane * BLOCK, masks[chosen])

    def tree(self, x: int = 0, y: int = 0) -> Quadtree:
        places = np.array(list(self._slots), np.int64).reshape(-1, 2)
        which = np.arange(len(places), dtype=np.int32)
        return Quadtree.from_blocks(
            Blocks(x, y, places[:, 0], places[:, 1], which, self._bits[: len(places)], self._coding)
        )


def from_cells(cells: Cells, coding: StateCoding) -> Quadtree:
    builder = TreeBuilder(coding)
    builder.add_runs(cells.x, cells.y, np.ones(len(cells.x), np.int64), cells.states)
    return builder.tree(cells.left, cells.top)


def from_points(xs: Sequence[int], ys: Sequence[int], coding: StateCoding = TWO_STATES) -> Quadtree:
    """Live cells at coordinates of any size."""
    if not len(xs):
        return Quadtree.empty(coding)
    left, top = min(xs), min(ys)
    x, y = np.array(xs, object) - left, np.array(ys, object) - top
    width, height = x.max(), y.max()
    if max(width, height) < _WIDEST_SPAN:
        return from_cells(Cells(left, top, x.astype(np.int64), y.astype(np.int64), np.ones(len(x), np.uint8)), coding)
    near = x <= width // 2 if width > height else y <= height // 2
    halves = [from_points((x[side] + left).tolist(), (y[side] + top).tolist(), coding) for side in (near, ~near)]
    return algebra.combine(halves[0], "|", halves[1])


def cells_in_batches(tree: Quadtree) -> Iterator[Cells]:
    """All the cells in reading order, some rows of blocks at a time, from one and the same corner."""
    if tree.population > limits.LISTED_CELLS:
        raise TooLargeError(f"The pattern is too large for this: it has more than {limits.LISTED_CELLS:,} cells.")
    blocks = tree.blocks()
    # One entry for each row of each block, ordered by the row on the plane and then from left to right.
    order = np.lexsort((blocks.columns, blocks.rows))
    bands = np.flatnonzero(np.diff(blocks.rows[order], prepend=np.int64(-1)))
    starts = bands[np.diff(bands // (_WORDS_AT_ONCE // BLOCK), prepend=-1) != 0].tolist()
    for start, stop in zip(starts, [*starts[1:], len(order)][: len(starts)], strict=True):
        batch = order[start:stop]
        bits = blocks.bits[blocks.which[batch]]
        block, line = np.nonzero(packed.occupied(bits))
        y = blocks.rows[batch][block] * BLOCK + line
        reading = np.argsort(y, kind="stable")
        block, line, y = block[reading], line[reading], y[reading]
        words = np.zeros((-(-len(y) // BLOCK) * BLOCK, tree.planes), np.uint64)
        words[: len(y)] = bits[block, :, line]
        states = packed.unpack(words.reshape(-1, BLOCK, tree.planes).transpose(0, 2, 1), tree.coding).ravel()
        places = np.flatnonzero(states.view(np.bool_) if tree.planes == 1 else states)
        x = (blocks.columns[batch] * BLOCK)[block][places >> 6] + (places & 63)
        yield Cells(blocks.x, blocks.y, x, y[places >> 6], states[places])


def to_cells(tree: Quadtree) -> Cells:
    batches = list(cells_in_batches(tree))
    if not batches:
        return Cells(0, 0, np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.uint8))
    left, top, x, y, states = zip(*batches, strict=True)
    return Cells(left[0], top[0], np.concatenate(x), np.concatenate(y), np.concatenate(states))


def points(tree: Quadtree) -> Iterator[tuple[int, int]]:
    """The coordinates of every cell that is not dead."""
    if 1 << tree.level > _WIDEST_SPAN:
        for quarter in tree.quarters():
            yield from points(quarter)
        return
    for cells in cells_in_batches(tree):
        yield from zip((cells.x.astype(object) + cells.left), (cells.y.astype(object) + cells.top), strict=True)
