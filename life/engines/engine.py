"""What every engine does."""

from typing import Protocol

from life import limits
from life.cells.box import Box
from life.cells.picture import Picture
from life.cells.quadtree import Quadtree
from life.errors import TooLargeError


class Engine(Protocol):
    generation: int

    def advance(self, count: int) -> None:
        """Work toward `count` more generations for a few milliseconds. The cells are always those of `generation`."""

    def population(self) -> int: ...
    def snapshot(self) -> Quadtree: ...
    def picture(self, box: Box, level: int) -> Picture: ...


def over_budget() -> TooLargeError:
    return TooLargeError(f"Going further would take more than the memory budget of {limits.ENGINE_BYTES >> 20} MB.")
