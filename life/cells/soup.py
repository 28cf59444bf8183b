"""Random cells, the same for a seed on every platform."""

import random

import numpy as np

from life import limits
from life.cells.bits import BLOCK, cut_into_blocks
from life.cells.box import Box
from life.cells.coding import StateCoding
from life.cells.quadtree import Quadtree
from life.errors import PatternError, TooLargeError

_DENSITY_BITS = 16
_BAND_ROWS = 1024  # filled at a time; another number would change the soup that a seed gives


def random_cells(box: Box, density: float, seed: int | None, coding: StateCoding) -> Quadtree:
    if not 0 <= density <= 1:
        raise PatternError(f"Density must be from 0 to 1, not {density}.")
    if box.width < 1 or box.height < 1:
        raise PatternError(f"A soup must be at least 1×1 cells, not {box.width}×{box.height}.")
    down, across = -(-box.height // BLOCK), -(-box.width // BLOCK)
    if down * across * BLOCK**2 > limits.DENSE_CELLS:
        raise TooLargeError(
            f"{box.width:,}×{box.height:,} cells are too many to fill at random: "
            f"the limit is an area of {limits.BOARD_SIDE:,}×{limits.BOARD_SIDE:,}."
        )
    source, threshold = random.Random(seed), round(density * 2**_DENSITY_BITS)
    words = np.zeros((coding.planes, down * BLOCK, across), np.uint64)
    for top in range(0, box.height, _BAND_ROWS):
        # Taking the density's binary digits from the last, OR for a one and AND for a zero, gives exactly that chance.
        band = words[0, top : min(top + _BAND_ROWS, box.height)]
        for digit in range(_DENSITY_BITS):
            coins = np.frombuffer(source.randbytes(band.nbytes), np.uint64).reshape(band.shape)
            (np.bitwise_or if threshold >> digit & 1 else np.bitwise_and)(band, coins, out=band)
        if threshold >> _DENSITY_BITS:
            band[:] = ~np.uint64(0)
    words[:, :, -1] &= ~np.uint64(0) >> np.uint64(-box.width % BLOCK)
    return Quadtree.from_blocks(cut_into_blocks(words, box.x, box.y, coding))
