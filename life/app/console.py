"""The Python console. It runs in a worker of its own, on a copy of the board, so stopping it can lose nothing."""

import ast
import io
import linecache
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

import life
from life.app import records
from life.app.throttle import Throttle
from life.cells.grids import grid_box
from life.cells.picture import states_in
from life.cells.quadtree import Quadtree
from life.formats.document import Document
from life.pattern import Pattern

Send = Callable[[str, str], None]  # a kind ("text", "error", "picture" or "board") and its content

_MOST_OUTPUT = 50_000  # characters in one run
_MOST_PICTURES = 50


class LiveBoard:
    """The board on screen. Read or set `pattern`, `array` and `rule`, and call `step`."""

    __slots__ = ("_changed", "_pattern", "_send", "_throttle")

    def __init__(self, send: Send) -> None:
        self._send, self._pattern, self._changed = send, life.pattern(), False
        self._throttle = Throttle(share=0.3, interval=1 / 60)

    @property
    def pattern(self) -> Pattern:
        """Set it to anything that `life.pattern` takes. A bounded board stays if the cells fit on it."""
        return self._pattern

    @pattern.setter
    def pattern(self, source: Any) -> None:
        if isinstance(source, np.ndarray):
            self.array = source
            return
        pattern = life.pattern(
            source, None if isinstance(source, Pattern | str | bytes) else self._pattern.rule.on(None)
        )
        grid, bounds = self._pattern.rule.grid, pattern.bounds or (0, 0, 0, 0)
        if grid and not pattern.rule.grid and bounds[2] <= grid_box(grid).width and bounds[3] <= grid_box(grid).height:
            pattern = life.pattern(pattern, pattern.rule.on(grid))
        self._show(pattern)

    @property
    def array(self) -> NDArray[np.uint8]:
        """A copy of the states as `[y, x]`: the whole of a bounded board, or the pattern's bounds on the plane."""
        grid = self._pattern.rule.grid
        return (
            states_in(self._pattern._document.cells, grid_box(grid))
            if grid and grid.finite
            else np.asarray(self._pattern)
        )

    @array.setter
    def array(self, states: Any) -> None:
        rule, bounds = self._pattern.rule, self._pattern.bounds
        cells: Quadtree = life.pattern(np.asarray(states), rule)._document.cells
        if bounds and not rule.grid:
            cells = cells.shift(*bounds[:2])
        self._show(Pattern(replace(self._pattern._document, cells=cells)))

    @property
    def rule(self) -> str:
        """With its grid suffix. Setting one without a suffix moves the cells to the plane."""
        return str(self._pattern.rule)

    @rule.setter
    def rule(self, text: str) -> None:
        self._show(life.pattern(self._pattern, text))

    @property
    def generation(self) -> int:
        return self._pattern.generation

    @property
    def population(self) -> int:
        return self._pattern.population

    def step(self, generations: int = 1) -> None:
        self._show(self._pattern.step(generations))

    def _show(self, pattern: Pattern) -> None:
        self._pattern, self._changed = pattern, True
        if self._throttle.ready:
            self._flush()

    def _flush(self) -> None:
        if self._changed:
            with self._throttle.timed():
                self._send("board", records.pack(self._pattern._document))
            self._changed = False

    def __repr__(self) -> str:
        return f"<the live board: {self._pattern!r}>"


class _Output(io.TextIOBase):
    """Gathers writes, so that a printing loop cannot flood the page."""

    def __init__(self, send: Send) -> None:
        self._send, self._room, self._pending = send, _MOST_OUTPUT, ""
        self._throttle = Throttle(share=1, interval=0.05)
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
    def __init__(self, send: Send) -> None:
        self._send, self._board, self._runs = send, LiveBoard(send), 0
        self._output = _Output(send)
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
        document: Document = records.unpack(record, "The board")[0]
        self._board._pattern, self._output, self._runs = Pattern(document), _Output(self._send), self._runs + 1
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
