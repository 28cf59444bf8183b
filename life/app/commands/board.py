"""Commands on the board as a whole: its contents, rule and world, and undo."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from life.app import worlds
from life.app.status import totalistic_counts
from life.cells.box import Box
from life.cells.coding import coding_of
from life.cells.grids import board_around
from life.cells.quadtree import Quadtree
from life.cells.soup import random_cells
from life.formats.document import About, Document
from life.numbers import counted
from life.rules import Grid, Rule, parse_rule

if TYPE_CHECKING:
    from life.app.workbench import Workbench

_WIDEST_SOUP = 2048  # on an unbounded axis


def reset(bench: Workbench) -> None:
    _travel(bench, bench.session.reset)


def undo(bench: Workbench) -> None:
    _travel(bench, bench.session.undo)


def redo(bench: Workbench) -> None:
    _travel(bench, bench.session.redo)


def _travel(bench: Workbench, go: Callable[[], None]) -> None:
    """To another state of the board, which the view follows if it would otherwise show none of it."""
    grid = bench.session.simulation.rule.grid
    bench.stop()
    go()
    bench.renderer.forget_ages()
    bench.follow()
    document, camera = bench.session.document, bench.camera
    bounds = document.cells.bounds
    lost = bounds and (not camera.view.overlap(bounds) or (max(bounds[2:]) >> camera.shrink < 4 and camera.shrink))
    if document.rule.grid != grid or lost:
        camera.fit(worlds.whole_view(document))


def clear(bench: Workbench) -> None:
    rule = bench.session.simulation.rule
    bench.stop()
    _begin(bench, Document(Quadtree.empty(coding_of(rule)), rule))
    if bench.camera.shrink and not rule.grid:
        bench.camera.fit(worlds.whole_view(bench.session.document))


def random(bench: Workbench) -> None:
    """Fill the board, or on the plane what is in view."""
    rule, view = bench.session.simulation.rule, bench.camera.view
    box = view.overlap(Box(*view.centre, 0, 0).grow(_WIDEST_SOUP // 2)) or view
    if rule.grid:
        box = board_around(rule.grid, box)
    soup = random_cells(box, bench.settings.density / 100, None, coding_of(rule))
    if bench.pace and bench.pace.goal is not None:
        bench.stop()
    _begin(bench, Document(soup, rule, 0, About("Random soup")))
    if not rule.grid and box != view:
        bench.camera.fit(box)


def _begin(bench: Workbench, document: Document) -> None:
    bench.session.begin(document)
    bench.editor.select(None)
    bench.insight.inspect(None)
    bench.renderer.forget_ages()
    bench.settings.follow = False


def set_rule(bench: Workbench, text: str, cut: bool = False) -> None:
    """The world stays, unless the text names a grid."""
    rule = parse_rule(text)
    _change(bench, rule if ":" in text else rule.on(bench.session.simulation.rule.grid), cut, "set_rule", text=text)


def toggle_count(bench: Workbench, count: str) -> None:
    rule = bench.session.simulation.rule
    if counts := totalistic_counts(rule):
        counts[count] = not counts[count]
        birth, survival = ("".join(str(n) for n in range(9) if counts[f"{side}{n}"]) for side in "BS")
        set_rule(bench, f"B{birth}/S{survival}/{rule.states}")


def set_size(bench: Workbench, width: str, height: str, cut: bool = False) -> None:
    rule = bench.session.simulation.rule
    board = worlds.board_of(width, height, wrap=not rule.grid or rule.grid.kind != "P")
    _change(bench, rule.on(board), cut, "set_size", width=width, height=height)


def set_wrap(bench: Workbench, value: bool) -> None:
    rule = bench.session.simulation.rule
    if rule.grid:
        _change(bench, rule.on(Grid("T" if value else "P", rule.grid.width, rule.grid.height)), False, "set_wrap")


def set_world(bench: Workbench, value: str, cut: bool = False) -> None:
    document = bench.session.document
    board = document.rule.grid or worlds.board_to_hold(document.cells.bounds, bench.usual_board)
    _change(bench, document.rule.on(board if value == "board" else None), cut, "set_world", value=value)


def _change(bench: Workbench, rule: Rule, cut: bool, command: str, **arguments: Any) -> None:
    before = bench.session.document
    if rule == before.rule:
        return
    document, lost = worlds.with_rule(before, rule)
    if lost and not cut and rule.grid:
        question = f"A {rule.grid.description} is too small for this pattern: {counted(lost, 'cell')} would be cut off."
        bench.emit("confirm", text=question, command={"do": command, "cut": True, **arguments})
        return
    bench.session.change(document)
    if (old := before.rule.grid) and old.finite:
        bench.usual_board = replace(
            bench.usual_board, kind="P" if old.kind == "P" else "T", width=old.width, height=old.height
        )
    if rule.grid and rule.grid != before.rule.grid:
        bench.settings.follow = False
        if not old or (old.width, old.height) != (rule.grid.width, rule.grid.height):
            bench.camera.fit(worlds.whole_view(document))
    if gone := before.cells.population - lost - document.cells.population:
        bench.say(f"This rule has fewer states, so {counted(gone, 'dying cell')} went. Undo brings them back.")
