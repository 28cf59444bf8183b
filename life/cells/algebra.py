"""Set operations, cropping and symmetries of quadtrees, none of which expands a tree."""

from collections.abc import Callable, Collection

import numpy as np

from life.cells import bits as packed
from life.cells.bits import BLOCK, BLOCK_LEVEL, Ids, Words
from life.cells.box import Box
from life.cells.coding import StateCoding
from life.cells.quadtree import Quadtree
from life.rules.neighbourhood import Symmetry

_ONLY_NORTHWEST = np.array([[0, 0, 0, 0], [1, 0, 0, 0]], np.int32)
_SQUARE = np.array([[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]])  # four nodes' children, by row


def _cells(bits: Words) -> Words:
    return packed.occupied(bits)[:, None]


# Where both patterns have a cell, the result keeps the left one's state.
_OPERATIONS: dict[str, Callable[[Words, Words], Words]] = {
    "|": lambda a, b: a | b & ~_cells(a),
    "&": lambda a, b: a & _cells(b),
    "-": lambda a, b: a & ~_cells(b),
    "^": lambda a, b: a & ~_cells(b) | b & ~_cells(a),
    "differences": lambda a, b: a ^ b,
}


def framed(tree: Quadtree, x: int, y: int, level: int) -> tuple[Words, list[Ids]]:
    """The leaves and branches of the same cells under another root, which has id 0. Cells outside it are left out.

    A node of the new tree straddles at most 2x2 nodes of the old, at an offset that is the same all through
    its level. So each distinct group of four is worked out once.
    """
    top = max(level, tree.level)
    dx, dy = x - tree.x, y - tree.y
    column, row = dx >> top, dy >> top
    groups = np.array([[tree.root * (column + i == 0 == row + j) for j in (0, 1) for i in (0, 1)]], np.int32)
    branches = []
    for above in range(top, BLOCK_LEVEL, -1):
        children = _ONLY_NORTHWEST[groups] if above > tree.level else tree.children(above, groups)
        east, south = dx >> above - 1 & 1, dy >> above - 1 & 1
        corners = [(south + j, east + i) for j in (0, 1) for i in (0, 1)][: 4 if above <= level else 1]
        picks = np.concatenate([_SQUARE[j : j + 2, i : i + 2].ravel() for j, i in corners])
        groups = children.reshape(-1, 16)[:, picks].reshape(-1, 4)
        if not dx % (1 << above - 1):
            groups[:, 1::2] = 0
        if not dy % (1 << above - 1):
            groups[:, 2:] = 0
        if above <= level:
            first, which = packed.distinct_rows(groups)
            packed.check_block_count(len(first), tree.planes)
            groups = groups[first]
            branches.append(which.reshape(-1, 4))

    def joined(west: Ids, east: Ids, rows: slice) -> Words:
        words = tree.leaves[west, :, rows]
        if offset := dx % BLOCK:
            return words >> np.uint64(offset) | tree.leaves[east, :, rows] << np.uint64(BLOCK - offset)
        return words

    upper = joined(groups[:, 0], groups[:, 1], slice(dy % BLOCK, None))
    lower = joined(groups[:, 2], groups[:, 3], slice(dy % BLOCK))
    return np.concatenate([upper, lower], axis=2), branches[::-1]


def aligned(tree: Quadtree, x: int, y: int) -> Quadtree:
    """The same cells, in blocks that line up with the cell (x, y)."""
    dx, dy = (tree.x - x) % BLOCK, (tree.y - y) % BLOCK
    if not (dx or dy):
        return tree
    return Quadtree.tidied(
        tree.x - dx, tree.y - dy, *framed(tree, tree.x - dx, tree.y - dy, tree.level + 1), 0, tree.coding
    )


def combine(a: Quadtree, operation: str, b: Quadtree) -> Quadtree:
    assert a.coding == b.coding
    larger, smaller = (a, b) if len(a.leaves) >= len(b.leaves) else (b, a)
    # Grow the larger tree's root by whole multiples of itself, so that its nodes stay as they are.
    x, y, level = larger.x, larger.y, larger.level
    if (other := smaller.bounds) and operation != "&" and (operation != "-" or smaller is a):
        x, y = min(x, x + (other.x - x >> level << level)), min(y, y + (other.y - y >> level << level))
        span = max(other.right - x, other.bottom - y, max(larger.x - x, larger.y - y) + (1 << level))
        level = (span - 1).bit_length()
    (a_leaves, a_branches), (b_leaves, b_branches) = framed(a, x, y, level), framed(b, x, y, level)

    pairs, branches = np.zeros((1, 2), np.int32), []
    for a_children, b_children in zip(a_branches[::-1], b_branches[::-1], strict=True):
        pairs = np.stack([a_children[pairs[:, 0]].ravel(), b_children[pairs[:, 1]].ravel()], axis=1)
        first, which = packed.distinct_rows(pairs)
        packed.check_block_count(len(first), a.planes)
        pairs = pairs[first]
        branches.append(which.reshape(-1, 4))
    leaves = _OPERATIONS[operation](a_leaves[pairs[:, 0]], b_leaves[pairs[:, 1]])
    return Quadtree.tidied(x, y, leaves, branches[::-1], 0, a.coding)


def same_cells(a: Quadtree, b: Quadtree) -> bool:
    return a is b or (a.population == b.population and a.bounds == b.bounds and not combine(a, "differences", b))


def crop(tree: Quadtree, box: Box) -> Quadtree:
    if tree.bounds is None or box.covers(tree.bounds):
        return tree
    seen = box.overlap(tree.bounds)
    return combine(tree, "&", _filled(seen, tree)) if seen else Quadtree.empty(tree.coding)


def erase(tree: Quadtree, box: Box) -> Quadtree:
    seen = tree.bounds and box.overlap(tree.bounds)
    return combine(tree, "-", _filled(seen, tree)) if seen else tree


def _filled(box: Box, like: Quadtree) -> Quadtree:
    """A solid box under the root of `like`. It has at most ten distinct nodes a level, whatever its size."""
    parts: dict[Box | None, int] = {box.shift(-like.x, -like.y): 0}
    branches = []
    for level in range(like.level - 1, BLOCK_LEVEL - 1, -1):
        half, below, children = 1 << level, dict[Box | None, int](), []
        for part in parts:
            for x, y in ((0, 0), (half, 0), (0, half), (half, half)):
                piece = part and part.shift(-x, -y).overlap(Box(0, 0, half, half))
                children.append(below.setdefault(piece, len(below)))
        branches.append(np.array(children, np.int32).reshape(-1, 4))
        parts = below
    leaves = np.zeros((len(parts), like.planes, BLOCK), np.uint64)
    for leaf, part in zip(leaves, parts, strict=True):
        if part:
            leaf[0, part.y : part.bottom] = np.uint64(2**part.width - 1 << part.x)
    return Quadtree.tidied(like.x, like.y, leaves, branches[::-1], 0, like.coding)


def transform(tree: Quadtree, symmetry: Symmetry) -> Quadtree:
    """Mirror about the cell (0, 0), then swap the axes, as the symmetry says."""
    mirror_x, mirror_y, swap = symmetry
    x, y, leaves, order = tree.x, tree.y, tree.leaves, np.arange(4).reshape(2, 2)
    last = (1 << tree.level) - 1
    if mirror_x:
        x, leaves, order = -x - last, packed.mirrored(leaves), order[:, ::-1]
    if mirror_y:
        y, leaves, order = -y - last, leaves[:, :, ::-1], order[::-1]
    if swap:
        x, y, leaves, order = y, x, packed.transposed(leaves.T).T, order.T
    return Quadtree(
        x, y, np.ascontiguousarray(leaves), [children[:, order.ravel()] for children in tree.branches], tree.coding
    )


def recoded(tree: Quadtree, coding: StateCoding) -> Quadtree:
    """For another rule. Cells in a state that it lacks are dead."""
    if coding == tree.coding:
        return tree
    return with_only(tree, range(min(coding.states, tree.coding.states)), coding)


def with_only(tree: Quadtree, states: Collection[int], coding: StateCoding) -> Quadtree:
    """The cells that are in these states."""
    if coding == tree.coding and all(state in states for state in range(1, coding.states)):
        return tree
    leaves = tree.coding.recode(tree.leaves, coding, states)
    return Quadtree.tidied(tree.x, tree.y, leaves, tree.branches, tree.root, coding)
