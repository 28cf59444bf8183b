"""Golly's macrocell format: a quadtree, one node a line. It is read and written as a tree, and never expanded."""

import re
from collections import defaultdict

import numpy as np

from life import limits
from life.cells import algebra
from life.cells import bits as packed
from life.cells.bits import BLOCK_LEVEL, Ids, Words
from life.cells.coding import StateCoding
from life.cells.quadtree import Quadtree
from life.errors import PatternError, TooLargeError, at_line, excerpt
from life.formats.document import About, Document, FileRule, generation_number
from life.rules import Rule

_PICTURE_LEVEL = 3
_ROW_TEXT = [f"{byte:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*") for byte in range(256)]
_ROW_BITS = {text.ljust(width, "."): byte for byte, text in enumerate(_ROW_TEXT) for width in range(9)}
_NODE = re.compile(r"([0-9]{1,9})" + r"[ \t]+([0-9]{1,9})" * 4)


class _Nodes:
    """The file's nodes, renumbered from 1 within each level."""

    def __init__(self) -> None:
        self.rows: dict[int, list[list[int]]] = defaultdict(list)  # children, states, or a picture's eight bytes
        self.levels, self.ids, self.lines = [0], [0], [0]
        self.has_parent = bytearray(1)
        self.lowest = 0

    def add(self, text: str, line: int, last: bool) -> None:
        if text[0] in ".*$":
            rows = text.rstrip("$").split("$")
            if len(rows) > 8 or not all(map(_ROW_BITS.__contains__, rows)):
                raise at_line(line, f"“{excerpt(text)}” is not a macrocell leaf of 8×8 cells.")
            if last and not text.endswith("$"):
                raise at_line(line, "the macrocell file is truncated: it ends inside a leaf.")
            level, row = self._leaf(_PICTURE_LEVEL, line), [*map(_ROW_BITS.__getitem__, rows), *[0] * (8 - len(rows))]
        elif node := _NODE.fullmatch(text):
            level, *row = map(int, node.groups())
            if level > limits.TREE_DEPTH:
                raise TooLargeError(f"Line {line}: the tree is too deep: the limit is {limits.TREE_DEPTH} levels.")
            if level == 1 and max(row) < 256:
                self._leaf(1, line)
            else:
                row = [self._child(child, level, line) for child in row]
        elif last and re.fullmatch(r"[0-9 ]+", text):
            raise at_line(line, "the macrocell file is truncated: it ends inside a node.")
        else:
            raise at_line(line, f"“{excerpt(text)}” is not a macrocell node.")
        self.rows[level].append(row)
        self.levels.append(level)
        self.ids.append(len(self.rows[level]))
        self.lines.append(line)
        self.has_parent.append(0)

    def _leaf(self, level: int, line: int) -> int:
        if self.lowest not in (0, level):
            raise at_line(line, "the macrocell file mixes two-state and multi-state leaves.")
        self.lowest = level
        return level

    def _child(self, child: int, level: int, line: int) -> int:
        if child >= len(self.levels) or level < 2 or (child and self.levels[child] != level - 1):
            raise at_line(line, f"the macrocell file is damaged: node {child} cannot be a child of this one.")
        if level <= self.lowest:
            raise at_line(line, "the macrocell file is damaged: a node is no larger than a leaf.")
        self.has_parent[child] = 1
        return self.ids[child]

    def table(self, level: int, width: int = 4) -> Ids:
        return np.array([[0] * width, *self.rows[level]], np.int32)


def read(text: str, override: Rule | None) -> Document:
    lines = [(number, line.rstrip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()][1:]
    rule, generation, comments, nodes = FileRule.choose(None, override, 1), 0, [], _Nodes()
    for number, line in lines:
        if not line.startswith("#"):
            nodes.add(line, number, number == lines[-1][0])
        elif line.startswith("#FRAME"):
            raise at_line(number, "macrocell files that hold a Golly timeline are not supported.")
        elif line.startswith("#R"):
            rule = FileRule.choose(line[2:].strip(), override, number)
        elif line.startswith("#G"):
            generation = generation_number(line[2:].strip(), number)
        else:
            comments.append(line)
    if 0 < nodes.has_parent.find(0, 1) < len(nodes.has_parent) - 1:
        raise at_line(lines[-1][0], "the macrocell file is truncated: it ends before the node that joins its parts.")
    cells = _tree(nodes, rule) if nodes.lowest else Quadtree.empty(rule.coding)
    return Document(cells, rule.rule, generation, About.from_hash_lines(comments), rule.notices, rule.stated)


def _tree(nodes: _Nodes, rule: FileRule) -> Quadtree:
    top, planes = nodes.levels[-1], rule.coding.planes
    if top < nodes.lowest:
        raise PatternError("The macrocell file is damaged: its last node is smaller than a leaf.")
    for level in range(top + 1, BLOCK_LEVEL + 1):
        nodes.rows[level] = [[1, 0, 0, 0]]
    if nodes.lowest == 1:
        states = nodes.table(1).astype(np.uint8)
        if refused := rule.first_refused(states.ravel()):
            leaves = [line for line, level in zip(nodes.lines, nodes.levels, strict=True) if level == 1]
            raise at_line(leaves[refused[0] // 4 - 1], refused[1])
        cells = np.stack(rule.coding.split(rule.running(states)), axis=1).astype(np.uint64)
        squares = cells[:, :, ::2] | cells[:, :, 1::2] << np.uint64(1)
    else:
        squares = np.zeros((len(nodes.rows[_PICTURE_LEVEL]) + 1, planes, 8), np.uint64)
        squares[:, 0] = nodes.table(_PICTURE_LEVEL, 8)
    for level in range(nodes.lowest + 1, BLOCK_LEVEL + 1):
        packed.check_block_count(len(nodes.rows[level]) >> 2 * (BLOCK_LEVEL - level), planes)
        children = nodes.table(level)
        halves = squares[children[:, ::2]] | squares[children[:, 1::2]] << np.uint64(1 << level - 1)
        squares = halves.transpose(0, 2, 1, 3).reshape(len(children), planes, -1)
    branches = [nodes.table(level) for level in range(BLOCK_LEVEL + 1, top + 1)]
    half = 1 << top - 1
    return Quadtree.tidied(-half, 1 - half, squares, branches, 1, rule.coding)


def write(document: Document) -> str:
    head = f"[M2] (Life)\n#R {document.rule}\n" + (f"#G {document.generation}\n" if document.generation else "")
    head += document.about.hash_lines()
    bounds = document.cells.bounds
    if bounds is None:
        return head
    reach = max(-bounds.x, bounds.right, 1 - bounds.y, bounds.bottom - 1)
    top = max((reach - 1).bit_length() + 1, BLOCK_LEVEL)
    if top > limits.TREE_DEPTH:
        raise TooLargeError(f"The pattern is too far out for macrocell: the limit is {limits.TREE_DEPTH} levels.")
    squares, branches = algebra.framed(document.cells, -(1 << top - 1), 1 - (1 << top - 1), top)

    lowest = _PICTURE_LEVEL if document.rule.states == 2 else 1
    for _ in range(lowest, BLOCK_LEVEL):
        squares, children = _quartered(squares)
        branches.insert(0, children)
    filled = squares.any(axis=(1, 2))
    lines, numbers = _leaf_lines(squares[filled], document.cells.coding), filled.cumsum(dtype=np.int32) * filled
    for level, children in enumerate(branches, lowest + 1):
        children = numbers[children]
        first, which = packed.distinct_rows(children)
        filled = children[first].any(axis=1)
        numbers = ((filled.cumsum(dtype=np.int32) + len(lines)) * filled)[which]
        lines += [f"{level} {nw} {ne} {sw} {se}" for nw, ne, sw, se in children[first[filled]].tolist()]
    return head + "\n".join(lines) + "\n"


def _quartered(squares: Words) -> tuple[Words, Ids]:
    """The distinct quarters of some squares, and which four make up each."""
    count, planes, side = squares.shape
    half = side // 2
    rows = squares.reshape(count, planes, 2, half).transpose(0, 2, 1, 3)
    quarters = np.stack([rows & np.uint64(2**half - 1), rows >> np.uint64(half)], axis=2).reshape(4 * count, -1)
    compact = quarters.astype(f"u{max(1, half // 8)}")
    _, first, which = np.unique(compact.view(f"V{compact[0].nbytes}").ravel(), return_index=True, return_inverse=True)
    return quarters[first].reshape(-1, planes, half), which.astype(np.int32).reshape(count, 4)


def _leaf_lines(squares: Words, coding: StateCoding) -> list[str]:
    if squares.shape[2] == 8:
        return ["$".join(map(_ROW_TEXT.__getitem__, rows)).rstrip("$") + "$" for rows in squares[:, 0].tolist()]
    cells = (squares[:, :, :, None] >> np.arange(2, dtype=np.uint64) & np.uint64(1)).reshape(len(squares), -1, 4)
    states = coding.join(list(cells.astype(np.uint8).swapaxes(0, 1)))
    return [f"1 {nw} {ne} {sw} {se}" for nw, ne, sw, se in states.tolist()]
