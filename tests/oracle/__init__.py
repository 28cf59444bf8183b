"""Life the slow and obvious way, and random cases to try on it. Cells are a dict from (x, y) to a state.

The oracle is `rules`, `worlds` and `stepping`. They read a rule's text for themselves, and import nothing from `life`.
"""

from tests.oracle.cases import FAMILIES, GRIDS, cells_of, random_case, random_notation, random_text_and_cells, tree_of
from tests.oracle.stepping import step

__all__ = [
    "FAMILIES",
    "GRIDS",
    "cells_of",
    "random_case",
    "random_notation",
    "random_text_and_cells",
    "step",
    "tree_of",
]
