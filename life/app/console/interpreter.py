"""Runs the user's code, as a prompt would."""

import ast
import io
import linecache
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import numpy as np

import life
from life.app.console.live_board import LiveBoard, Moves
from life.app.core.throttle import Clock, Throttle
from life.formats.record import unpack
from life.pattern import Pattern

Send = Callable[[str, str | Moves], None]  # a kind ("text", "error", "picture" or "moves") and its content

_MOST_OUTPUT = 50_000  # characters in one run
_MOST_PICTURES = 50


class _Output(io.TextIOBase):
    """Gathers writes, so that a printing loop cannot flood the page."""

    def __init__(self, send: Send, clock: Clock) -> None:
        self._send, self._room, self._pending = send, _MOST_OUTPUT, ""
        self._throttle = Throttle(clock, share=1, interval=0.05)
        self.pictures = 0

    def write(self, text: str) -> int:
        if self._room > 0:
            self._pending += (
                text if len(text) < self._room else text[: self._room] + "\n… the rest of the output is not shown.\n"
            )
            self._room -= len(text)
            if self._room <= 0 or (text.endswith("\n") and (self._throttle.ready or self._room > _MOST_OUTPUT - 2000)):
                self.flush()
        return len(text)

    def flush(self) -> None:
        if self._pending:
            with self._throttle.timed():
                self._send("text", self._pending)
            self._pending = ""


class Console:
    def __init__(self, send: Send, clock: Clock) -> None:
        self._send, self._clock, self._runs = send, clock, 0
        self._board, self._output = LiveBoard(lambda moves: send("moves", moves), clock), _Output(send, clock)
        self._names: dict[str, Any] = {
            "__name__": "__main__",
            "life": life,
            "np": np,
            "show": self._show,
            "board": self._board,
        }

    def _show(self, value: object) -> None:
        """Print a value, with a picture if it is a pattern."""
        pattern = value.pattern if isinstance(value, LiveBoard) else value
        if isinstance(pattern, Pattern) and self._output.pictures < _MOST_PICTURES:
            self._output.flush()
            self._output.pictures += 1
            self._send("picture", pattern._repr_svg_())
        print(repr(value))

    def run(self, code: str, record: str) -> None:
        self._board._borrow(Pattern(unpack(record, "The board")[0]))
        self._output, self._runs = _Output(self._send, self._clock), self._runs + 1
        name, failure = f"<console {self._runs}>", ""
        linecache.cache[name] = len(code), None, code.splitlines(keepends=True), name
        with redirect_stdout(self._output), redirect_stderr(self._output):
            try:
                self._execute(code, name)
            except BaseException as error:  # exit() included: the console outlives the user's code
                frames = error.__traceback__
                while frames and frames.tb_frame.f_code.co_filename != name:
                    frames = frames.tb_next
                failure = "".join(traceback.format_exception(type(error), error, frames))
        self._output.flush()
        self._board._flush()
        if self._names.get("board") is not self._board:
            self._names["board"] = self._board
            failure += "The name board is kept for the live board. To change its cells, set board.pattern.\n"
        if failure:
            self._send("error", failure[-_MOST_OUTPUT:])

    def _execute(self, code: str, name: str) -> None:
        """As at a prompt: the value of a last expression is shown."""
        module = ast.parse(code, name)
        last = module.body[-1] if module.body else None
        if isinstance(last, ast.Expr):
            module.body.pop()
        exec(compile(module, name, "exec"), self._names)
        if (
            isinstance(last, ast.Expr)
            and (value := eval(compile(ast.Expression(last.value), name, "eval"), self._names)) is not None
        ):
            self._names["_"] = value
            self._show(value)
