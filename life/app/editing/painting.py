"""Drawing and erasing single cells."""

from life.app.history.board import Board
from life.cells import algebra
from life.cells.box import Box
from life.cells.lists import from_points

Cell = tuple[int, int]


def paint(board: Board, cells: list[Cell], alive: bool, action: object = None) -> None:
    on_board = [(x, y) for x, y in cells if board.within(Box(x, y, 1, 1))]
    if not on_board:
        return
    under = board.cells
    stroke = from_points([x for x, _ in on_board], [y for _, y in on_board], under.coding)
    if alive:
        board.edit(algebra.combine(stroke, "|", under), action)
    elif (rest := algebra.combine(under, "-", stroke)).population < board.simulation.population:
        board.edit(rest, action)


def toggle(board: Board, cell: Cell) -> None:
    paint(board, [cell], alive=board.state_at(*cell) != 1)


def line_between(start: Cell, end: Cell) -> list[Cell]:
    """Every cell along the way, each touching the one before."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)

    def rounded(distance: int) -> int:
        return (2 * distance + steps) // (2 * steps)

    return [(start[0] + rounded(dx * step), start[1] + rounded(dy * step)) for step in range(steps + 1)]
