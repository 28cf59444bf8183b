import operator
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import life
from life.cells import algebra
from life.cells.box import Box
from life.numbers import parse_generation

near = st.integers(-140, 140)
far = near | st.integers(-(10**25), 10**25)
cell_sets = st.sets(st.tuples(near, near), max_size=40) | st.sets(st.tuples(far, far), max_size=5)


@given(cell_sets, cell_sets, near, near)
def test_operators_match_sets(a, b, dx, dy):
    b |= {(x - dx, y - dy) for x, y in list(a)[::2]}
    moved = {(x + dx, y + dy) for x, y in b}
    for operation in (operator.or_, operator.and_, operator.sub, operator.xor):
        result, expected = operation(life.pattern(a), life.pattern(b).shift(dx, dy)), operation(a, moved)
        assert (set(result), result.population) == (expected, len(expected))
        assert result == life.pattern(expected) and hash(result) == hash(life.pattern(expected))


@given(cell_sets)
def test_transforms_and_bounds(cells):
    pattern = life.pattern(cells)
    assert set(pattern.rotate(90)) == {(-y, x) for x, y in cells}
    assert set(pattern.rotate(-90)) == {(y, -x) for x, y in cells}
    assert set(pattern.flip("x")) == {(-x, y) for x, y in cells}
    assert pattern.flip("x").flip("y") == pattern.rotate(180)
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    assert pattern.bounds == ((min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1) if cells else None)


@given(cell_sets, st.builds(Box.spanning, far, far, near, near))
def test_crop_and_erase(cells, box):
    tree, inside = life.pattern(cells)._document.cells, {cell for cell in cells if box.holds(*cell)}
    assert algebra.same_cells(algebra.crop(tree, box), life.pattern(inside)._document.cells)
    assert algebra.same_cells(algebra.erase(tree, box), life.pattern(cells - inside)._document.cells)


def test_equality_is_cells_position_and_rule():
    block = life.pattern("block")
    assert block == block.step(5)
    assert block != block.shift(1, 0)
    assert block != life.pattern("block", rule="HighLife")
    assert (0, 0) in block and (2, 0) not in block


def test_arrays_keep_states():
    states = np.array([[1, 0, 39], [2, 17, 1]])
    pattern = life.pattern(states, rule="345/2/40")
    assert np.array_equal(pattern, states)
    assert sorted(pattern) == [(0, 0), (2, 1)]
    assert np.array_equal(life.pattern(pattern, rule="345/2/18"), [[1, 0, 0], [2, 17, 1]])
    with pytest.raises(life.PatternError, match="from 0 to 1"):
        life.pattern(states)


def test_on_a_board():
    soup = life.soup(10, 7, seed=1, rule="B3/S23:T10,7")
    assert soup.bounds == (-5, -3, 10, 7)
    assert soup.shift(13, -2).step(5) == soup.step(5).shift(3, 5)
    assert np.array_equal(soup.flip("x"), np.asarray(soup)[:, ::-1])
    with pytest.raises(life.PatternError, match="does not fit"):
        soup.rotate(90)


@pytest.mark.parametrize("density", [0, 0.05, 0.37, 1])
def test_soup_density(density):
    assert life.soup(300, 301, density, seed=2).population / (300 * 301) == pytest.approx(density, abs=0.005)


def test_the_picture_for_notebooks_keeps_names_as_text():
    picture = ElementTree.fromstring(life.pattern("#N <script>&\nx = 1, y = 1\no!")._repr_svg_())
    assert "<script>&" in picture[0].text


@pytest.mark.parametrize("text", ["1000000", "1,000,000", " 1 000 000", "1e6", "0.1E7", "10^6", "1000**2"])
def test_generations_as_typed(text):
    assert parse_generation(text) == 10**6


@pytest.mark.parametrize("text", ["", "-1", "1,00", "1.5", "1.55e1", "ten", "9^99999999999", "1e151"])
def test_bad_generations(text):
    with pytest.raises(life.PatternError):
        parse_generation(text)
