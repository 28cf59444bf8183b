"""On a first visit the small player has the board until the engine is up, and then tells it what was done."""

import json
import time

from pyscript import window
from pyscript.ffi import create_proxy

from . import engine
from .dom import attribute, by_id, later, root, shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SLICE = 0.008  # seconds of work in a frame
_FADE = 400  # milliseconds


def _clock() -> float:
    return time.time_ns() / 1e9


class _Playing:
    def __init__(self, wake: "dict[str, Any]", moving: bool) -> None:
        from life.app.small.prelude import Prelude
        from life.browser.small.garbage import note_work

        self._note_work = note_work
        self._wake, self._canvas, self._engine_is_up = wake, by_id("prelude"), False
        self._player = Prelude(_clock, shell.small.painterOn(self._canvas))
        self._size: "dict[str, Any]" = {}
        self._measure()
        for message in engine.screen.values():
            self._player.take(message)
        self._player.open(json.loads(shell.small.sceneParts), _settings_in(wake["settings"]), moving)

        engine.send("pause")  # its answer shows that the engine is up
        engine.watch("heard", self._on_answer)
        engine.on("awake", lambda event: later(_FADE, lambda: self._canvas.remove()))
        engine.Meanwhile.taker = self._player.take
        self._next_frame = create_proxy(self._frame)
        window.requestAnimationFrame(self._next_frame)

    def _measure(self) -> None:
        box, ratio = self._canvas.getBoundingClientRect(), window.devicePixelRatio
        size = {"do": "resize", "width": round(box.width * ratio), "height": round(box.height * ratio), "ratio": ratio}
        if size != self._size:
            self._size = size
            self._player.take(size)

    def _on_answer(self, ticket: int) -> None:
        """A tab in the background gets no frames."""
        self._engine_is_up = True
        if window.document.hidden:
            self._frame(None)

    def _frame(self, now: object) -> None:
        if not engine.Meanwhile.taker or attribute(root, "data-state") == "failed":
            return
        if self._engine_is_up and not self._player.is_busy:
            self._hand_over()
            return
        window.requestAnimationFrame(self._next_frame)  # first, so that no fault below can keep the engine out
        began = _clock()
        self._measure()
        if self._player.tick(_SLICE):
            self._player.show()
            root.setAttribute("data-prelude", "")
            self._report()
        self._note_work(_clock() - began)

    def _report(self) -> None:
        if report := self._player.report():
            engine.hear(report)

    def _hand_over(self) -> None:
        engine.Meanwhile.taker = None
        engine.send("wake", self._wake | {"played": self._player.hand_over()})
        for message in self._player.waiting:
            engine.post(message)
        self._report()


def _settings_in(stored: str) -> "dict[str, Any]":
    try:
        settings = json.loads(stored)
    except ValueError:
        return {}
    return settings if isinstance(settings, dict) else {}


def wake(fields: "dict[str, Any]") -> None:
    """A stored or linked board is for the engine alone, and opens paused."""
    if fields.get("saved") or fields["link"] or not shell.small:
        engine.send("wake", fields)
    else:
        _Playing(fields, moving=not (window.matchMedia("(prefers-reduced-motion: reduce)").matches or shell.pressedRun))
