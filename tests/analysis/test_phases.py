"""An answer is about the pattern, and not about the moment at which it was asked for."""

import pytest

import life
from life import library
from life.analysis.growth import identify_growth
from life.work import finish

GROWING = [entry for entry in library.entries() if entry.kind in ("gun", "puffer", "rake", "wickstretcher")]

# These take seconds to become regular, so they are run there in one go, and judged with their population's period.
LATE = {"Puffer 2": (6000, 140), "Noah's ark": (2000, 1344), "Glider-producing switch engine": (1500, 384)}


def facts(answer):
    return answer.kind, answer.period, answer.displacement


def judged(pattern, growth_period):
    return facts(finish(identify_growth(pattern._document, growth_period)))


@pytest.mark.parametrize("entry", GROWING, ids=lambda entry: entry.slug)
def test_what_grows_is_the_same_at_other_phases(entry):
    pattern = life.pattern(entry.name)
    for phase in (entry.period // 3, 3 * entry.period + 5):
        if entry.name in LATE:
            generation, growth_period = LATE[entry.name]
            assert judged(pattern.step(generation + phase), growth_period) == facts(entry)
        else:
            identity = pattern.step(phase).identify()
            assert (identity.name, *facts(identity)) == (entry.name, *facts(entry))


@pytest.mark.parametrize(
    ("name", "growth_period"), [("B-52 bomber", 52), ("Period-44 MWSS gun", 44), ("Blinker puffer 1", 8)]
)
def test_heads_that_pass_for_something_else_at_some_phase_are_judged_alike_at_all(name, growth_period):
    entry, pattern = library.get(name), life.pattern(name).step(250)
    assert {judged(pattern.step(phase), growth_period) for phase in range(growth_period)} == {facts(entry)}


def test_an_oscillator_that_a_gun_does_not_need_leaves_its_period_alone():
    scene = life.pattern("new gun 1") | life.pattern("pulsar").shift(-40, 0)
    assert scene.identify().description == "gun, period 46"
