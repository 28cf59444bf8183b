"""Cells as vector pictures."""

import re

import numpy as np

from life.cells.bits import States
from life.cells.picture import picture_of_tree
from life.cells.quadtree import Quadtree


def path_of(pixels: States) -> str:
    """One rectangle for each run of non-zero pixels."""
    edges = np.diff(np.pad(pixels != 0, ((0, 0), (1, 1))).astype(np.int8), axis=1)
    (rows, starts), stops = np.nonzero(edges == 1), np.nonzero(edges == -1)[1]
    runs = zip(starts.tolist(), rows.tolist(), (stops - starts).tolist(), strict=True)
    return "".join(f"M{x} {y}h{length}v1h-{length}z" for x, y, length in runs)


def ruling(width: int, height: int) -> str:
    return "".join([f"M{x} 0v{height}" for x in range(width + 1)] + [f"M0 {y}h{width}" for y in range(height + 1)])


def overview(cells: Quadtree, most: int = 128) -> States:
    """The whole pattern in about `most` pixels a side, or fewer."""
    if cells.bounds is None:
        return np.zeros((1, 1), np.uint8)
    level = ((max(cells.bounds[2:]) - 1) // most).bit_length()
    pixels = picture_of_tree(cells, cells.bounds, level).pixels
    rows, columns = np.flatnonzero(pixels.any(axis=1)), np.flatnonzero(pixels.any(axis=0))
    return pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def thumbnail(pixels: States) -> tuple[str, str]:
    """A square view box with a margin, and a path."""
    height, width = pixels.shape
    side = max(width, height, 5) * 1.2
    return f"{(width - side) / 2:g} {(height - side) / 2:g} {side:g} {side:g}", path_of(pixels)


def drawing(layers: list[tuple[States, str]], background: str, cell_size: float, title: str, grid: str = "") -> str:
    """A whole SVG file. Each layer is cells of one colour, and `grid` is the colour of lines between cells."""
    from html import escape  # slow to load, and thumbnails do without

    height, width = layers[0][0].shape
    title = escape(re.sub("[\x00-\x1f\ufffe\uffff]", " ", title))
    paths = "".join(f'<path fill="{colour}" d="{path_of(pixels)}"/>' for pixels, colour in layers)
    if grid:
        paths += f'<path stroke="{grid}" stroke-width="{1 / cell_size:g}" d="{ruling(width, height)}"/>'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * cell_size:g}" height="{height * cell_size:g}" '
        f'viewBox="0 0 {width} {height}" shape-rendering="crispEdges" role="img"><title>{title}</title>'
        f'<rect width="{width}" height="{height}" fill="{background}"/>{paths}</svg>'
    )
