"""The view or the selection as a picture to save: SVG text, or frames of colour numbers for PNG and GIF."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from life.analysis.recurrence import recurrence
from life.app.view import colours
from life.app.view.themes import Theme
from life.cells.bits import States
from life.cells.box import Box
from life.cells.picture import reframed
from life.engines.running import run_to
from life.engines.simulation import Simulation
from life.formats import svg
from life.formats.document import Document
from life.work import Work

_LONGEST_LOOP = 400
_UNLOOPED_FRAMES = 120
_GUN_WARM_UP = 1200
_LINES = 255  # the colour number of grid lines, unless a rule needs it for a state
_STILL_SIDE, _MOVING_SIDE = 2400, 720


class Shot(NamedTuple):
    """How a box of cells becomes pixels."""

    box: Box
    level: int
    scale: int
    palette: NDArray[np.uint8]
    ruled: bool

    @classmethod
    def of(cls, box: Box, cell_size: int, document: Document, theme: Theme, grid_lines: bool, moving: bool) -> "Shot":
        side, longest = _MOVING_SIDE if moving else _STILL_SIDE, max(box[2:])
        level = ((longest - 1) // side).bit_length()
        scale = 1 if level else max(1, min(max(cell_size, 320 // longest), side // longest, 40))
        shades = colours.density_palette(theme) if level else colours.state_palette(theme, document.rule.palette)
        palette, ruled = colours.over_board(shades, theme), grid_lines and scale >= 5 and document.rule.states <= _LINES
        if ruled:
            palette[_LINES] = colours.channels(theme.lines)
        return cls(box, level, scale, palette, ruled)

    def cells(self, simulation: Simulation, dx: int = 0, dy: int = 0) -> States:
        box = self.box.shift(dx, dy)
        x, y, level, pixels = simulation.picture(box, self.level)
        if not level:
            return pixels
        whole = Box(0, 0, -(-box.width >> level), -(-box.height >> level))
        return reframed(pixels, x - box.x >> level, y - box.y >> level, whole)

    def enlarged(self, cells: States) -> States:
        pixels = cells.repeat(self.scale, axis=1).repeat(self.scale, axis=0)
        if self.ruled:
            pixels[:: self.scale] = pixels[:, :: self.scale] = _LINES
        return pixels

    def drawing(self, cells: States, title: str) -> str:
        if self.level:
            cells = np.where(cells > 0, cells | np.uint8(15), cells)  # sixteen shades keep the file small
        shades = [shade for shade in np.unique(cells).tolist() if shade] or [1]
        layers = [((cells == shade).astype(np.uint8), self._colour(shade)) for shade in shades]
        return svg.drawing(layers, self._colour(0), self.scale, title, self._colour(_LINES) if self.ruled else "")

    def _colour(self, number: int) -> str:
        return "#" + self.palette[number].tobytes().hex()


def animation(document: Document, shot: Shot) -> Work[tuple[list[States], bool]]:
    """Frames, and whether they are exactly one period. A ship is kept in the picture."""
    cycle = yield from recurrence(document, _LONGEST_LOOP)
    count, (dx, dy) = cycle or (_GUN_WARM_UP, (0, 0))
    simulation, frames, seen = Simulation(document.cells, document.rule, document.generation), [], dict[int, int]()
    for age in range(count):
        yield from run_to(simulation, document.generation + age)
        cells = shot.cells(simulation, dx * age // count, dy * age // count)
        if cycle or age < _UNLOOPED_FRAMES:
            frames.append(cells)
        # A gun never repeats, but the picture of it does once its stream has left the frame.
        period = age - seen.setdefault(hash(cells.tobytes()), age)
        if not cycle and 4 < period <= _LONGEST_LOOP:
            loop = []
            for _ in range(period):
                loop.append(shot.cells(simulation))
                yield from run_to(simulation, simulation.generation + 1)
            if np.array_equal(loop[0], shot.cells(simulation)) and len({frame.tobytes() for frame in loop}) == period:
                return loop, True
        if not cycle and period and age >= _UNLOOPED_FRAMES:
            break
    return frames, cycle is not None
