"""Changing cells: strokes, the selection, and the ghost that floats until it is placed."""

from itertools import product
from typing import NamedTuple

from life.app.session import Session
from life.cells import algebra
from life.cells.box import Box
from life.cells.grids import grid_box, wrapped
from life.cells.lists import from_points
from life.cells.quadtree import Quadtree
from life.cells.soup import random_cells
from life.engines.running import stepped
from life.errors import PatternError
from life.formats.document import Document
from life.rules.neighbourhood import Symmetry
from life.work import Work

Cell = tuple[int, int]


class Piece(NamedTuple):
    """Cells with a box around them, which may have a dead margin."""

    cells: Quadtree
    box: Box

    def shift(self, dx: int, dy: int) -> "Piece":
        return Piece(self.cells.shift(dx, dy), self.box.shift(dx, dy))

    def centred_on(self, x: int, y: int) -> "Piece":
        return self.shift(x - self.box.centre[0], y - self.box.centre[1])

    def transformed(self, symmetry: Symmetry) -> "Piece":
        """About its own middle, rounded so that four turns bring it home."""
        (mirror_x, mirror_y, swap), (x, y, width, height) = symmetry, self.box
        cells = algebra.transform(self.cells.shift(-x - (width - 1) * mirror_x, -y - (height - 1) * mirror_y), symmetry)
        if swap:
            excess = abs(width - height) // 2 * (1 if width > height else -1)
            x, y, width, height = x + excess, y - excess, height, width
        return Piece(cells.shift(x, y), Box(x, y, width, height))


class _Carried(NamedTuple):
    """A selection on the move. It passes over other cells without picking them up or wiping them out."""

    piece: Piece
    rest: Quadtree
    result: Quadtree


class Editor:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.selection: Box | None = None
        self.ghost: Piece | None = None
        self.cursor: Cell | None = None
        self._ghost_phase = 0
        self._carried: _Carried | None = None

    @property
    def _cells(self) -> Quadtree:
        return self._session.simulation.snapshot()

    def on_board(self, box: Box) -> Box | None:
        grid = self._session.simulation.rule.grid
        return box.overlap(grid_box(grid)) if grid else box

    def state_at(self, x: int, y: int) -> int:
        return int(self._session.simulation.picture(Box(x, y, 1, 1)).pixels[0, 0])

    def toggle(self, x: int, y: int) -> None:
        self.paint([(x, y)], alive=self.state_at(x, y) != 1)

    def paint(self, cells: list[Cell], alive: bool) -> bool:
        """Returns whether any of the cells was on the board."""
        room = self.on_board(Box.spanning(*map(min, zip(*cells, strict=True)), *map(max, zip(*cells, strict=True))))
        if cells := [cell for cell in cells if room and room.holds(*cell)]:
            stroke = from_points([x for x, _ in cells], [y for _, y in cells], self._cells.coding)
            self._session.change_cells(
                algebra.combine(stroke, "|", self._cells) if alive else algebra.combine(self._cells, "-", stroke)
            )
        return bool(cells)

    def select(self, box: Box | None) -> None:
        self.selection, self._carried = box and self.on_board(box), None

    def _selected(self) -> Piece:
        if self.selection is None:
            raise PatternError("Select some cells first: choose Select, and drag a rectangle.")
        return Piece(algebra.crop(self._cells, self.selection), self.selection)

    def subject(self) -> Document:
        """The selection if there is one, alone on the plane, and otherwise the whole board."""
        document = self._session.document
        if self.selection is None or (document.rule.grid and self.selection == grid_box(document.rule.grid)):
            return document
        return Document(self._selected().cells, document.rule.on(None), document.generation)

    def clear(self, inside: bool) -> None:
        piece = self._selected()
        self._session.change_cells(algebra.erase(self._cells, piece.box) if inside else piece.cells)

    def fill(self, density: float) -> None:
        box = self._selected().box
        soup = random_cells(box, density, None, self._cells.coding)
        self._session.change_cells(algebra.combine(algebra.erase(self._cells, box), "|", soup))

    def _held(self) -> _Carried:
        if self._carried and self._carried.result is self._cells:
            return self._carried
        piece = self._selected()
        return _Carried(piece, algebra.erase(self._cells, piece.box), self._cells)

    def _put_down(self, held: _Carried, piece: Piece, action: object = None) -> None:
        result = algebra.combine(self._fitted(piece), "|", held.rest)
        self._session.change_cells(result, action)
        self.selection, self._carried = self.on_board(piece.box), _Carried(piece, held.rest, result)

    def _fitted(self, piece: Piece) -> Quadtree:
        grid, bounds = self._session.simulation.rule.grid, piece.cells.bounds
        if grid is None or bounds is None:
            return piece.cells
        room = grid_box(grid)
        if bounds.width <= room.width and bounds.height <= room.height and room.overlap(piece.box):
            cells = wrapped(piece.cells, grid)
            if cells.bounds and room.covers(cells.bounds) and cells.population == piece.cells.population:
                return cells
        raise PatternError(
            "That would put cells off the board. Keep it further in, or choose a larger world in Settings."
        )

    def move(self, dx: int, dy: int, action: object = None) -> None:
        if self.ghost:
            self.ghost = self.ghost.shift(dx, dy)
        else:
            held = self._held()
            self._put_down(held, held.piece.shift(dx, dy), action)

    def transform(self, symmetry: Symmetry) -> None:
        if self.ghost:
            self.ghost = self.ghost.transformed(symmetry)
        else:
            held = self._held()
            self._put_down(held, held.piece.transformed(symmetry))

    def advance(self) -> Work[None]:
        """Step the ghost or the selection by itself, while the rest of the board waits."""
        rule = self._session.simulation.rule.on(None)
        if self.ghost:
            cells = yield from stepped(self.ghost.cells, rule, self._session.generation + self._ghost_phase, 1)
            if self.ghost and cells.bounds:
                self.ghost, self._ghost_phase = Piece(cells, cells.bounds), self._ghost_phase + 1
        else:
            held = self._held()
            cells = yield from stepped(held.piece.cells, rule, self._session.generation, 1)
            self._put_down(held, Piece(cells, held.piece.box.union(cells.bounds or held.piece.box)))

    def lift(self, document: Document, x: int, y: int) -> None:
        """Float a pattern over the board, centred on a cell."""
        cells = algebra.recoded(document.cells, self._cells.coding)
        if cells.bounds is None:
            raise PatternError("There is nothing to place: that pattern has no live cells.")
        self.ghost, self._ghost_phase = Piece(cells, cells.bounds).centred_on(x, y), 0
        self.select(None)

    def place(self, mode: str) -> None:
        if self.ghost is None:
            return
        stamp, under = self._fitted(self.ghost), self._cells
        if mode == "copy":
            grid = self._session.simulation.rule.grid
            width, height = (grid.width, grid.height) if grid and grid.plain_torus else (0, 0)
            for dx, dy in product({-width, 0, width}, {-height, 0, height}):
                under = algebra.erase(under, self.ghost.box.shift(dx, dy))
        self._session.change_cells(algebra.combine(stamp, "^" if mode == "xor" else "|", under))
        self.ghost = None

    def keep_in_bounds(self) -> None:
        """After the rule or the world has changed."""
        if self.selection != (self.selection and self.on_board(self.selection)):
            self.select(self.selection)
        if self.ghost:
            self.ghost = self.ghost._replace(cells=algebra.recoded(self.ghost.cells, self._cells.coding))


def line_between(start: Cell, end: Cell) -> list[Cell]:
    """Every cell along the way, each touching the one before."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    return [
        (start[0] + (2 * dx * i + steps) // (2 * steps), start[1] + (2 * dy * i + steps) // (2 * steps))
        for i in range(steps + 1)
    ]
