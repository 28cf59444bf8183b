import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import life
from life import library
from life.analysis.clusters import clusters
from life.analysis.shapes import in_reading_order
from life.work import finish
from tests.analysis.catalogue import check_entry
from tests.peers import COLLECTION, needs_collection

# These take from seconds to minutes without the SIMD kernel, and are checked inside the built runtime instead.
SLOW = (
    "Rabbits", "Lidka", "52513M", "Riley's breeder", "HighLife replicator", "Puffer 2", "Noah's ark",
    "39x1 infinite growth", "Acorn", "Multum in parvo",
)  # fmt: skip


@pytest.mark.parametrize(
    "entry", [each for each in library.entries() if each.name not in SLOW], ids=lambda each: each.slug
)
def test_library_figures_are_recomputed(entry):
    check_entry(entry)


def test_library_files_are_complete_and_their_names_distinct():
    for entry in library.entries():
        assert entry.summary.endswith(".") and not entry.summary.startswith(("Period", "Also"))
        assert all(library.find(name) is entry for name in (entry.slug, entry.name, *entry.other_names))


@needs_collection
def test_the_library_matches_the_published_catalogue():
    for facts in json.loads((COLLECTION.parent / "catalogue.json").read_text())["patterns"]:
        entry, pattern = library.get(facts["name"]), life.pattern(facts["name"])
        assert (entry.kind, pattern.population) == (facts["kind"], facts["population"])
        assert library.speed_of(entry.displacement, entry.period or 1) == facts.get("speed", "")
        generation, population = next(iter(facts["population_at"].items()))
        assert pattern.step(int(generation)).population == population


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("block", "xs4_33"), ("blinker", "xp2_7"), ("beehive", "xs6_696"), ("glider", "xq4_153"), ("loaf", "xs7_2596"),
        ("ship-tie", "xs12_g8o653z11"), ("beacon", "xp2_318c"), ("lwss", "xq4_6frc"),
        ("pentadecathlon", "xp15_4r4z4r4"),
    ],
)  # fmt: skip
def test_apgcodes(name, code):
    assert life.pattern(name).identify().apgcode == code
    assert life.pattern(code).identify().name == life.pattern(name).name


def test_the_r_pentomino_settles_into_its_known_ash():
    ash = life.pattern("r-pentomino").settle()
    assert (ash.generation, ash.population) == (1103, 116)
    assert ash.census() == {"Block": 8, "Glider": 6, "Beehive": 4, "Blinker": 4, "Boat": 1, "Loaf": 1, "Ship": 1}


def test_neighbours_that_do_not_interact_count_separately():
    assert life.pattern("x = 3, y = 2\n3o$bo!").settle().census() == {"Blinker": 4}
    assert life.pattern("2ob2o$2ob2o!").census() == {"Block": 2}
    crowd = (
        life.pattern("pentadecathlon").step(3) | life.pattern("block").shift(4, 8) | life.pattern("pulsar").shift(16, 0)
    )
    assert crowd.census() == {"Pentadecathlon": 1, "Block": 1, "Pulsar": 1}


def test_what_still_changes_is_listed_as_such():
    assert (life.pattern("acorn") | life.pattern("tub").shift(50, 0)).census() == {"still changing": 1, "Tub": 1}


@pytest.mark.parametrize("name", ["glider", "beehive", "pulsar"])
def test_an_object_across_the_seams_of_a_torus_counts_once(name):
    astride = life.pattern(name, rule="B3/S23:T30,20").shift(15, 10)
    assert astride.bounds[2] >= 29 and astride.bounds[3] >= 19
    assert astride.census() == {astride.name: 1}
    assert astride.identify().name == astride.name


def test_a_wall_changes_what_an_object_is():
    assert life.pattern([(-5, -1), (-5, 0), (-5, 1)], rule="B3/S23:P10,10").census() == {"still changing": 1}


def test_a_gun_is_known_in_any_phase():
    running = life.pattern("gosper glider gun").step(107).rotate(90)
    assert running.census() == {"Gosper glider gun": 1, "Glider": 3}
    assert str(running.identify()) == "Gosper glider gun: gun, period 30"


def test_a_glider_bound_for_a_block_has_not_settled():
    scene = life.pattern("glider") | life.pattern("block").shift(400, 400)
    settled = scene.settle()
    assert 1500 < settled.generation < 2000
    assert scene.identify().lifespan == settled.generation


def test_a_board_settles_when_it_first_repeats():
    soup = life.soup(12, 12, seed=3, rule="B3/S23:T12,12")
    seen, now = {}, soup
    while now not in seen:
        seen[now], now = now.generation, now.step()
    assert soup.settle().generation == seen[now] > 0


def test_patience_runs_out_plainly():
    assert life.pattern("acorn").step(1).identify(limit=200).description == "unknown after 200 generations"
    with pytest.raises(life.PatternError, match="not settled after 600 generations"):
        life.pattern("gosper glider gun").settle(limit=600)


@given(st.sets(st.tuples(st.integers(0, 25), st.integers(0, 25)), max_size=40), st.integers(1, 5))
def test_clusters_match_a_flood_fill(cells, reach):
    groups = []
    for x, y in cells:
        near = [group for group in groups if any(max(abs(x - a), abs(y - b)) <= reach for a, b in group)]
        groups = [group for group in groups if group not in near] + [frozenset({(x, y)}).union(*near)]
    shape = in_reading_order(np.array([(x, y, 1) for x, y in cells], np.int64).reshape(-1, 3))
    assert {frozenset(map(tuple, shape[members, :2].tolist())) for members in finish(clusters(shape, reach))} == set(
        groups
    )
