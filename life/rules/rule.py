"""A rule and the world that it runs in."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import lru_cache

from life.errors import PatternError, excerpt
from life.rules.grid import Grid, parse_grid
from life.rules.names import NAME_OF
from life.rules.neighbourhood import EVERY_STATE
from life.rules.notation import parse_notation

_LONGEST_RULE = 300


@dataclass(frozen=True)
class Rule:
    """`str(rule)` is Golly's spelling, with the grid suffix."""

    notation: str
    table: int = field(compare=False, repr=False)
    states: int = 2
    grid: Grid | None = None

    def __str__(self) -> str:
        return f"{self.notation}:{self.grid}" if self.grid else self.notation

    @property
    def name(self) -> str | None:
        return NAME_OF.get(self.notation)

    @property
    def planes(self) -> int:
        """One bit plane for live cells, and enough more to count a dying cell's age."""
        return 1 + (self.states - 2).bit_length()

    @property
    def phases(self) -> tuple[int, ...]:
        """The tables to run in turn from generation 0, so that empty space stays empty.

        Under B0 the background comes alive. As in Golly, what is stored is the cells that differ from
        the background, which also keeps the picture from flashing.
        """
        if not self.table & 1:
            return (self.table,)
        on_inverted_cells = int(f"{self.table:0512b}"[::-1], 2)
        if self.table >> 511:
            return (on_inverted_cells ^ EVERY_STATE,)
        return self.table ^ EVERY_STATE, on_inverted_cells

    def on(self, grid: Grid | None) -> Rule:
        return replace(self, grid=grid)


@lru_cache(maxsize=64)
def parse_rule(text: str) -> Rule:
    """Read a rule in any usual spelling or by name, with an optional grid after a colon."""
    if len(text) > _LONGEST_RULE:
        raise PatternError(f"Invalid rule {excerpt(text)}: it is longer than any rule.")
    notation, colon, grid = text.strip().partition(":")
    return Rule(*parse_notation(notation.strip()), parse_grid(grid) if colon else None)


LIFE = parse_rule("B3/S23")
