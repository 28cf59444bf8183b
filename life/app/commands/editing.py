"""Commands from pointers, the selection and ghost bars, and the keys whose meaning depends on what is going on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from life.app.commands import playing
from life.cells.box import Box
from life.cells.grids import grid_box
from life.errors import PatternError
from life.pattern import FLIPS, TURNS
from life.work import Work

if TYPE_CHECKING:
    from life.app.workbench import Workbench

_PAN_STEP = 48  # CSS pixels


def pointer_down(bench: Workbench, pointer: int, x: float, y: float, touch: bool = False, pans: bool = False) -> None:
    bench.editor.cursor = None
    bench.gestures.down(pointer, (x, y), touch, pans)


def pointer_move(bench: Workbench, pointer: int, points: list[list[float]]) -> None:
    bench.gestures.move(pointer, [(x, y) for x, y in points])


def pointer_up(bench: Workbench, pointer: int, cancelled: bool = False) -> None:
    bench.gestures.up(pointer, cancelled)


def pointer_leave(bench: Workbench) -> None:
    bench.gestures.leave()


def toggle_at(bench: Workbench, x: float, y: float) -> None:
    bench.editor.toggle(*bench.camera.to_cell(x, y))


def select_all(bench: Workbench) -> None:
    document = bench.session.document
    grid = document.rule.grid
    box = grid_box(grid) if grid and grid.finite else document.cells.bounds
    if box is None:
        raise PatternError("There are no cells to select.")
    bench.editor.ghost = None
    bench.editor.select(box)


def clear_inside(bench: Workbench) -> None:
    bench.editor.clear(inside=True)


def clear_outside(bench: Workbench) -> None:
    bench.editor.clear(inside=False)


def fill(bench: Workbench) -> None:
    bench.editor.fill(bench.settings.density / 100)


def nudge(bench: Workbench, dx: int, dy: int) -> None:
    bench.editor.move(dx, dy)


def rotate(bench: Workbench, degrees: int = 90) -> None:
    bench.editor.transform(TURNS[degrees % 360])


def flip(bench: Workbench, axis: str) -> None:
    bench.editor.transform(FLIPS[axis])


def advance(bench: Workbench) -> Work[None]:
    return bench.editor.advance()


def place(bench: Workbench) -> None:
    bench.editor.place(bench.settings.paste_mode)


def dismiss(bench: Workbench) -> None:
    """Put away the innermost thing that is going on."""
    editor = bench.editor
    if editor.ghost:
        editor.ghost = None
    elif editor.selection:
        editor.select(None)
    else:
        editor.cursor = None
        bench.insight.inspect(None)
        playing.cancel(bench)


def enter_key(bench: Workbench) -> None:
    (place if bench.editor.ghost else playing.toggle_run)(bench)


def space_key(bench: Workbench) -> Work[None]:
    return advance(bench) if bench.editor.ghost else playing.step(bench)


def arrow_key(bench: Workbench, dx: int, dy: int, shift: bool = False) -> None:
    editor, camera = bench.editor, bench.camera
    if editor.ghost or (editor.selection and not shift):
        reach = 8 if shift else 1
        editor.move(dx * reach, dy * reach)
    elif editor.cursor or shift:
        _move_cursor(bench, dx, dy, selecting=shift)
    else:
        bench.pan(-dx * _PAN_STEP * camera.ratio, -dy * _PAN_STEP * camera.ratio)


def _move_cursor(bench: Workbench, dx: int, dy: int, selecting: bool) -> None:
    editor = bench.editor
    x, y = editor.cursor or _middle_cell(bench)
    if editor.on_board(Box(x + dx, y + dy, 1, 1)):
        if selecting:
            box = editor.selection or Box(x, y, 1, 1)
            anchor = box.right - 1 if x == box.x else box.x, box.bottom - 1 if y == box.y else box.y
            editor.select(Box.spanning(*anchor, x + dx, y + dy))
        x, y = x + dx, y + dy
    editor.cursor = x, y
    if not bench.camera.view.grow(-1).holds(x, y):
        bench.pan(0, 0)
        bench.camera.centre_on(Box(x, y, 1, 1))
    _announce_cursor(bench)


def _middle_cell(bench: Workbench) -> tuple[int, int]:
    return (bench.editor.on_board(bench.camera.view) or Box(0, 0, 1, 1)).centre


def show_cursor(bench: Workbench, shown: bool = True) -> None:
    bench.editor.cursor = (bench.editor.cursor or _middle_cell(bench)) if shown else None
    _announce_cursor(bench)


def toggle_cursor_cell(bench: Workbench) -> None:
    if bench.editor.cursor:
        bench.editor.toggle(*bench.editor.cursor)
    show_cursor(bench)


def inspect_cursor_cell(bench: Workbench) -> None:
    show_cursor(bench)
    bench.insight.inspect(bench.editor.cursor)
    bench.emit("panel", name="insights")


def _announce_cursor(bench: Workbench) -> None:
    if cursor := bench.editor.cursor:
        state = ("dead", "live", "dying")[min(2, bench.editor.state_at(*cursor))]
        bench.emit("announce", text=f"Column {cursor[0]}, row {cursor[1]}: {state}")
