"""The app's first seconds: the opening scene, played and drawn on until the full engine takes over."""

import random
from contextlib import suppress
from typing import Any

from life.app.choices.chooser import Chooser
from life.app.core.part import Routes, route
from life.app.core.throttle import Clock
from life.app.editing.drags import Pan, Stroke
from life.app.editing.gestures import Drag, Pointers, Press
from life.app.opening import scene
from life.app.protocol import commands
from life.app.protocol.events import Message
from life.app.protocol.figures import Played
from life.app.protocol.status import Status
from life.app.small.assembly import Fields, SmallAssembly
from life.app.small.drawing import Canvas, Drawing
from life.app.view.framing import view_of
from life.app.view.themes import PALETTES
from life.cells.box import Box
from life.cells.grids import grid_box
from life.engines.small.world import World
from life.errors import PatternError
from life.numbers import brief
from life.rules import LIFE, Grid

_FOR_BOTH = ("resize", "cover", "appearance", "choose", "set_speed", "change_speed")
_FOR_THE_ENGINE_ALONE = ("watch_share", "show_cursor", "pointer_leave")  # which leave the board as it is
_OF_POINTERS = ("pointer_down", "pointer_move", "pointer_up")
_TOOLS = ("draw", "erase", "move")
_RUNNING = "Running. You can draw on it as it goes."
_PAUSED = "Press Start to bring it to life, or tap and drag to draw."
_SOON = "That will be done in a moment, when the engine has loaded."


class Prelude(SmallAssembly):
    def __init__(self, clock: Clock, canvas: Canvas) -> None:
        super().__init__(clock)
        self._drawing, self._pointers = Drawing(canvas), Pointers(self.player, self._drag_for)
        self._stage, self._name = scene.Stage(0, 0, False), scene.NAME
        self._dark = False
        self._is_behind = False  # a command is waiting for the engine, so later ones must too
        self._chooser = Chooser(self.settings, self.outbox)
        self.serve(self._pointers.routes(), self._chooser.routes(), self._routes())

    def _routes(self) -> Routes:
        player, camera = self.player, self.player.camera
        yield route(commands.Cover, lambda it: camera.cover(it.controls, it.passing, it.sheet))
        yield route(commands.Appearance, lambda it: setattr(self, "_dark", it.dark))
        yield route(commands.EnterKey, lambda _: player.stop() if player.running else player.start())
        yield route(commands.SpaceKey, lambda _: player.step(1))
        yield route(commands.Zoom, lambda it: camera.zoom_by(it.by))
        yield route(commands.Wheel, lambda it: camera.zoom_by(it.by, it.x, it.y))
        yield route(commands.Fit, lambda _: camera.fit(self._whole_board))
        yield route(commands.Home, lambda _: camera.fit(self._stage.view))
        yield route(commands.Clear, self._clear)
        yield route(commands.Random, self._random)

    def open(self, parts: list[Any], stored_settings: Fields, moving: bool) -> None:
        """Once it has been told about the screen. The parts are the scene's."""
        self.settings.speed = scene.SPEED
        for name, value in stored_settings.items():
            with suppress(PatternError):
                self.settings.set(name, value)
        stage = self._stage = scene.stage_for(self.player.camera)
        world = World.empty(LIFE.on(Grid("T", stage.width, stage.height)), 0, stage.view)
        self.player.open(world.painted(scene.cells_on(stage, scene.Parts(*parts)), 1))
        if moving:
            self.player.start()

    def take(self, message: Fields) -> bool:
        """Returns whether the engine need not hear of it."""
        name = message["do"]
        if name in _FOR_THE_ENGINE_ALONE or name in _FOR_BOTH:
            if name in _FOR_BOTH:
                self.receive(message)
            return False
        if name in _OF_POINTERS and self.settings.tool in _TOOLS:
            if not (self._is_behind and name == "pointer_down"):  # it would land on a board that is not yet shown
                self.receive(message)
            return True
        if name == "pointer_move" and not message["pressed"]:
            return True
        if name in self.routes and name not in _OF_POINTERS and not self._is_behind:
            self.receive(message)
            return True
        if name in ("start", "pause"):
            self.receive(message)
        elif name not in ("pointer_move", "pointer_up"):
            self._is_behind = True
            self.outbox.emit(Message(text=_SOON))
        return False

    def _drag_for(self, press: Press) -> Drag:
        if press.pans or self.settings.tool == "move" or self.player.camera.shrink:
            return Pan(press, self.player)
        return Stroke(press, self.player.board, alive=self.settings.tool == "draw")

    @property
    def _whole_board(self) -> Box:
        return grid_box(Grid("T", self._stage.width, self._stage.height))

    def _clear(self, _: commands.Clear) -> None:
        self.player.stop()
        self._fill([], "")

    def _random(self, _: commands.Random) -> None:
        box, chance = self._whole_board, self.settings.density / 100
        rows, columns = range(box.y, box.bottom), range(box.x, box.right)
        self._fill([(x, y) for y in rows for x in columns if random.random() < chance], "Random soup")

    def _fill(self, cells: list[scene.Cell], name: str) -> None:
        self._name = name or "Untitled"
        self.player.board.fill(cells, name)

    def show(self) -> None:
        settings, board = self.settings, self.player.board
        scheme = ("dark" if self._dark else "light") if settings.theme == "auto" else settings.theme
        theme, trails = PALETTES[settings.palette][scheme], settings.colours == "age"
        self._drawing.draw(board.world, board.revision, self.player.camera, theme, settings.grid_lines, trails)

    @property
    def is_busy(self) -> bool:
        return self._pointers.active or self.hurried

    def hand_over(self) -> Played:
        player = self.player
        played = {"moves": player.board.all_moves(), "view": view_of(player.camera), "running": player.running}
        return played | {"stage": list(self._stage)}

    def status(self) -> Status:
        board = self.player.board
        return self._chooser.status() | {
            "running": self.player.running,
            "guidance": _RUNNING if self.player.running else _PAUSED,
            "generation": brief(board.generation),
            "population": brief(board.world.population),
            "can_go_back": board.generation > board.earliest,
            "name": self._name,
            "unsaved": any(move[0] == "paint" for move in board.moves),
        }
