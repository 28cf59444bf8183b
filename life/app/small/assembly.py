"""A small player's parts behind one door. Commands go in, and wait their turn."""

from typing import Any

from life.app.choices.settings import Settings
from life.app.core.outbox import Outbox
from life.app.core.part import Route, Routes
from life.app.core.throttle import Clock
from life.app.protocol import commands
from life.app.protocol.events import Message
from life.app.protocol.message import Command, Urgent
from life.app.protocol.status import Status
from life.app.small.player import SmallPlayer
from life.errors import BeyondSmallPlayer, PatternError
from life.work import Work

Fields = dict[str, Any]


class SmallAssembly:
    def __init__(self, clock: Clock) -> None:
        self._clock, self.outbox, self.settings = clock, Outbox(), Settings()
        self.player = SmallPlayer(clock, self.settings)
        self.routes: dict[str, Route] = {}
        self.stuck = False  # at something that only the full engine can do
        self._queue: list[Command] = []  # the first stays until it is done
        self._work: Work[None] | None = None
        self._began_at = 0  # the generation
        self._was_asked = True
        self._told: Fields = {}
        self.serve(self.player.routes())

    def serve(self, *listed: Routes) -> None:
        self.routes.update({route[0].wire_name: route for routes in listed for route in routes})

    def receive(self, message: Fields) -> None:
        self._was_asked = True
        kind, handler = self.routes[message["do"]]
        command = kind(**{name: value for name, value in message.items() if name in kind.fields})
        if isinstance(command, Urgent):
            handler(command)
        else:
            self._queue.append(command)

    @property
    def hurried(self) -> bool:
        return bool(self._queue) and not self.stuck

    def tick(self, seconds: float) -> bool:
        """Returns whether there may be anything new to show or report. Between a slow run's steps there is not.

        MicroPython collects no garbage until it returns to JavaScript, so a tick must stay short.
        """
        was_asked, self._was_asked, before = self._was_asked or self.hurried, False, self._moment
        self.player.deadline = self._clock() + seconds
        try:
            self.serve_queue()
            if not (self._queue or self.stuck):
                self.player.work()
        except BeyondSmallPlayer:
            self.stuck = True
        except PatternError as error:
            self.player.stop()
            self.outbox.emit(Message(text=str(error), error="run"))
        return was_asked or bool(self.outbox.events) or self._moment != before

    @property
    def _moment(self) -> object:
        player, camera = self.player, self.player.camera
        return player.board.world, camera.x, camera.y, player.running, self.stuck

    def serve_queue(self) -> None:
        while self.hurried and self._serve_first():
            self._queue, self._work = self._queue[1:], None

    def _serve_first(self) -> bool:
        """Returns whether it is done, well or not."""
        command = self._queue[0]
        try:
            if self._work is None:
                self._began_at = self.player.board.generation
                self._work = self.routes[command.wire_name][1](command)
            return all(self._clock() < self.player.deadline for _ in self._work or ())
        except PatternError as error:
            self.outbox.emit(Message(text=str(error), error=command.wire_name))
            return True

    def take_unserved(self) -> list[Fields]:
        """As messages. Of a step that is half done, the rest."""
        queue, self._queue = self._queue, []
        if self._work and isinstance(queue[0], commands.Step):
            queue[0] = commands.Step(count=queue[0].count - (self.player.board.generation - self._began_at))
        self._work = None
        return [command.values | {"do": command.wire_name} for command in queue]

    def status(self) -> Status:
        raise NotImplementedError

    def report(self) -> Fields | None:
        """The events and what has changed in the status, if there is any news."""
        changes = {key: value for key, value in self.status().items() if self._told.get(key) != value}
        self._told.update(changes)
        events = [event.values | {"event": event.wire_name} for event in self.outbox.take()]
        return {"status": changes, "events": events} if changes or events else None
