"""When a pattern dies or settles is told in its own generations."""

from dataclasses import replace

import pytest

import life


@pytest.mark.parametrize(
    ("name", "generation", "description", "lifespan"),
    [
        ("R-pentomino", 500, "settles at 1,103 with 116 cells", 603),
        ("R-pentomino", 1103, "settled by 1,103 with 116 cells", 0),
        ("R-pentomino", 2000, "settled by 2,000 with 116 cells", 0),
        ("Diehard", 100, "dies at 130", 30),
    ],
)
def test_an_ending_is_told_in_the_boards_own_generations(name, generation, description, lifespan):
    identity = life.pattern(name).step(generation).identify()
    assert (identity.name, identity.description, identity.lifespan) == (name, description, lifespan)


def test_the_same_cells_at_generation_zero_end_sooner():
    later = life.pattern("diehard").step(100)
    assert life.Pattern(replace(later._document, generation=0)).identify().description == "dies at 30"
