"""A quadtree's cells under another root, without expanding the tree.

A node of the new tree straddles a *group* of at most 2x2 nodes of the old, at an offset that is the same all
through its level. So each distinct group is worked out once.
"""

import numpy as np

from life.cells import bits as packed
from life.cells.bits import BLOCK, BLOCK_LEVEL, Ids, Words
from life.cells.quadtree import Quadtree

# Above its root, a tree goes on as nodes with only a north-west child. Ids 0 and 1 mean the same at every such level.
_CHILDREN_ABOVE_ROOT = np.array([[0, 0, 0, 0], [1, 0, 0, 0]], np.int32)
# A group's sixteen children, listed node by node, as they lie on the plane.
_SIXTEEN = np.array([[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]])
# By [south][east]: which of them make the groups under a new node's four children, when it begins so many children in.
_GROUPS_BELOW = [
    [
        np.concatenate([_SIXTEEN[j : j + 2, i : i + 2].ravel() for j in (south, south + 1) for i in (east, east + 1)])
        for east in (0, 1)
    ]
    for south in (0, 1)
]


def framed(tree: Quadtree, x: int, y: int, level: int) -> tuple[Words, list[Ids]]:
    """The leaves and branches under a root at (x, y), which has id 0. Cells outside it are left out."""
    dx, dy, top = x - tree.x, y - tree.y, max(level, tree.level)
    groups = _top_group(tree, column=dx >> top, row=dy >> top)
    for above in range(top, level, -1):
        groups = _groups_below(tree, groups, above, dx, dy)[:1]  # the new root is in the north-west
    branches = []
    for above in range(level, BLOCK_LEVEL, -1):
        groups, children = distinct_nodes(_groups_below(tree, groups, above, dx, dy), tree.planes)
        branches.append(children)
    return _straddling_blocks(tree.leaves, groups, dx % BLOCK, dy % BLOCK), branches[::-1]


def distinct_nodes(descriptions: Ids, planes: int) -> tuple[Ids, Ids]:
    """Given a row that describes each child of a level's nodes: the distinct rows, and each node's four among them."""
    first, which = packed.distinct_rows(descriptions)
    packed.check_block_count(len(first), planes)
    return descriptions[first], which.reshape(-1, 4)


def _top_group(tree: Quadtree, column: int, row: int) -> Ids:
    """The 2x2 nodes from that place, on a plane that is empty but for the tree's root in column 0 of row 0."""
    places = [(column + east, row + south) for south in (0, 1) for east in (0, 1)]
    return np.array([[tree.root if place == (0, 0) else 0 for place in places]], np.int32)


def _groups_below(tree: Quadtree, groups: Ids, level: int, dx: int, dy: int) -> Ids:
    """Four for each group of this level."""
    children = _CHILDREN_ABOVE_ROOT[groups] if level > tree.level else tree.children(level, groups)
    (east, rest_x), (south, rest_y) = divmod(dx, 1 << level - 1), divmod(dy, 1 << level - 1)
    below = children.reshape(-1, 16)[:, _GROUPS_BELOW[south & 1][east & 1]].reshape(-1, 4)
    # Where the trees line up, a node never reaches the far half of its group. Without it, more groups are equal.
    if not rest_x:
        below[:, 1::2] = 0
    if not rest_y:
        below[:, 2:] = 0
    return below


def _straddling_blocks(leaves: Words, groups: Ids, dx: int, dy: int) -> Words:
    """The block that begins at the cell (dx, dy) of each group of leaves."""

    def across(west: Ids, east: Ids, rows: slice) -> Words:
        return packed.straddling(leaves[west, :, rows], leaves[east, :, rows], dx) if dx else leaves[west, :, rows]

    nw, ne, sw, se = groups.T
    return np.concatenate([across(nw, ne, slice(dy, None)), across(sw, se, slice(dy))], axis=2)
