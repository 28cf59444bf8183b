"""Between quadtrees and lists of cells or runs, with no Python loop per cell.

Both ways go in batches of a few milliseconds, so that callers can pause between them.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from life import limits
from life.cells import bits as packed
from life.cells.bits import BLOCK, BLOCK_LEVEL, Blocks, Coordinates, Ids, States, Words
from life.cells.coding import TWO_STATES, StateCoding
from life.cells.quadtree import Quadtree, reachable
from life.errors import TooLargeError
from life.work import Work, finish

_NARROW_LEVEL = 60  # coordinates below 2^60 can be added and subtracted in 64 bits
_LONG_RUN = 4 * BLOCK  # so that it covers some whole words, wherever it starts
_BLOCKS_AT_ONCE = 2**10
_SPARE_LEAVES = 2**14  # 8 MB, which takes a few milliseconds to clear
_WORDS_AT_ONCE = 2**11  # of a soup, these are about 30,000 runs
_CELLS_AT_ONCE = 2**16
_FULL_WORD = ~np.uint64(0)


class Cells(NamedTuple):
    """Cells in reading order, counted from the corner (left, top)."""

    left: int
    top: int
    x: Coordinates
    y: Coordinates
    states: States


class Runs(NamedTuple):
    """Stretches of one state within a row. None is dead or empty."""

    x: Coordinates
    y: Coordinates
    lengths: Coordinates
    states: States

    def only(self, chosen: slice | NDArray[Any]) -> "Runs":
        return Runs(self.x[chosen], self.y[chosen], self.lengths[chosen], self.states[chosen])


class _Strips(NamedTuple):
    """Equal squares side by side: those in `rows[i]`, from `starts[i]` up to `stops[i]`, all hold `values[i]`."""

    rows: Coordinates
    starts: Coordinates
    stops: Coordinates
    values: NDArray[Any]

    @property
    def area(self) -> int:
        return int((self.stops - self.starts).sum(dtype=np.int64))


def _overlaid(*layers: _Strips) -> Work[_Strips]:
    """Strips that do not overlap, from ones that may. Where they do, their values must have no bit in common."""
    rows = np.concatenate([strips.rows for strips in layers] * 2)
    columns = np.concatenate([strips.starts for strips in layers] + [strips.stops for strips in layers])
    yield
    order = np.lexsort((columns, rows))
    yield
    rows, columns = rows[order], columns[order]
    # A value is switched on at its start and off at its stop, so nothing is left on at the end of a row.
    values = np.bitwise_xor.accumulate(np.concatenate([strips.values for strips in layers] * 2)[order], axis=0)
    yield
    edges = np.flatnonzero(columns[:-1] != columns[1:])
    edges = edges[values[edges].any(axis=1)]
    return _Strips(rows[edges], columns[edges], columns[edges + 1], values[edges])


def _parents(nodes: _Strips) -> Work[_Strips]:
    """The level above some nodes, whose values are their ids. A parent's value is its four children."""
    rows, starts, stops, ids = nodes
    halves = []
    for east in (0, 1):
        first, beyond = starts + (1 - east) >> 1, stops + (1 - east) >> 1
        present = np.flatnonzero(first != beyond)
        children, south = np.zeros((len(present), 4), np.int32), (rows[present] & 1).astype(np.intp)
        children[np.arange(len(present), dtype=np.intp), 2 * south + east] = ids[present]
        halves.append(_Strips(rows[present] >> 1, first[present], beyond[present], children))
        yield
    return (yield from _overlaid(*halves))


def _branches(nodes: _Strips) -> Work[list[Ids]]:
    """Every level above blocks whose rows and columns count from 0. Each strip of a level is one shared node."""
    branches, size = list[Ids](), 0
    extent = max(int(nodes.rows.max()), int(nodes.stops.max()) - 1).bit_length()
    if BLOCK_LEVEL + extent > limits.TREE_DEPTH:
        raise TooLargeError(f"The pattern is too large: it spans more than 2^{limits.TREE_DEPTH} cells.")
    for levels_left in range(extent, 0, -1):
        if nodes.rows.dtype == object and levels_left <= _NARROW_LEVEL:
            rows, starts, stops = (axis.astype(np.int64) for axis in nodes[:3])
            nodes = _Strips(rows, starts, stops, nodes.values)
        nodes = yield from _parents(nodes)
        branches.append(np.concatenate([np.zeros((1, 4), np.int32), nodes.values]))
        nodes = nodes._replace(values=np.arange(1, len(nodes.rows) + 1, dtype=np.int32))
        if (size := size + branches[-1].nbytes) > limits.BRANCH_BYTES:
            raise TooLargeError(
                "The pattern is too large: its cells lie so far apart that the space between them "
                f"would take more than {limits.BRANCH_BYTES // limits.MEGABYTE} MB."
            )
        yield
    return branches


class TreeBuilder:
    """Collects runs of cells in batches, so that memory follows the blocks and not the text they came from."""

    def __init__(self, coding: StateCoding) -> None:
        self._coding, self._planes = coding, coding.planes
        self._leaves = np.zeros((2, coding.planes, BLOCK), np.uint64)
        self._ids: dict[tuple[int, int], int] = {}  # of the leaf at each column and row
        self._places: list[Coordinates] = []  # the same columns and rows, in the order of their ids
        self._full_lines: list[_Strips] = []  # with a word for each plane, whose bit y says that line y is full

    def add_runs(self, runs: Runs) -> None:
        """A word at a time. Runs of the same state may overlap."""
        x, y, lengths, states = runs
        if not len(x):
            return
        words = (x + lengths - 1 >> BLOCK_LEVEL) - (x >> BLOCK_LEVEL) + 1
        run = np.repeat(np.arange(len(x), dtype=np.intp), words.astype(np.intp))
        columns, x, y = packed.consecutive(x >> BLOCK_LEVEL, words), x[run], y[run]
        low = np.maximum(x - (columns << BLOCK_LEVEL), 0).astype(np.uint64)
        high = np.minimum(x + lengths[run] - (columns << BLOCK_LEVEL), BLOCK).astype(np.uint64)
        masks = _FULL_WORD >> np.uint64(BLOCK) - (high - low) << low
        self._add_words(columns, y, masks, states[run])

    def add_separate_runs(self, runs: Runs) -> None:
        """Runs that overlap no others. The middle of a long one costs the same whatever its length."""
        is_long = runs.lengths >= _LONG_RUN
        if not is_long.any():
            self.add_runs(runs)
            return
        x, y, lengths, states = runs.only(is_long)
        starts, stops = (x >> BLOCK_LEVEL) + 1, x + lengths >> BLOCK_LEVEL
        lines = np.stack(self._coding.split(states), axis=1).astype(np.uint64) << (y & 63).astype(np.uint64)[:, None]
        self._full_lines.append(finish(_overlaid(_Strips(y >> BLOCK_LEVEL, starts, stops, lines))))
        packed.check_block_count(self._full_lines[-1].area, self._planes)
        heads = Runs(x, y, (starts << BLOCK_LEVEL) - x, states)
        tails = Runs(stops << BLOCK_LEVEL, y, x + lengths & 63, states)
        for short in (runs.only(~is_long), heads, tails.only(tails.lengths > 0)):
            self.add_runs(short)

    def add_points(self, xs: Sequence[int], ys: Sequence[int]) -> None:
        """Live cells at coordinates of any size."""
        if len(xs):
            is_narrow = max(-min(xs), max(xs), -min(ys), max(ys)) < 1 << _NARROW_LEVEL
            x, y = np.array([xs, ys], np.int64 if is_narrow else object)
            self._add_words(x >> BLOCK_LEVEL, y, np.uint64(1) << (x & 63).astype(np.uint64), np.ones(len(x), np.uint8))

    def _add_words(self, columns: Coordinates, y: Coordinates, masks: Words, states: States) -> None:
        word = self._leaves_at(columns, y >> BLOCK_LEVEL) * (self._planes * BLOCK) + (y & 63).astype(np.intp)
        for plane, chosen in enumerate(self._coding.split(states)):
            np.bitwise_or.at(self._leaves.reshape(-1), word[chosen] + plane * BLOCK, masks[chosen])

    def _leaves_at(self, columns: Coordinates, rows: Coordinates) -> NDArray[np.intp]:
        # Neighbouring runs mostly share a block, so only the changes need to be sorted and looked up.
        changes = np.ones(len(rows), np.bool_)
        changes[1:] = (columns[1:] != columns[:-1]) | (rows[1:] != rows[:-1])
        places = np.stack([columns[changes], rows[changes]], axis=1)
        first, which = packed.distinct_rows(places)
        places, known, known_before = places[first], self._ids, len(self._ids)
        ids = np.array([known.setdefault((column, row), len(known) + 1) for column, row in places.tolist()], np.intp)
        if len(known) > known_before:
            packed.check_block_count(len(known), self._planes)
            self._places.append(places[ids > known_before])
            if len(known) >= len(self._leaves):
                self._resize(len(known) + min(len(known), _SPARE_LEAVES // self._planes))
        return ids[which][changes.cumsum(dtype=np.intp) - 1]

    def _resize(self, leaf_count: int) -> None:
        """In place, since a copy would double the largest thing in memory. No view of the leaves is ever kept."""
        self._leaves.resize((1 + leaf_count, self._planes, BLOCK), refcheck=False)

    def tree(self, x: int = 0, y: int = 0) -> Work[Quadtree]:
        """The tree takes the leaves over, so nothing may be added afterwards."""
        if not self._places:
            return Quadtree.empty(self._coding)
        columns, rows = np.concatenate(self._places).T
        self._ids.clear()
        yield
        self._resize(len(rows))
        blocks = _Strips(rows, columns, columns + 1, np.arange(1, len(rows) + 1, dtype=np.int32))
        if self._full_lines:
            blocks = yield from self._with_full_lines(blocks)
        left, top = int(blocks.starts.min()), int(blocks.rows.min())
        branches = yield from _branches(
            _Strips(blocks.rows - top, blocks.starts - left, blocks.stops - left, blocks.values)
        )
        return Quadtree(x + BLOCK * left, y + BLOCK * top, self._leaves, branches, self._coding)

    def _with_full_lines(self, blocks: _Strips) -> Work[_Strips]:
        """Draw the middles of long runs. Blocks that hold nothing else share a leaf with all that are like them."""

        def valued(strips: _Strips, part: int | slice) -> _Strips:
            id_and_lines = np.zeros((len(strips.rows), 1 + self._planes), np.uint64)
            id_and_lines[:, part] = strips.values
            return strips._replace(values=id_and_lines)

        blocks = yield from _overlaid(
            valued(blocks, 0), *(valued(strips, slice(1, None)) for strips in self._full_lines)
        )
        packed.check_block_count(blocks.area, self._planes)
        yield
        ids, lines = blocks.values[:, 0].astype(np.int32), blocks.values[:, 1:]
        only_lines = np.flatnonzero(ids == 0)
        first, which = packed.distinct_rows(lines[only_lines])
        to_draw = np.concatenate([np.flatnonzero((ids != 0) & lines.any(axis=1)), only_lines[first]])
        ids[only_lines] = len(self._leaves) + which
        self._resize(len(self._leaves) - 1 + len(first))
        for start in range(0, len(to_draw), _BLOCKS_AT_ONCE):
            yield
            batch = to_draw[start : start + _BLOCKS_AT_ONCE]
            is_full = lines[batch][:, :, None] >> np.arange(BLOCK, dtype=np.uint64) & np.uint64(1)
            self._leaves[ids[batch]] |= is_full * _FULL_WORD
        return blocks._replace(values=ids)


def from_cells(cells: Cells, coding: StateCoding) -> Quadtree:
    builder = TreeBuilder(coding)
    runs = Runs(cells.x, cells.y, np.ones(len(cells.x), np.int64), cells.states).only(cells.states != 0)
    for start in range(0, len(runs.x), _CELLS_AT_ONCE):
        builder.add_runs(runs.only(slice(start, start + _CELLS_AT_ONCE)))
    return finish(builder.tree(cells.left, cells.top))


def from_points(xs: Sequence[int], ys: Sequence[int], coding: StateCoding = TWO_STATES) -> Quadtree:
    """Live cells at coordinates of any size."""
    builder, left, top = TreeBuilder(coding), min(xs, default=0), min(ys, default=0)
    for start in range(0, len(xs), _CELLS_AT_ONCE):
        batch = slice(start, start + _CELLS_AT_ONCE)
        builder.add_points([x - left for x in xs[batch]], [y - top for y in ys[batch]])
    return finish(builder.tree(left, top))


def check_listable(tree: Quadtree) -> None:
    if tree.population > limits.LISTED_CELLS:
        raise TooLargeError(f"The pattern is too large for this: it has more than {limits.LISTED_CELLS:,} cells.")


def _words_in_order(blocks: Blocks) -> Iterator[tuple[Coordinates, Coordinates, Words]]:
    """The column, y and planes of every word that holds a cell. A *band* is one row of blocks."""
    order = np.lexsort((blocks.columns, blocks.rows))
    band_edges = np.flatnonzero(np.diff(blocks.rows[order], prepend=np.int64(-1), append=np.int64(-1)))
    start = 0
    while start < len(order):
        beyond = int(np.searchsorted(band_edges, start + _BLOCKS_AT_ONCE, side="right"))
        if (stop := int(band_edges[beyond - 1])) > start:
            yield _words_of_bands(blocks, order[start:stop])
        else:
            stop = int(band_edges[beyond])
            yield from _words_of_wide_band(blocks, order[start:stop])
        start = stop


def _words_of_bands(blocks: Blocks, bands: NDArray[np.intp]) -> tuple[Coordinates, Coordinates, Words]:
    bits = blocks.bits[blocks.which[bands]]
    block, line = np.nonzero(packed.occupied(bits))
    y = blocks.rows[bands][block] * BLOCK + line
    reading = np.argsort(y, kind="stable")
    block, line = block[reading], line[reading]
    return blocks.columns[bands][block], y[reading], bits[block, :, line]


def _words_of_wide_band(blocks: Blocks, band: NDArray[np.intp]) -> Iterator[tuple[Coordinates, Coordinates, Words]]:
    ids, columns, top = blocks.which[band], blocks.columns[band], int(blocks.rows[band[0]]) * BLOCK
    without_repeats = ids[np.diff(ids, prepend=np.int32(0)) != 0]
    for line in range(BLOCK):
        if blocks.bits[without_repeats, :, line].any():
            words = blocks.bits[ids, :, line]
            filled = np.flatnonzero(words.any(axis=1))
            yield columns[filled], np.full(len(filled), top + line, np.int64), words[filled]


def _unpacked_words(blocks: Blocks) -> Iterator[tuple[Coordinates, Coordinates, States]]:
    """The x and y at which each word begins, and the 64 states of one word after another."""
    for columns, y, words in _words_in_order(blocks):
        for start in range(0, len(y), _WORDS_AT_ONCE):
            batch = slice(start, start + _WORDS_AT_ONCE)
            planes = [np.unpackbits(plane.view(np.uint8), bitorder="little") for plane in words[batch].T.copy()]
            yield columns[batch] * BLOCK, y[batch], blocks.coding.join(planes)


def runs_in_batches(tree: Quadtree, left: int, top: int) -> Iterator[Runs]:
    """All the runs in reading order, counted from (left, top). A run may go on in the next batch."""
    check_listable(tree)
    blocks = tree.blocks()
    for x, y, states in _unpacked_words(blocks):
        begins = np.ones(len(states), np.bool_)
        begins[1:] = states[1:] != states[:-1]
        begins[BLOCK::BLOCK] |= (x[1:] != x[:-1] + BLOCK) | (y[1:] != y[:-1])
        edges = np.append(np.flatnonzero(begins), np.intp(len(states)))
        live = np.flatnonzero(states[edges[:-1]] != 0)
        starts = edges[live]
        word, lengths = starts >> BLOCK_LEVEL, (edges[live + 1] - starts).astype(np.int64)
        x, y = x + (blocks.x - left), y + (blocks.y - top)
        yield Runs(x[word] + (starts & 63), y[word], lengths, states[starts])


def cells_in_batches(tree: Quadtree) -> Iterator[Cells]:
    """All the cells in reading order, from one and the same corner."""
    check_listable(tree)
    blocks = tree.blocks()
    for x, y, states in _unpacked_words(blocks):
        places = np.flatnonzero(states.view(np.bool_) if tree.planes == 1 else states)
        word = places >> BLOCK_LEVEL
        yield Cells(blocks.x, blocks.y, x[word] + (places & 63), y[word], states[places])


def to_cells(tree: Quadtree) -> Cells:
    batches = list(cells_in_batches(tree))
    if not batches:
        return Cells(0, 0, np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.uint8))
    left, top, x, y, states = zip(*batches, strict=True)
    return Cells(left[0], top[0], np.concatenate(x), np.concatenate(y), np.concatenate(states))


def narrow_parts(tree: Quadtree) -> Iterator[Quadtree]:
    """The tree, in as many parts as it takes for 64-bit coordinates to reach across each."""
    if tree.level <= _NARROW_LEVEL:
        yield tree
        return
    pending = [(tree.x, tree.y, tree.level, tree.root)]
    while pending:
        x, y, level, node = pending.pop()
        half = 1 << level - 1
        children = tree.branches[level - BLOCK_LEVEL - 1][node].tolist() if level > BLOCK_LEVEL else []
        if level <= _NARROW_LEVEL and children.count(0) != 3:
            yield reachable(tree, x, y, level, node)
            continue
        corners = product((y, y + half), (x, x + half))
        quarters = [
            (left, top, level - 1, child) for (top, left), child in zip(corners, children, strict=True) if child
        ]
        pending += reversed(quarters)


def points(tree: Quadtree) -> Iterator[tuple[int, int]]:
    """The coordinates of every cell that is not dead."""
    for part in narrow_parts(tree):
        for cells in cells_in_batches(part):
            yield from zip((cells.x.astype(object) + cells.left), (cells.y.astype(object) + cells.top), strict=True)
