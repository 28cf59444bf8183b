"""The worker's loop: it serves any number of workbenches, each with a canvas."""

import json
import traceback
from collections.abc import Callable
from time import perf_counter
from typing import Any

import js
import numpy as np
from pyodide.ffi import create_proxy, to_js

from life.app.workbench import Workbench
from life.browser.worker.painter import Painter

_SLICE = 0.010  # seconds of work in a frame
_HURRIED_FRAME = 1 / 40  # when work is waiting, frames come no faster than this
_DRAWING_SHARE = 0.3
_IDLE_CHECK = 250  # milliseconds, while a save or a label is still to come


class _Board:
    def __init__(self, number: int, canvas: Any, files: Any) -> None:
        self.number, self.bench = number, Workbench()
        self._painter, self._files = Painter(canvas), files
        self._told: dict[str, Any] = {}
        self._awake = False
        self._next_frame = 0.0

    def tick(self, seconds: float) -> None:
        bench = self.bench
        try:
            bench.tick(seconds)
            self._awake = self._awake or any(event["event"] == "awake" for event in bench.events)
            began = perf_counter()
            if not bench.hurried or bench.events or began >= self._next_frame:
                self._report(self._drawn() if self._awake else {})
                self._next_frame = began + max(_HURRIED_FRAME, (perf_counter() - began) / _DRAWING_SHARE)
        except Exception as error:  # a fault of ours must not take the other boards, or the user's cells, with it
            js.console.error(traceback.format_exc())
            bench.stop()
            bench.emit("message", text=f"Something went wrong ({error!r}). The board is as it was.", error="internal")
            self._report({"running": False})

    def _drawn(self) -> dict[str, Any]:
        if frame := self.bench.frame():
            self._painter.paint(frame, self.bench.camera)
        return self.bench.status.full() if self.bench.autosave.enabled else self.bench.status.brief()

    def _report(self, status: dict[str, Any]) -> None:
        changes = {key: value for key, value in status.items() if key not in self._told or self._told[key] != value}
        self._told.update(changes)
        events = [event for event in self.bench.events if not self._made_file(event)]
        self.bench.events.clear()
        if changes or events:
            js.postMessage(to_js({"board": self.number, "text": json.dumps({"status": changes, "events": events})}))

    def _made_file(self, event: dict[str, Any]) -> bool:
        if event["event"] == "download":
            self._files.bytes(self.number, event["name"], to_js(event["data"]))
        elif event["event"] == "png":
            opaque = np.pad(event["palette"], ((0, 0), (0, 1)), constant_values=255).view(np.uint32).ravel()
            self._files.png(
                self.number, event["name"], to_js(opaque.take(event["pixels"]).tobytes()), event["pixels"].shape[1]
            )
        elif event["event"] == "gif_frame":
            pixels, palette = event["pixels"], to_js(event["palette"].tolist() if event["first"] else [])
            self._files.gifFrame(
                self.number,
                event["name"],
                to_js(pixels.tobytes()),
                pixels.shape[1],
                palette,
                event["delay"],
                event["first"],
            )
        else:
            return False
        return True


class _Host:
    """Sleeps when there is nothing to do, follows the display while running, and hurries when work is waiting."""

    def __init__(self, files: Any) -> None:
        self._files = files
        self._boards: dict[int, _Board] = {}
        self._touched: set[_Board] = set()
        self._booked: set[str] = set()
        self._wake = {when: create_proxy(lambda *_, when=when: self._turn(when)) for when in ("soon", "frame", "later")}
        self._channel = js.MessageChannel.new()  # unlike a timer, it is never slowed down
        self._channel.port1.onmessage = self._wake["soon"]

    def receive(self, number: int, text: str | None, data: Any, canvas: Any) -> None:
        if text is None:
            self._boards[number] = _Board(number, canvas, self._files)
            return
        arguments = json.loads(text)
        command = arguments.pop("do")
        if command == "close":
            self._touched.discard(self._boards.pop(number))
            return
        if data is not None:
            arguments["data"] = data.to_bytes()
        board = self._boards[number]
        board.bench.send(command, **arguments)
        self._touched.add(board)
        self._book("frame" if command in ("pointer_move", "wheel") else "soon")

    def _book(self, when: str) -> None:
        if when not in self._booked:
            self._booked.add(when)
            if when == "soon":
                self._channel.port2.postMessage(0)
            elif when == "frame":
                js.requestAnimationFrame(self._wake[when])
            else:
                js.setTimeout(self._wake[when], _IDLE_CHECK)

    def _turn(self, when: str) -> None:
        self._booked.discard(when)
        benches = {board: board.bench for board in self._boards.values()}
        due = [
            board
            for board, bench in benches.items()
            if board in self._touched
            or bench.hurried
            or (bench.running if when == "frame" else when == "later" and not bench.running)
        ]
        self._touched.clear()
        for board in due:
            board.tick(_SLICE / len(due))
        for bench in benches.values():
            if bench.hurried or bench.running or bench.autosave.pending:
                self._book("soon" if bench.hurried else "frame" if bench.running else "later")


def start(files: Any) -> Callable[..., None]:
    return create_proxy(_Host(files).receive)
