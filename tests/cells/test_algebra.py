"""Operations on quadtrees give what they give on dictionaries of cells."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from life.cells import algebra
from life.cells.box import Box
from life.cells.framing import framed
from life.cells.quadtree import Quadtree
from life.rules import parse_rule
from life.rules.neighbourhood import SYMMETRIES
from tests.oracle import cells_of, tree_of

RULE = parse_rule("23/3/5")
EXPECTED = {
    "|": lambda a, b: b | a,
    "&": lambda a, b: {place: a[place] for place in a.keys() & b.keys()},
    "-": lambda a, b: {place: a[place] for place in a.keys() - b.keys()},
    "^": lambda a, b: {place: (b | a)[place] for place in a.keys() ^ b.keys()},
}

# Few enough that two sets often share a cell, and on both sides of the edges of blocks and of nodes.
coordinates = st.sampled_from([-(2**40), -129, -64, -1, 0, 1, 63, 64, 200, 4096])
cell_sets = st.dictionaries(st.tuples(coordinates, coordinates), st.integers(1, 4), max_size=40)
boxes = st.builds(Box.spanning, coordinates, coordinates, coordinates, coordinates)


@pytest.mark.parametrize("operation", EXPECTED)
@given(a=cell_sets, b=cell_sets)
def test_set_operations(operation, a, b):
    assert cells_of(algebra.combine(tree_of(a, RULE), operation, tree_of(b, RULE))) == EXPECTED[operation](a, b)


@given(cells=cell_sets, box=boxes)
def test_cropping_and_erasing_divide_the_cells(cells, box):
    inside = {place: state for place, state in cells.items() if box.holds(*place)}
    assert cells_of(algebra.crop(tree_of(cells, RULE), box)) == inside
    assert cells_of(algebra.erase(tree_of(cells, RULE), box)) == EXPECTED["-"](cells, inside)


@given(cells=cell_sets, x=coordinates, y=coordinates, level=st.sampled_from([6, 7, 9, 45]))
def test_another_root_holds_just_the_cells_under_it(cells, x, y, level):
    tree, root = tree_of(cells, RULE), Box(x, y, 1 << level, 1 << level)
    moved = Quadtree.tidied(x, y, *framed(tree, x, y, level), 0, tree.coding)
    assert cells_of(moved) == {place: state for place, state in cells.items() if root.holds(*place)}


@given(cells=cell_sets, symmetry=st.sampled_from(SYMMETRIES))
def test_turns_and_flips(cells, symmetry):
    mirror_x, mirror_y, swap = symmetry
    mirrored = {(-x if mirror_x else x, -y if mirror_y else y): state for (x, y), state in cells.items()}
    expected = {(y, x) if swap else (x, y): state for (x, y), state in mirrored.items()}
    assert cells_of(algebra.transform(tree_of(cells, RULE), symmetry)) == expected


@given(cells=cell_sets.filter(bool), x=coordinates, y=coordinates)
def test_sameness_ignores_the_layout_and_notices_a_state(cells, x, y):
    tree, (place, state) = tree_of(cells, RULE), next(iter(cells.items()))
    realigned = algebra.aligned(tree, x, y)
    assert (realigned.x - x) % 64 == (realigned.y - y) % 64 == 0
    assert algebra.same_cells(realigned, tree)
    assert not algebra.same_cells(realigned, tree_of(cells | {place: state % 4 + 1}, RULE))
