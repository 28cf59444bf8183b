"""An answer is about the pattern, and not about the moment at which it was asked for."""

import pytest

import life
from life import library
from life.analysis.growth import identify_growth
from life.work import finish

GROWING = [entry for entry in library.entries() if entry.kind in ("gun", "puffer", "rake", "wickstretcher")]
KNOWN_BY_SIGHT = [entry for entry in GROWING if entry.kind == "gun" and entry.period <= 120]

# These take seconds to become regular, so they are run there in one go, and judged with their population's period.
LATE = {"Puffer 2": (6000, 140), "Noah's ark": (2000, 1344), "Glider-producing switch engine": (1500, 384)}


def facts(answer):
    return answer.kind, answer.period, answer.displacement


def judged(pattern, growth_period):
    return facts(finish(identify_growth(pattern._document, growth_period)))


@pytest.mark.parametrize("entry", GROWING, ids=lambda entry: entry.slug)
def test_what_grows_is_the_same_at_another_phase(entry):
    pattern = life.pattern(entry.name)
    if entry.name in LATE:
        generation, growth_period = LATE[entry.name]
        assert judged(pattern.step(generation + entry.period // 3), growth_period) == facts(entry)
    else:
        identity = pattern.step(entry.period * 4 // 3).identify()
        assert (identity.name, *facts(identity)) == (entry.name, *facts(entry))


@pytest.mark.parametrize(
    ("name", "growth_period", "stride"),
    [("Period-22 glider gun", 22, 1), ("Backward space rake", 20, 1), ("Puffer 1", 128, 9), ("B-52 bomber", 52, 9)],
)
def test_heads_that_pass_for_something_else_at_some_phase_are_judged_alike(name, growth_period, stride):
    entry, pattern = library.get(name), life.pattern(name).step(300)
    assert {judged(pattern.step(phase), growth_period) for phase in range(0, growth_period, stride)} == {facts(entry)}


@pytest.mark.parametrize("entry", KNOWN_BY_SIGHT, ids=lambda entry: entry.slug)
def test_a_census_finds_a_gun_whole_at_every_phase(entry):
    pattern = life.pattern(entry.name).rotate(90).step(entry.period)
    for _ in range(entry.period):
        census = pattern.census()
        assert census.pop(entry.name) == 1
        assert census.keys() <= {"Glider", "Middleweight spaceship"}
        pattern = pattern.step()


def test_an_oscillator_that_a_gun_does_not_need_leaves_its_period_alone():
    scene = life.pattern("new gun 1") | life.pattern("pulsar").shift(-40, 0)
    assert scene.identify().description == "gun, period 46"
