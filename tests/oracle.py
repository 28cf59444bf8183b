"""Life the slow and obvious way. Cells are a dict from (x, y) to a state."""

import base64
import random

import numpy as np

from life.cells import lists as cell_lists
from life.cells.coding import coding_of
from life.cells.quadtree import Quadtree
from life.rules import parse_rule
from life.rules.neighbourhood import letters

AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]


def neighbour(grid, x, y):
    """The cell that stands at a position up to one step outside a grid, or None behind a wall."""
    if grid is None:
        return x, y
    w, h, x, y = grid.width, grid.height, x - grid.left, y - grid.top
    off_x, off_y = bool(w) and not 0 <= x < w, bool(h) and not 0 <= y < h
    if (off_x or off_y) and grid.kind == "P":
        return None
    if off_x and off_y and grid.kind in "CS":
        x, y = min(max(x, 0), w - 1), min(max(y, 0), h - 1)
    elif grid.kind == "S":
        x, y = (y, min(max(x, 0), w - 1)) if off_x else (min(max(y, 0), h - 1), x) if off_y else (x, y)
    else:
        if off_y:
            x = w - 1 - x - grid.shift_x if grid.twist_x else x + (grid.shift_x if y > 0 else -grid.shift_x)
        if off_x and (grid.twist_y or grid.shift_y):
            y = h - 1 - y - grid.shift_y if grid.twist_y else y + (grid.shift_y if x > 0 else -grid.shift_y)
        x, y = x % w if w else x, y % h if h else y
    return x + grid.left, y + grid.top


def step(cells, rule, count=1, generation=0):
    grid = rule.grid
    for now in range(generation, generation + count):
        table = rule._table_at(now)
        if grid and grid.finite:
            places = {(grid.left + x, grid.top + y) for x in range(grid.width) for y in range(grid.height)}
        else:
            places = {neighbour(grid, x + dx, y + dy) for x, y in cells for dx, dy in AROUND} - {None}
        following = {}
        for x, y in places:
            state = cells.get((x, y), 0)
            index = sum(
                256 >> i for i, (dx, dy) in enumerate(AROUND) if cells.get(neighbour(grid, x + dx, y + dy)) == 1
            )
            state = 1 if state < 2 and table >> index & 1 else (state + 1) % rule.states if state else 0
            if state:
                following[x, y] = state
        cells = following
    return cells


def cells_of(tree):
    left, top, xs, ys, states = cell_lists.to_cells(tree)
    return {(left + x, top + y): s for x, y, s in zip(xs.tolist(), ys.tolist(), states.tolist(), strict=True)}


def tree_of(cells, rule):
    if not cells:
        return Quadtree.empty(coding_of(rule))
    xs, ys = np.array(list(cells), np.int64).T
    return cell_lists.from_cells(
        cell_lists.Cells(0, 0, xs, ys, np.array(list(cells.values()), np.uint8)), coding_of(rule)
    )


FAMILIES = ("totalistic", "b0", "hexagonal", "von neumann", "isotropic", "map", "generations")
GRIDS = ("torus", "walled", "shifted", "klein", "cross", "sphere", "tube", "corridor")


def random_notation(family, rng: random.Random):
    def counts(low, high=8):
        return "".join(str(n) for n in range(low, high + 1) if rng.random() < 0.4)

    def lettered(low):
        return "".join(n + "".join(c for c in letters(int(n)) if rng.random() < 0.5) for n in counts(low))

    return {
        "totalistic": lambda: f"B{counts(1)}/S{counts(0)}",
        "b0": lambda: f"B0{counts(1)}/S{counts(0)}",
        "hexagonal": lambda: f"B{counts(0, 6)}/S{counts(0, 6)}H",
        "von neumann": lambda: f"B{counts(0, 4)}/S{counts(0, 4)}V",
        "isotropic": lambda: f"B{lettered(1)}/S{lettered(0)}",
        "map": lambda: "MAP" + base64.b64encode(rng.randbytes(rng.choice([4, 16, 64]))).decode().rstrip("="),
        "generations": lambda: f"{counts(0)}/{lettered(2)}/{rng.choice([3, 4, 5, 6, 9, 10, 40, 256])}",
    }[family]()


def random_grid(kind, rng: random.Random, smallest=1):
    w, h = (max(smallest, rng.choice([1, 2, 3, 7, 12, 20, 62, 63, 64, 65, 70, 128, 131])) for _ in range(2))
    if w * h > 1600:
        w, h = rng.choice([(w, 9), (10, h)])
    shift = rng.choice([-3, -1, 1, 2])
    return rng.choice(
        {
            "torus": [f"T{w},{h}"],
            "walled": [f"P{w},{h}"],
            "shifted": [f"T{w}{shift:+},{h}", f"T{w},{h}{shift:+}"],
            "klein": [f"K{w}*,{h}", f"K{w},{h}*", f"K{w}*+1,{h}", f"K{w},{h}*+1"],
            "cross": [f"C{w},{h}"],
            "sphere": [f"S{min(w, 66)}"],
            "tube": [f"T0,{h}", f"T{w},0"],
            "corridor": [f"P0,{h}", f"P{w},0"],
        }[kind]
    )


def random_case(family, grid_kind, seed, smallest=1):
    """A rule and a soup that fills its grid, or that straddles the corner of four blocks on the plane."""
    rng = random.Random(seed)
    rule = parse_rule(random_notation(family, rng) + (":" + random_grid(grid_kind, rng, smallest) if grid_kind else ""))
    grid = rule.grid
    xs = range(grid.left, grid.left + grid.width) if grid and grid.width else range(-7, 6)
    ys = range(grid.top, grid.top + grid.height) if grid and grid.height else range(58, 69)
    states = [1, 1, rule.states - 1, rng.randrange(1, rule.states)]
    return rule, {(x, y): rng.choice(states) for x in xs for y in ys if rng.random() < 0.4}
