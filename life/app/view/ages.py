"""How long each cell has lived, or been dead. Only the cells in view are counted, and the generations drawn."""

import numpy as np

from life.app.view.colours import AGES, NEWBORN, TRAIL
from life.cells.bits import States
from life.cells.box import Box

_ALIVE = 128


def _next_shades(steps: int) -> States:
    """Indexed by a cell's last shade, plus _ALIVE if it is alive now."""
    last = np.arange(_ALIVE)
    dead = np.maximum(np.minimum(last, NEWBORN) - steps, 0) * ((last < NEWBORN) | (steps > 0))
    alive = np.where(last >= NEWBORN, np.minimum(last + min(steps, 3), TRAIL + AGES), NEWBORN)
    return np.concatenate([dead, alive]).astype(np.uint8)


_NEXT_SHADES = [_next_shades(steps) for steps in range(NEWBORN + 1)]


class Ages:
    def __init__(self) -> None:
        self._last: tuple[Box, States, int] | None = None

    def forget(self) -> None:
        self._last = None

    def shades(self, seen: Box, states: States, generation: int) -> States:
        index, steps = states * np.uint8(_ALIVE), 0
        if self._last and generation >= self._last[2] and (shared := seen.overlap(self._last[0])):
            box, shades, then = self._last
            new, old = shared.shift(-seen.x, -seen.y), shared.shift(-box.x, -box.y)
            index[new.y : new.bottom, new.x : new.right] |= shades[old.y : old.bottom, old.x : old.right]
            steps = min(generation - then, len(_NEXT_SHADES) - 1)
        self._last = seen, _NEXT_SHADES[steps].take(index), generation
        return self._last[1]
