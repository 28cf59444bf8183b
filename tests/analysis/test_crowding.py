"""Objects that are too close together, or in too many pieces, to be told apart by distance."""

import hashlib

import numpy as np
import pytest

import life
from life.analysis.dish import Dish
from life.analysis.objects import find_objects


def hashed_soup(seed):
    digest = np.frombuffer(hashlib.sha256(seed.encode()).digest(), np.uint8)
    return life.pattern(np.unpackbits(digest).reshape(16, 16))


def at_corner(name):
    pattern = life.pattern(name)
    return pattern.shift(-pattern.bounds[0], -pattern.bounds[1])


def test_a_soup_that_settles_as_a_glider_passes_a_beehive():
    ash = hashed_soup("k_dev499").settle()
    assert ash.census() == ash.step(120).census()
    assert ash.census() == {"Glider": 6, "Block": 6, "Beehive": 3, "Blinker": 3, "Long boat": 1, "Ship": 1}


@pytest.mark.parametrize("seed", range(4))
def test_ash_has_the_objects_that_it_has_once_its_gliders_have_left(seed):
    ash = hashed_soup(f"k_dev{seed}").settle()
    assert ash.census() == ash.step(1200).census()
    assert "still changing" not in ash.census()


@pytest.mark.parametrize("name", ("Beehive", "Blinker", "Pentadecathlon"))
@pytest.mark.parametrize("lanes", [range(30), range(0, -30, -1)], ids=["right", "left"])
def test_a_glider_counts_all_the_way_along_the_closest_harmless_lane(name, lanes):
    target, gliders = at_corner(name), (at_corner("glider").shift(lane - 10, -10) for lane in lanes)
    glider = next(each for each in gliders if (each | target).step(120) == each.step(120) | target.step(120))
    scene = glider | target
    for _ in range(100):
        assert scene.census() == {name: 1, "Glider": 1}, scene.generation
        scene = scene.step()


@pytest.mark.parametrize("generation", [0, 29, 58, 77])
def test_corderships_side_by_side_count_separately(generation):
    ship = at_corner("2-engine Cordership")
    fleet = ship | ship.step(40).shift(44, -44)
    assert fleet.step(96) == fleet.shift(*ship.identify().displacement)
    assert fleet.step(generation).census() == {"2-engine Cordership": 2}


def test_a_gun_that_fires_into_a_distant_eater_settles():
    scene = at_corner("gosper glider gun") | life.pattern("2o$obo$2bo$2b2o!").shift(74, 60)
    settled = scene.settle()
    assert settled.step(30) == settled
    before = scene.step(settled.generation - 1)
    assert before.step(30) != before
    assert not any("still changing" in settled.step(phase).census() for phase in range(30))


def test_what_repeats_only_by_going_round_its_torus_is_not_changing():
    stripes = life.pattern([(x, y) for x in range(-60, 60) for y in (-2, 0)], rule="B3/S23:T120,4")
    assert stripes.settle().census() == {"part of a period-1 pattern": 1}


def test_a_census_of_chaos_steps_few_cells_between_yields(monkeypatch):
    slices, step = [0], Dish.step

    def counted_step(dish, planes, age):
        slices[-1] += dish.rim.bit_length()
        return step(dish, planes, age)

    monkeypatch.setattr(Dish, "step", counted_step)
    for _ in find_objects(life.soup(128, 128, seed=1).step(300)._document):
        slices.append(0)
    assert max(slices) < 2_000_000 < sum(slices) // 4
