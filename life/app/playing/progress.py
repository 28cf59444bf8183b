"""Long work as the user sees it: its progress, and Cancel."""

from life.app.core.part import Part, Routes, route
from life.app.core.scheduler import Scheduler
from life.app.playing.player import Player
from life.app.protocol import commands
from life.app.protocol.status import Status


class Progress(Part):
    def __init__(self, scheduler: Scheduler, player: Player) -> None:
        self._scheduler, self._player = scheduler, player

    def routes(self) -> Routes:
        yield route(commands.Cancel, self._on_cancel)

    def _on_cancel(self, _: commands.Cancel) -> None:
        self.cancel()

    def cancel(self) -> bool:
        cancelled = self._scheduler.cancel()
        if cancelled and not self._player.running:
            self._player.stop()
        return cancelled

    def status(self) -> Status:
        job = self._scheduler.shown
        title, done = (job.title, job.done) if job else ("", None)
        return {"working": self._scheduler.cancellable, "progress": title, "done": done}
