"""One board with all its tools. Commands go in; a frame, a status and events come out.

Commands run in order. One that takes long is a generator, and the rest wait their turn behind it, except
those that only look or stop: they never wait, so Pause and Cancel always answer within a slice.
"""

from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Any

from life.app import commands
from life.app.autosave import Autosave
from life.app.camera import Camera
from life.app.colours import THEMES, Theme
from life.app.editor import Editor
from life.app.gestures import Gestures
from life.app.insight import Insight, work_until
from life.app.pace import FASTEST, Pace
from life.app.render import Frame, Renderer
from life.app.session import Session
from life.app.settings import Settings
from life.app.status import Status
from life.app.throttle import Throttle
from life.cells.quadtree import Quadtree
from life.errors import PatternError
from life.formats.document import Document
from life.rules import LIFE, Grid
from life.work import Work

USUAL_BOARD = Grid("T", 96, 60)
_NOTICEABLE = 0.25  # seconds of work before it is shown as progress
_UNFELT = 0.004  # seconds in a frame
_FOLLOW_EASING = 0.12


class Workbench:
    def __init__(self, clock: Callable[[], float] = perf_counter) -> None:
        self.clock = clock
        self.camera, self.settings = Camera(), Settings()
        self.dark = False  # the system's choice, or the host page's
        self.usual_board = USUAL_BOARD  # to return to from the plane
        self.pace: Pace | None = None
        self.loop = 0  # a figure starts again after this many generations
        self.linked_start: Document | None = None  # as a link opened it
        self.clipboard = ""
        self.floated: Document | None = None  # where the ghost came from
        self.untouched_revision = 0  # while the session is at it, the board is the one that the app put up
        self.events: list[dict[str, Any]] = []
        self.start_over(Document(Quadtree.empty(), LIFE.on(USUAL_BOARD)))
        self._queue: deque[tuple[str, dict[str, Any]]] = deque()
        self._job: tuple[str, Work[None], float] | None = None
        self._following = Throttle(share=0.15)
        self._drawn: object = None

    def start_over(self, document: Document, start: Document | None = None) -> None:
        """With no past and nothing to undo."""
        self.session = Session(document, start)
        self.editor, self.gestures, self.insight = Editor(self.session), Gestures(self), Insight(self)
        self.renderer, self.status = Renderer(self), Status(self)
        self.autosave = Autosave(self)
        self.pace = None

    @property
    def running(self) -> bool:
        return self.pace is not None

    @property
    def waiting(self) -> bool:
        return self._job is not None and self.clock() > self._job[2] + _NOTICEABLE

    @property
    def theme(self) -> Theme:
        return THEMES[self.settings.theme if self.settings.theme != "auto" else "dark" if self.dark else "light"]

    @property
    def hurried(self) -> bool:
        """There is work that should not wait for the display's next frame."""
        if self._job or self._queue or self.insight.question:
            return True
        return self.pace.goal is not None or self.settings.speed == FASTEST if self.pace else self.insight.busy

    def emit(self, event: str, **details: Any) -> None:
        self.events.append({"event": event, **details})

    def say(self, text: str) -> None:
        self.emit("message", text=text)

    def send(self, command: str, **arguments: Any) -> None:
        if self._job and command in commands.IMMEDIATE:
            self._guarded(command, lambda: commands.HANDLERS[command](self, **arguments))
            if command != "pause":  # which must also follow any Start that is waiting
                return
        last, earlier = self._queue[-1] if self._queue else ("", {})
        if command == last == "pointer_move" and earlier["pointer"] == arguments["pointer"]:
            earlier["points"] = earlier["points"] + arguments["points"]
        elif command == last == "seek":
            earlier.update(arguments)
        else:
            self._queue.append((command, arguments))

    def stop(self) -> None:
        self.pace = None
        self.session.end_action()

    def abandon_work(self) -> None:
        if self._job:
            self._job = None
            self._queue.clear()

    def pan(self, dx: float, dy: float) -> None:
        self.camera.pan(dx, dy)
        self.settings.follow = False

    def tick(self, seconds: float) -> None:
        """Work for about this long, or less if there is less to do."""
        deadline = perf_counter() + seconds
        while self._job or self._queue:
            self._guarded(self._job[0] if self._job else self._queue[0][0], lambda: self._serve(deadline))
            if perf_counter() >= deadline and (self._job or not self._queue or perf_counter() >= deadline + 0.05):
                break
        if self.pace and not self._job and not self._guarded("run", lambda: self._run(deadline)):
            self.stop()
        self._guarded("insight", lambda: self.insight.work(deadline))
        self._guarded("save", self.autosave.work)

    def _serve(self, deadline: float) -> None:
        if self._job:
            job, self._job = self._job, None
            self._job = None if work_until(job[1], deadline) else job
            return
        command, arguments = self._queue.popleft()
        rule = self.session.simulation.rule
        if work := commands.HANDLERS[command](self, **arguments):
            self._job = command, work, self.clock()
            self._serve(deadline)
        if self.session.simulation.rule != rule:
            self.editor.keep_in_bounds()

    def _run(self, deadline: float) -> None:
        assert self.pace
        before = self.session.generation
        if self.pace.goal is None or self.pace.goal > before:
            self.pace.run(self.session, self.settings.speed, self.clock(), deadline)
        if self.pace.goal is not None and self.session.generation >= self.pace.goal:
            self.stop()
        if self.loop and self.session.generation > self.session.start.generation + self.loop:
            self.session.reset()
        if self.session.generation != before or self.settings.follow:
            self.follow(at_once=not self.running)

    def follow(self, at_once: bool = True) -> None:
        """Keep the whole pattern in view, gliding after it while it has not got away."""
        if self.settings.follow and (at_once or self._following.ready or self._following.cost < _UNFELT):
            with self._following.timed():
                if bounds := self.session.simulation.snapshot().bounds:
                    self.camera.zoom, self.camera.fitted = min(self.camera.zoom, self.camera.zoom_to_hold(bounds)), None
                    self.camera.centre_on(bounds, 0 if at_once else _FOLLOW_EASING)
                    if not self.camera.view.covers(bounds):
                        self.camera.centre_on(bounds)

    def _guarded(self, command: str, action: Callable[[], object]) -> bool:
        try:
            action()
        except PatternError as error:
            self.emit(
                "message",
                text=f"Stopped, with the pattern intact. {error}" if command == "run" else str(error),
                error=command,
            )
        except MemoryError:
            self.emit("message", text="The browser has no more memory to give, so that was not done.", error=command)
        else:
            return True
        return False

    def frame(self) -> Frame | None:
        """None if nothing that shows has changed since the last."""
        editor, insight = self.editor, self.insight
        scene = (
            self.session, self.session.revision, self.session.generation, self.camera.state, self.theme,
            *vars(self.settings).values(),
            editor.selection, editor.ghost, editor.cursor, insight.inspected, insight.pointed, insight.highlighted,
            self.settings.labels and insight.sightings,
        )  # fmt: skip
        if scene == self._drawn:
            return None
        self._drawn = scene
        return self.renderer.frame()

    def redraw(self) -> None:
        self._drawn = None
