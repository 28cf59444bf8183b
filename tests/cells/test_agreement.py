"""Cells and a rule that disagree cannot be made into a document."""

from dataclasses import replace

import pytest

from life import PatternError
from life.cells import algebra
from life.cells.coding import coding_of
from life.formats.document import Document
from life.rules import parse_rule
from tests import oracle


def document(cells, text):
    return Document(oracle.tree_of(cells, parse_rule(text)), parse_rule(text))


@pytest.mark.parametrize("cells", [{}, {(0, 0): 1}])
@pytest.mark.parametrize(("old", "new"), [("B3/S23", "345/2/4"), ("345/2/4", "B3/S23"), ("23/3/5", "23/3/4")])
def test_cells_coded_for_another_rule_are_refused(cells, old, new):
    with pytest.raises(TypeError, match="not coded for the rule"):
        replace(document(cells, old), rule=parse_rule(new))


def test_recoded_cells_are_accepted_without_the_states_that_the_rule_lacks():
    cells, rule = document({(0, 0): 1, (1, 0): 3, (70, 0): 4}, "23/3/5").cells, parse_rule("345/2/4")
    assert oracle.cells_of(Document(algebra.recoded(cells, coding_of(rule)), rule).cells) == {(0, 0): 1, (1, 0): 3}


@pytest.mark.parametrize("outside", [(-4, 0), (3, 0), (0, -3), (0, 3)])
def test_a_cell_beyond_any_edge_of_the_grid_is_refused(outside):
    corners = {(-3, -2): 1, (2, 2): 1}
    assert document(corners, "B3/S23:T6,5").cells.population == 2
    with pytest.raises(PatternError, match="does not fit its grid"):
        document({**corners, outside: 1}, "B3/S23:T6,5")


def test_an_unbounded_side_has_no_edge():
    assert document({(10**15, 2): 1}, "B3/S23:T0,5").cells.population == 1
