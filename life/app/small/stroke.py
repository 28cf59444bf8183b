"""temp"""

from typing import Any

from life.app.editing.gestures import Drag
from life.app.editing.painting import line_between


def toggle(board: Any, cell: Any) -> None:
    board.paint([cell], board.state_at(*cell) != 1)


class Stroke(Drag):
    def __init__(self, press: Any, board: Any, alive: bool) -> None:
        self._board, self._alive = board, alive
        self._last, self._left_first_cell = press.cell, False

    def move(self, points: Any, cells: Any) -> None:
        if set(cells) != {self._last}:
            path = [
                cell
                for start, end in zip([self._last, *cells], cells, strict=False)
                for cell in line_between(start, end)
            ]
            self._last, self._left_first_cell = cells[-1], True
            self._board.paint(path, self._alive, self)

    def release(self, tapped: bool) -> None:
        if not self._left_first_cell:
            self._board.paint([self._last], self._alive and self._board.state_at(*self._last) != 1)

    def retract(self) -> None:
        self._board.retract(self)
