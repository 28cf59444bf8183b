"""Which part of the plane is on screen. Positions are integers, so the view is exact at any distance."""

from dataclasses import dataclass
from math import ceil, floor, log2

from life import limits
from life.cells.box import Box

FRACTION_BITS = 16
LARGEST_CELL = 80  # CSS pixels
_FITTED_CELL = 32
_FIT_MARGIN = 10


@dataclass
class Camera:
    """Lengths on screen are in device pixels. A cell is a whole number of them, or a pixel is 2^shrink cells."""

    width: int = 800
    height: int = 600
    ratio: float = 1.0
    x: int = 0  # the centre, in cells with FRACTION_BITS binary places
    y: int = 0
    zoom: float = 3.0  # log2 of a cell's size in CSS pixels, before rounding
    fitted: Box | None = None  # kept in view as the screen changes size, until the user moves

    @property
    def cell(self) -> int:
        return max(1, floor(2**self.zoom * self.ratio + 1e-6))

    @property
    def shrink(self) -> int:
        return max(0, ceil(-self.zoom - log2(self.ratio) - 1e-6))

    @property
    def level(self) -> int:
        """log2 of the cells along one picture pixel. Detail much finer than a CSS pixel is not worth its cost."""
        return self.shrink + max(0, ceil(log2(0.6 * self.ratio / self.cell)))

    def resize(self, width: int, height: int, ratio: float) -> None:
        self.width, self.height, self.ratio = max(1, width), max(1, height), ratio
        if self.fitted:
            self.fit(self.fitted)

    def _span(self, pixels: float) -> int:
        return (round(pixels * 2**FRACTION_BITS) << self.shrink) // self.cell

    def to_screen(self, x: int, y: int) -> tuple[int, int]:
        """A cell's top-left corner."""
        cell, shift = self.cell, FRACTION_BITS + self.shrink
        return (
            (((x << FRACTION_BITS) - self.x) * cell >> shift) + self.width // 2,
            (((y << FRACTION_BITS) - self.y) * cell >> shift) + self.height // 2,
        )

    def to_cell(self, x: float, y: float) -> tuple[int, int]:
        return (
            self.x + self._span(x - self.width // 2) >> FRACTION_BITS,
            self.y + self._span(y - self.height // 2) >> FRACTION_BITS,
        )

    def on_screen(self, box: Box) -> Box | None:
        """At least a pixel each way, and cut off a little outside the screen."""
        (x, y), (right, bottom) = self.to_screen(box.x, box.y), self.to_screen(box.right, box.bottom)
        return Box(x, y, max(1, right - x), max(1, bottom - y)).overlap(Box(0, 0, self.width, self.height).grow(20))

    @property
    def view(self) -> Box:
        return Box.spanning(*self.to_cell(0, 0), *self.to_cell(self.width, self.height))

    def pan(self, dx: float, dy: float) -> None:
        """Drag the plane by so many pixels."""
        self.x, self.y, self.fitted = self.x - self._span(dx), self.y - self._span(dy), None

    def zoom_by(self, doublings: float, x: float | None = None, y: float | None = None) -> None:
        """The point (x, y) of the screen stays over the same cell."""
        dx, dy = 0 if x is None else x - self.width // 2, 0 if y is None else y - self.height // 2
        self.pan(-dx, -dy)
        self.zoom = min(max(self.zoom + doublings, -limits.TREE_DEPTH), log2(LARGEST_CELL))
        self.pan(dx, dy)

    def centre_on(self, box: Box, share: float = 1) -> None:
        """Move all the way there, or a share of it."""
        x, y = 2 * box.x + box.width << FRACTION_BITS - 1, 2 * box.y + box.height << FRACTION_BITS - 1
        self.x += (x - self.x) * round(share * 1024) // 1024
        self.y += (y - self.y) * round(share * 1024) // 1024

    def zoom_to_hold(self, box: Box) -> float:
        margin = 2 * _FIT_MARGIN * self.ratio
        across, down = max(8, self.width - margin) / self.ratio, max(8, self.height - margin) / self.ratio
        return min(log2(across) - log2(box.width), log2(down) - log2(box.height), log2(_FITTED_CELL))

    def fit(self, box: Box) -> None:
        self.centre_on(box)
        self.zoom, self.fitted = self.zoom_to_hold(box), box
