"""The console's `board`, and the moves by which the real board follows it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

import life
from life.app.core.throttle import Clock, Throttle
from life.cells.grids import grid_box
from life.cells.picture import states_in
from life.cells.quadtree import Quadtree
from life.formats import record
from life.pattern import Pattern

# A run reaches a later generation by steps alone. An edit changes the present one. A jump does anything else.
RUN, EDIT, JUMP = "run", "edit", "jump"
Moves = list[list[str]]  # each is its kind and a record

_MOST_WAITING = 32  # moves
_MOST_EDITS = 500  # in one run of code; past that the timeline begins again, so that a loop is not slowed to a crawl


class LiveBoard:
    """The board on screen. Read or set `pattern`, `array` and `rule`, and call `step`."""

    __slots__ = ("_edits", "_pattern", "_send", "_throttle", "_waiting")

    def __init__(self, send: Callable[[Moves], None], clock: Clock) -> None:
        self._send, self._throttle = send, Throttle(clock, share=0.3, interval=1 / 60)
        self._borrow(life.pattern())

    def _borrow(self, pattern: Pattern) -> None:
        self._pattern, self._edits = pattern, 0
        self._waiting: list[tuple[str, Pattern]] = []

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
        self._set(pattern)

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
        self._set(Pattern(replace(self._pattern._document, cells=cells)))

    @property
    def rule(self) -> str:
        """With its grid suffix. Setting one without a suffix moves the cells to the plane."""
        return str(self._pattern.rule)

    @rule.setter
    def rule(self, text: str) -> None:
        self._set(life.pattern(self._pattern, text))

    @property
    def generation(self) -> int:
        return self._pattern.generation

    @property
    def population(self) -> int:
        return self._pattern.population

    def step(self, generations: int = 1) -> None:
        self._move(RUN, self._pattern.step(generations))

    def _set(self, pattern: Pattern) -> None:
        self._edits += 1
        follows_on = pattern.generation == self._pattern.generation and self._edits <= _MOST_EDITS
        self._move(EDIT if follows_on else JUMP, pattern)

    def _move(self, kind: str, pattern: Pattern) -> None:
        self._pattern = pattern
        if kind == JUMP:
            self._waiting.clear()
        elif self._waiting and (self._waiting[-1][0] == kind or (self._waiting[-1][0], kind) == (JUMP, EDIT)):
            kind = self._waiting.pop()[0]
        self._waiting.append((kind, pattern))
        if self._throttle.ready or len(self._waiting) >= _MOST_WAITING:
            self._flush()

    def _flush(self) -> None:
        if self._waiting:
            with self._throttle.timed():
                self._send([[kind, record.pack(pattern._document)] for kind, pattern in self._waiting])
            self._waiting.clear()

    def __repr__(self) -> str:
        return f"<the live board: {self._pattern!r}>"
