"""Commands that bring a pattern in: from storage, a link, a file, a paste, the library or the console."""

from __future__ import annotations

import base64
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from life import library
from life.app import records, worlds
from life.app.pace import Pace, speed_for_rate
from life.cells.box import Box
from life.cells.grids import grid_box
from life.errors import PatternError, excerpt
from life.formats.document import Document
from life.numbers import counted, parse_generation
from life.rules import Grid, parse_rule
from life.sources import read_name_or_text, under_rule

if TYPE_CHECKING:
    from life.app.workbench import Workbench

# Wide and tall screens each get a board that fills them, with room for the gun's stream.
WELCOME = {False: (Grid("T", 96, 60), -40, -24), True: (Grid("T", 48, 64), -20, -26)}


def _welcome(tall: bool) -> Document:
    (grid, x, y), gun = WELCOME[tall], library.get("gosper glider gun").document
    return replace(gun, cells=gun.cells.shift(x, y), rule=gun.rule.on(grid))


def wake(
    bench: Workbench, saved: str = "", generation: str = "", link: dict[str, str] | None = None, tall: bool = False
) -> None:
    """Put up the saved board or the opening one, and then a linked one over it. Nothing is saved until it changes."""
    bench.start_over(_welcome(tall))
    bench.usual_board = WELCOME[tall][0]
    bench.camera.fit(grid_box(bench.usual_board))
    bench.untouched_revision = bench.session.revision
    try:
        if saved:
            bench.autosave.restore(saved)
            bench.untouched_revision = 0
            # The tab closed while running, a little after the last save.
            if generation.isdecimal() and int(generation[:200]) > bench.session.generation and not link:
                bench.pace = Pace(bench.clock(), bench.session.generation, int(generation[:200]))
                bench.autosave.catching_up = True
    except PatternError as error:
        bench.emit("unreadable", text=str(error))
    bench.autosave.enabled = True
    try:
        if link:
            open_link(bench, link)
            bench.linked_start = bench.session.start
    except PatternError as error:
        bench.emit("message", text=str(error), error="wake")
    bench.autosave.take_as_saved()
    bench.emit("awake")


def open_link(bench: Workbench, link: dict[str, str]) -> None:
    if "speed" in link:
        bench.settings.speed = _speed(link["speed"])
    if any(key.startswith("v") and key[1:].isdecimal() and key != "v1" for key in link):
        raise PatternError("This link comes from a newer version of Life.")
    if "v1" in link:
        open_record(bench, link["v1"], "This link")
        return
    document = _linked(link)
    if "board" in link:
        _show(bench, worlds.Placement(document, worlds.whole_view(document)))
    else:
        _open(bench, document)


def _speed(text: str) -> int:
    try:
        if 0 < float(text) < float("inf"):
            return speed_for_rate(float(text))
    except ValueError:
        pass
    raise PatternError(f"The speed must be a number of generations a second, not “{excerpt(text)}”.")


def _linked(link: dict[str, Any]) -> Document:
    with records.reading("This link"):
        source = (
            base64.urlsafe_b64decode(link["file"] + "==") if "file" in link else link.get("pattern") or "x=0,y=0\n!"
        )
    document = read_name_or_text(source, parse_rule(link["rule"]) if link.get("rule") else None)
    return under_rule(document, document.rule.on(worlds.parse_world(link["board"]))) if link.get("board") else document


def open_figure(
    bench: Workbench, link: dict[str, str], view: list[int] | None, follow: bool, lines: bool, loop: str
) -> None:
    """An embedded figure. `view` is what its still picture showed, from the corner of the pattern's bounds."""
    speed, document = _speed(link.get("speed") or "10"), _linked(link)
    bench.loop = parse_generation(loop) if loop else 0
    bench.start_over(document)
    bench.settings.speed, bench.settings.colours, bench.settings.grid_lines = speed, "plain", lines
    bounds, bench.settings.follow = document.cells.bounds, follow and not document.rule.grid
    shown = Box(*view).shift(bounds.x, bounds.y) if view and bounds and not document.rule.grid else None
    bench.camera.fit(shown or worlds.whole_view(document))
    bench.emit("awake")


def figure_speed(bench: Workbench, text: str) -> None:
    bench.settings.speed = _speed(text)


def acknowledge(bench: Workbench) -> None:
    """Tells the sender that every command before this one is done."""
    bench.emit("acknowledged")


def open_pattern(bench: Workbench, text: str) -> None:
    """A library name, or text in any format."""
    _open(bench, read_name_or_text(text))


def open_file(bench: Workbench, data: bytes, name: str) -> None:
    document = read_name_or_text(data)
    _open(bench, replace(document, about=replace(document.about, name=document.about.name or name)))


def open_record(bench: Workbench, record: str, what: str = "That saved pattern", name: str = "") -> None:
    (document, view), camera = records.unpack(record, what), copy(bench.camera)
    with records.reading(what):
        records.restore_view(camera, view or {"fit": list(worlds.whole_view(document))})
    document = replace(document, about=replace(document.about, name=name or document.about.name))
    _show(bench, worlds.Placement(document, worlds.whole_view(document)))
    bench.camera = camera


def _open(bench: Workbench, document: Document) -> None:
    before = bench.session.simulation.rule
    placement = worlds.placed_for_opening(document, before.grid)
    _show(bench, placement)
    rule, notices = placement.document.rule, list(document.notices)
    if before.grid and not rule.grid:
        notices.append("It needs room, so the world is now the infinite plane.")
    if rule.notation != before.notation:
        notices.append(f"The rule is now {rule.name or excerpt(rule.notation)}.")
    name = excerpt(document.about.name, 60) or "a pattern"
    bench.say(" ".join([f"Opened {name}: {counted(document.cells.population, 'cell')}.", *notices]))


def _show(bench: Workbench, placement: worlds.Placement) -> None:
    bench.stop()
    bench.session.begin(placement.document)
    bench.editor.ghost = bench.editor.cursor = None
    bench.editor.select(None)
    bench.insight.inspect(None)
    bench.renderer.forget_ages()
    bench.camera.fit(placement.view)
    bench.settings.follow = placement.follow
    bench.emit("opened")


def stamp(bench: Workbench, text: str) -> None:
    _float(bench, read_name_or_text(text))


def paste(bench: Workbench, text: str = "") -> None:
    """The cells float, to be added to the board. A pattern that cannot simply join it is opened alone."""
    text = text or bench.clipboard
    if not text:
        raise PatternError("There is nothing to paste. Copy a pattern first.")
    document, rule = read_name_or_text(text), bench.session.simulation.rule
    bounds, room = document.cells.bounds, rule.grid and grid_box(rule.grid)
    too_large = bounds and room and (bounds.width > room.width or bounds.height > room.height)
    foreign = document.states_rule and (document.rule.notation != rule.notation or document.rule.grid)
    own = text.split() == bench.clipboard.split()
    if not own and (too_large or foreign or not bounds or bench.session.revision == bench.untouched_revision):
        _open(bench, document)
    else:
        _float(bench, document)


def _float(bench: Workbench, document: Document) -> None:
    view, rule = bench.camera.view, bench.session.simulation.rule
    bench.editor.lift(document, *(bench.editor.cursor or (bench.editor.on_board(view) or view).centre))
    bench.floated = document
    notices = list(document.notices)
    if document.states_rule and document.rule.notation != rule.notation:
        notices.append(
            f"This pattern is made for {excerpt(document.rule.notation)}, "
            f"and will act differently under {excerpt(rule.notation)}."
        )
    if notices:
        bench.say(" ".join(notices))
    if bench.editor.ghost and not view.covers(bench.editor.ghost.box):
        bench.camera.fit(bench.editor.ghost.box.grow(4))
    bench.emit("floated")


def open_floating(bench: Workbench) -> None:
    if bench.floated:
        _open(bench, bench.floated)


def lend_to_console(bench: Workbench) -> None:
    bench.stop()
    bench.emit("lent", record=records.pack(bench.session.document))


def take_from_console(bench: Workbench, record: str) -> None:
    """All that one run of code does to the board is undone together."""
    document, before = records.unpack(record, "The console's board")[0], bench.session.simulation.rule
    bench.pace = None
    bench.session.change(document, action="console")
    bounds = document.cells.bounds
    if document.rule.grid != before.grid or (bounds and not bench.camera.view.overlap(bounds)):
        bench.camera.fit(worlds.whole_view(document))
