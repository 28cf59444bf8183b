"""Undo and Redo in the app's first seconds."""

from life.app.core.part import Part, Routes, route
from life.app.protocol import commands
from life.app.protocol.status import Status
from life.app.small.board import Memento
from life.app.small.player import SmallPlayer


class SmallUndo(Part):
    def __init__(self, player: SmallPlayer) -> None:
        self._player = player
        self._undos: list[Memento] = []
        self._redos: list[Memento] = []
        self._before: Memento | None = None  # the deed under way, until it has changed the board

    def routes(self) -> Routes:
        yield route(commands.Undo, lambda _: self._swap(self._undos, self._redos))
        yield route(commands.Redo, lambda _: self._swap(self._redos, self._undos))

    def begin_deed(self) -> None:
        self.work()
        self._before = self._player.board.memento()

    def work(self) -> None:
        if self._before and self._before.world is not self._player.board.world:
            self._undos.append(self._before)
            self._redos.clear()
            self._before = None

    def _swap(self, source: list[Memento], target: list[Memento]) -> None:
        self.work()
        self._player.stop()
        self._before = None
        if source:
            target.append(self._player.board.memento())
            self._player.board.restore(source.pop())

    def status(self) -> Status:
        return {"can_undo": bool(self._undos), "can_redo": bool(self._redos)}
