"""Splits a pattern into objects.

Cells within two of each other may interact, so such clusters are tried first, each on its own. What does
not repeat is tried again with ever more of its surroundings, since many oscillators come in pieces.
Whatever repeats is then divided into the parts that do not need each other.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from life.analysis.cycles import Cycle, Dish
from life.analysis.guns import gun_around
from life.analysis.shapes import Members, Shape, at_origin, bounds_of, clusters, in_reading_order, shape_of, within
from life.analysis.species import CHANGING, TOO_LARGE, Species, species_of
from life.cells.box import Box
from life.cells.grids import grid_box
from life.errors import TooLargeError
from life.formats.document import Document
from life.rules import Grid, Rule
from life.work import Work

MOST_CELLS = 1_000_000
LONGEST_PERIOD = 400

_SHORT_PERIOD = 16
_REACHES = (5, 12, 26)
_SEAM = 48  # how far beyond a joined edge an object is followed
_CELL_STEPS = 6_000_000  # the most work on one group: its frame's area times generations
_WIDEST_GROUP = 1500


class Found(NamedTuple):
    """`cycle` is counted from the object's first cell, and `shape` from `origin`."""

    species: Species
    cycle: Cycle | None
    shape: Shape
    origin: tuple[int, int]

    @property
    def box(self) -> Box:
        return bounds_of(self.shape).shift(*self.origin)


class _Piece(NamedTuple):
    species: Species
    cycle: Cycle | None
    members: Members


def find_objects(document: Document, longest: int = LONGEST_PERIOD, guns: bool = True) -> Work[list[Found]]:
    tree, rule, grid = document.cells, document.rule, document.rule.grid
    if tree.population > MOST_CELLS:
        raise TooLargeError(f"The pattern is too large to split into objects: the limit is {MOST_CELLS:,} cells.")
    origin = (grid.left, grid.top) if grid else (tree.x, tree.y)
    cells = shape_of(tree, *origin)
    joined = grid is not None and grid.kind != "P"
    if grid and joined:
        cells = _continued_over_seams(cells, grid)
    walls = grid_box(grid).shift(-grid.left, -grid.top) if grid and not joined else None
    pieces = yield from _Search(cells, rule, document.generation, walls).pieces(longest, guns)
    if grid and joined:
        pieces = _once_each(pieces, cells, grid)
    return [Found(piece.species, piece.cycle, cells[piece.members], origin) for piece in pieces]


class _Search:
    def __init__(self, cells: Shape, rule: Rule, generation: int, walls: Box | None) -> None:
        self._cells, self._rule, self._phase, self._walls = (
            cells,
            rule.on(None),
            generation % rule.background_period,
            walls,
        )
        self._pieces: list[_Piece] = []
        self._owner = np.full(
            len(cells), -1, np.intp
        )  # each cell's piece; a later piece replaces those that it overlaps

    def pieces(self, longest: int, guns: bool) -> Work[list[_Piece]]:
        for count, members in enumerate(clusters(self._cells, 2)):
            if not self._try(members, _SHORT_PERIOD) or count % 64 == 63:
                yield
        yield from self._join_flotillas()
        for members in self._unexplained(2) if guns else ():
            if self._owner[members[0]] < 0 and (gun := gun_around(members, self._cells, self._rule)):
                self._claim(_Piece(gun[0], None, gun[1]))
            yield
        for reach in _REACHES:
            for members in self._unexplained(reach):
                if (self._owner[members] < 0).all():
                    yield from self._try_with_surroundings(members, reach, longest)
        for members in self._unexplained(2):
            large = max(bounds_of(self._cells[members])[2:]) > _WIDEST_GROUP
            self._claim(_Piece(TOO_LARGE if large else CHANGING, None, members))
        sizes = np.bincount(self._owner, minlength=len(self._pieces)).tolist()
        return [
            piece if size == len(piece.members) else piece._replace(members=np.flatnonzero(self._owner == index))
            for index, (piece, size) in enumerate(zip(self._pieces, sizes, strict=True))
            if size
        ]

    def _join_flotillas(self) -> Work[None]:
        """Ships and large oscillators that are apart now may touch in another phase."""
        restless = [piece.members for piece in self._pieces if piece.cycle and len(piece.cycle.phases) > 2]
        if len(restless) > 1:
            cells = np.sort(np.concatenate(restless))
            for members in clusters(self._cells[cells], _REACHES[0]):
                if np.ptp(self._owner[cells[members]]):
                    self._try(cells[members], _SHORT_PERIOD)
                    yield

    def _unexplained(self, reach: int) -> list[Members]:
        loose = np.flatnonzero(self._owner < 0)
        return [loose[members] for members in clusters(self._cells[loose], reach)]

    def _claim(self, piece: _Piece) -> None:
        self._owner[piece.members] = len(self._pieces)
        self._pieces.append(piece)

    def _try_with_surroundings(self, members: Members, reach: int, longest: int) -> Work[None]:
        box = bounds_of(self._cells[members]).grow(reach)
        if max(box[2:]) > _WIDEST_GROUP:
            return
        start, stop = np.searchsorted(self._cells[:, 1], [box.y, box.bottom])
        owners = np.unique(self._owner[start:stop][within(self._cells[start:stop], box)])
        near = [self._pieces[owner] for owner in owners[owners >= 0].tolist()]
        staying = [piece.members for piece in near if piece.cycle and not any(piece.cycle.displacement)]
        tried = 0
        for company in ([], staying, [piece.members for piece in near if piece.cycle]):
            group = np.unique(np.concatenate([members, *company]))
            if len(group) > tried and self._try(group, longest):
                return
            tried = len(group)
            yield

    def _try(self, members: Members, longest: int) -> bool:
        shape, walls = self._cells[members], None
        if self._walls and not self._walls.grow(-1).covers(box := bounds_of(shape)):
            walls = self._walls.overlap(box.grow(64))
            walls = walls and walls.shift(-int(shape[0, 0]), -int(shape[0, 1]))
        shape[:, :2] -= shape[0, :2]
        resolve = _resolved if len(members) > 200 else _remembered
        parts = resolve(shape.tobytes(), self._rule, self._phase, walls, longest)
        for part in parts:
            self._claim(_Piece(part.species, part.cycle, members[part.members]))
        return bool(parts)


def _resolved(form: bytes, rule: Rule, phase: int, walls: Box | None, longest: int) -> tuple[_Piece, ...]:
    """The periodic objects that a group consists of, or nothing if it does not repeat."""
    shape = np.frombuffer(form, np.int64).reshape(-1, 3)
    box = bounds_of(shape)
    if max(box[2:]) > _WIDEST_GROUP:
        return ()
    dish = Dish(shape, rule, phase, walls)
    cycle = dish.cycle(min(longest, max(2, _CELL_STEPS // box.grow(24).area)))
    if cycle is None:
        return ()
    parts = dish.independent_parts(cycle)
    if len(parts) == 1:
        return (_Piece(species_of(cycle, rule), cycle, parts[0]),)
    pieces = []
    for members in parts:
        x, y, _ = shape[members[0]].tolist()
        inner = _remembered(at_origin(shape[members]).tobytes(), rule, phase, walls and walls.shift(-x, -y), longest)
        pieces += [piece._replace(members=members[piece.members]) for piece in inner]
    return tuple(pieces)


_remembered = lru_cache(maxsize=8192)(_resolved)


def _continued_over_seams(cells: Shape, grid: Grid) -> Shape:
    """The cells, and copies of those that are seen just beyond each joined edge."""
    if not len(cells):
        return cells
    room = bounds_of(cells).grow(_SEAM)
    width, height = grid.width or room.width, grid.height or room.height
    board = Box(0 if grid.width else room.x, 0 if grid.height else room.y, width, height)
    if board.grow(-2).covers(bounds_of(cells)):
        return cells
    across, down = min(_SEAM, grid.width), min(_SEAM, grid.height)
    strips = [Box(board.x - across, y, width + 2 * across, down) for y in (-down, height)]
    strips += [Box(x, board.y, across, height) for x in (-across, width)]
    keys, copies = (cells[:, 1] - board.y) * width + cells[:, 0] - board.x, [cells]
    for strip in strips:
        y, x = (axis.ravel() for axis in np.indices((strip.height, strip.width), np.int64))
        x, y = x + strip.x, y + strip.y
        from_x, from_y = grid.fold(x, y)
        wanted = (from_y - board.y) * width + from_x - board.x
        places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        alive = keys[places] == wanted
        copies.append(np.stack([x[alive], y[alive], cells[places[alive], 2]], axis=1))
    return in_reading_order(np.concatenate(copies))


def _once_each(pieces: list[_Piece], cells: Shape, grid: Grid) -> list[_Piece]:
    """Of the copies of an object that lies across a seam, keep one."""
    folded = np.stack(grid.fold(cells[:, 0], cells[:, 1]), axis=1)
    on_board = (folded == cells[:, :2]).all(axis=1)
    kept, across = [], []
    for piece in pieces:
        count = np.count_nonzero(on_board[piece.members])
        if count == len(piece.members):
            kept.append(piece)
        elif count:
            across.append((count, piece))
    taken = set[tuple[int, int]]()
    for _, piece in sorted(across, key=lambda pair: (pair[1].cycle is None, -pair[0])):
        places = set(map(tuple, folded[piece.members].tolist()))
        if not places & taken:
            kept.append(piece)
            taken |= places
    return kept
