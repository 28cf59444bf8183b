"""An embedded figure: a player that can be drawn on. It stores nothing."""

from life.app.assembly import Assembly
from life.app.choices.settings import Settings
from life.app.choices.speeds import parse_speed
from life.app.core.outbox import Outbox
from life.app.core.part import Part, Routes, route
from life.app.core.throttle import Clock
from life.app.editing.drags import Pan, Stroke
from life.app.editing.gestures import Drag, Gestures, Press
from life.app.editing.painting import toggle
from life.app.opening.links import linked_document
from life.app.playing.player import Player
from life.app.protocol import figures
from life.app.protocol.events import Acknowledged, Awake
from life.app.protocol.status import Status
from life.app.view.framing import whole_view
from life.cells.box import Box
from life.numbers import parse_generation
from life.work import Work


class _Attributes(Part):
    """What the element's attributes and methods ask for."""

    def __init__(self, player: Player, settings: Settings, outbox: Outbox) -> None:
        self._player, self._settings, self._outbox = player, settings, outbox

    def routes(self) -> Routes:
        board, camera = self._player.board, self._player.camera
        yield route(figures.OpenFigure, self._open)
        yield route(figures.FigureSpeed, lambda it: self._settings.set("speed", parse_speed(it.text)))
        yield route(figures.ToggleAt, lambda it: toggle(board, camera.to_cell(it.x, it.y)))
        yield route(figures.Acknowledge, lambda _: self._outbox.emit(Acknowledged()))

    def _open(self, command: figures.OpenFigure) -> Work[None]:
        player, settings = self._player, self._settings
        settings.speed, settings.colours = parse_speed(command.link.get("speed") or "10"), "plain"
        settings.grid_lines = command.lines
        document = yield from linked_document(command.link)
        player.loop = parse_generation(command.loop) if command.loop else 0
        player.board.start_over(player.board.fresh_state(document))
        on_plane, bounds = not document.rule.grid, document.cells.bounds
        player.following = command.follow and on_plane
        as_the_still = Box(*command.view).shift(bounds.x, bounds.y) if command.view and bounds and on_plane else None
        player.camera.fit(as_the_still or whole_view(document))
        self._outbox.emit(Awake())


class Figure(Assembly):
    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.plug_in(_Attributes(self.player, self.settings, self.outbox), Gestures(self.player, self._drag_for))

    def _drag_for(self, press: Press) -> Drag:
        return Pan(press, self.player) if self.camera.shrink else Stroke(press, self.board, alive=True)

    def status(self) -> Status:
        generation, population = str(self.board.generation), str(self.board.simulation.population)
        return {"generation": generation, "population": population, "running": self.player.running}
