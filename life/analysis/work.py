"""Long work is a generator that yields every few milliseconds, so that the app can draw and can cancel it."""

from collections.abc import Generator
from typing import TypeVar

from life.cells.quadtree import Quadtree
from life.engines.simulation import Simulation
from life.rules import Rule

Result = TypeVar("Result")
Work = Generator[None, None, Result]


def finish(work: Work[Result]) -> Result:
    try:
        while True:
            next(work)
    except StopIteration as done:
        return done.value


def run_to(simulation: Simulation, generation: int) -> Work[None]:
    while simulation.generation < generation:
        simulation.advance(generation - simulation.generation, deadline=0)
        yield


def stepped(cells: Quadtree, rule: Rule, generation: int, count: int) -> Work[Quadtree]:
    simulation = Simulation(cells, rule, generation)
    yield from run_to(simulation, generation + count)
    return simulation.snapshot()
