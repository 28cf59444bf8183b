"""Pointers on the board: taps, strokes, drags and pinches."""

from __future__ import annotations

from dataclasses import dataclass
from math import dist, log2
from typing import TYPE_CHECKING

from life.app.editor import Cell, Piece, line_between
from life.cells.box import Box

if TYPE_CHECKING:
    from life.app.workbench import Workbench

Point = tuple[float, float]

_TOUCH_SLOP, _MOUSE_SLOP = 8, 3  # CSS pixels that a tap may wander
_STRAY_MOVES = 6  # a stroke this short when a second finger lands was the start of a pinch


@dataclass
class _Drag:
    kind: str  # a tool, or "ghost", "carry" or "pinch"
    start: Point
    first: Cell
    last: Cell
    touch: bool
    moves: int = 0
    painted: bool = False


class Gestures:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._pointers: dict[int, Point] = {}
        self._drag: _Drag | None = None
        self._parked: tuple[int, int] | None = None  # where the ghost was before the mouse picked it up

    @property
    def active(self) -> bool:
        return self._drag is not None

    def down(self, pointer: int, point: Point, touch: bool, pans: bool) -> None:
        bench, editor = self._bench, self._bench.editor
        if not touch:
            self._pointers.clear()
        self._pointers[pointer] = point
        if self._drag and len(self._pointers) > 1:
            if self._drag.painted and self._drag.moves <= _STRAY_MOVES:
                bench.session.undo()
                bench.session.redos.clear()
            bench.session.end_action()
            self._drag.kind = "pinch"
            return
        cell, kind = bench.camera.to_cell(*point), bench.settings.tool
        if pans:
            kind = "pan"
        elif editor.ghost:
            kind = "ghost"
        elif kind == "select" and editor.selection and editor.selection.holds(*cell):
            kind = "carry"
        elif kind in ("draw", "erase") and bench.camera.shrink:
            kind = "too far"
        self._drag = _Drag(kind, point, cell, cell, touch)

    def move(self, pointer: int, points: list[Point]) -> None:
        camera, drag = self._bench.camera, self._drag
        if drag is None or pointer not in self._pointers:
            self._hover(camera.to_cell(*points[-1]))
            return
        if drag.kind == "pinch":
            self._pinch(pointer, points[-1])
            return
        slop = (_TOUCH_SLOP if drag.touch else _MOUSE_SLOP) * camera.ratio
        if not drag.moves and all(dist(point, drag.start) <= slop for point in points):
            return
        before, self._pointers[pointer] = self._pointers[pointer], points[-1]
        cells = [camera.to_cell(*point) for point in points]
        if drag.kind in ("draw", "erase"):
            if not drag.moves and set(cells) == {drag.first}:
                return
            self._stroke(drag, cells)
        elif drag.kind == "select":
            self._bench.editor.select(Box.spanning(*drag.first, *cells[-1]))
        elif drag.kind in ("ghost", "carry"):
            if cells[-1] != drag.last:
                self._parked = None
                drag.moves += 1
                self._bench.editor.move(cells[-1][0] - drag.last[0], cells[-1][1] - drag.last[1], action=id(drag))
        else:
            self._bench.pan(points[-1][0] - before[0], points[-1][1] - before[1])
        drag.last, drag.moves = cells[-1], drag.moves + 1

    def _stroke(self, drag: _Drag, cells: list[Cell]) -> None:
        path = [
            cell for start, end in zip([drag.last, *cells], cells, strict=False) for cell in line_between(start, end)
        ]
        if self._bench.editor.paint(path, alive=drag.kind == "draw"):
            drag.painted = True
            self._bench.session.hold()

    def _pinch(self, pointer: int, point: Point) -> None:
        before, self._pointers[pointer] = self._pointers[pointer], point
        other = next((place for key, place in self._pointers.items() if key != pointer), None)
        share = 0.5 if other else 1
        self._bench.pan((point[0] - before[0]) * share, (point[1] - before[1]) * share)
        if other and min(dist(point, other), dist(before, other)) > 1:
            middle = (point[0] + other[0]) / 2, (point[1] + other[1]) / 2
            self._bench.camera.zoom_by(log2(dist(point, other) / dist(before, other)), *middle)

    def _hover(self, cell: Cell) -> None:
        editor = self._bench.editor
        if editor.ghost:
            self._parked = self._parked or editor.ghost.box.centre
            editor.ghost = editor.ghost.centred_on(*cell)
        self._bench.insight.point_at(None if editor.ghost else cell)

    def leave(self) -> None:
        """On its way to the buttons, the mouse does not drag the ghost to the edge."""
        if self._parked and self._bench.editor.ghost:
            self._bench.editor.ghost = self._bench.editor.ghost.centred_on(*self._parked)
        self._parked = None
        self._bench.insight.point_at(None)

    def up(self, pointer: int, cancelled: bool) -> None:
        drag = self._drag
        if self._pointers.pop(pointer, None) is None or self._pointers or drag is None:
            return
        self._drag = None
        if drag.painted or drag.kind == "carry":
            self._bench.session.end_action()
        if not cancelled and (not drag.moves or (drag.kind == "ghost" and not drag.touch)):
            self._tap(drag)

    def _tap(self, drag: _Drag) -> None:
        bench, editor = self._bench, self._bench.editor
        if drag.kind in ("draw", "erase"):
            editor.toggle(*drag.first)
        elif drag.kind == "ghost" and editor.ghost:
            self._tap_with_ghost(editor.ghost, drag)
        elif drag.kind == "select":
            editor.select(None)
        elif drag.kind in ("inspect", "move"):
            bench.insight.inspect(drag.first)
            if drag.kind == "inspect":
                bench.emit("panel", name="insights")
        elif drag.kind == "too far":
            bench.say("Zoom in to draw: the cells are too small to aim at.")

    def _tap_with_ghost(self, ghost: Piece, drag: _Drag) -> None:
        """A finger has no hover to aim with, so its first tap only brings the ghost over."""
        self._parked = None
        if not drag.touch or ghost.box.grow(1).holds(*drag.first):
            if not ghost.box.holds(*drag.last) and not drag.touch:
                self._bench.editor.ghost = ghost.centred_on(*drag.last)
            self._bench.editor.place(self._bench.settings.paste_mode)
        else:
            self._bench.editor.ghost = ghost.centred_on(*drag.first)
