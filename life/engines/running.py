"""Stepping as work that can be cancelled."""

from life.cells.quadtree import Quadtree
from life.engines.simulation import Simulation
from life.rules import Rule
from life.work import Work


def run_to(simulation: Simulation, generation: int) -> Work[None]:
    while simulation.generation < generation:
        simulation.advance(generation - simulation.generation, deadline=0)
        yield


def stepped(cells: Quadtree, rule: Rule, generation: int, count: int) -> Work[Quadtree]:
    simulation = Simulation(cells, rule, generation)
    yield from run_to(simulation, generation + count)
    return simulation.snapshot()
