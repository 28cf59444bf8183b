"""Which format a board is written in when nobody has chosen one."""

from life.cells.quadtree import Quadtree

_DEEPEST_AS_RLE = 29


def format_for(cells: Quadtree, most_as_rle: int) -> str:
    return "rle" if cells.population <= most_as_rle and cells.level <= _DEEPEST_AS_RLE else "macrocell"
