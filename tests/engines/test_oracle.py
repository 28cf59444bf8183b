"""The oracle is held to known facts, and kept apart from the code that it checks."""

import subprocess
import sys

import pytest

from tests import oracle
from tests.peers import ROOT

GLIDER = dict.fromkeys([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)], 1)


def test_it_runs_where_life_cannot_be_imported():
    code = """
import sys, types
sys.modules["life"] = None
sys.modules["tests.oracle"] = package = types.ModuleType("tests.oracle")
package.__path__ = ["tests/oracle"]
from tests.oracle.stepping import step
print(sorted(step({(-1, 0): 1, (0, 0): 1, (1, 0): 1}, "B3/S23:T9,9")))
"""
    printed = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert printed == "[(0, -1), (0, 0), (0, 1)]\n"


@pytest.mark.parametrize("rule", ["B3/S23", "B3aceijknqry/S2-a2a3", "B0123478/S01234678"])
def test_a_glider_flies_in_life_however_it_is_written(rule):
    assert oracle.step(GLIDER, rule, 4) == {(x + 1, y + 1): 1 for x, y in GLIDER}


def test_a_glider_comes_round_a_torus():
    assert oracle.step(GLIDER, "B3/S23:T8,8", 32) == GLIDER != oracle.step(GLIDER, "B3/S23:P8,8", 32)


def test_a_ship_in_brians_brain_flies_at_the_speed_of_light():
    ship = {(0, 0): 2, (0, 1): 2, (1, 0): 1, (1, 1): 1}
    assert oracle.step(ship, "/2/3", 5) == {(x + 5, y): state for (x, y), state in ship.items()}
