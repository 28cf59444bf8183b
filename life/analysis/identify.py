"""Identifies a pattern by running a copy of it, a generation at a time, and watching its population."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from life import library
from life.analysis import growth
from life.analysis.cycles import Cycle
from life.analysis.identity import Identity, periodic_kind
from life.analysis.objects import MOST_CELLS, find_objects
from life.analysis.recurrence import displacement_between
from life.analysis.settling import History, settled_since
from life.analysis.shapes import canonical, shape_of
from life.analysis.species import PERIODIC_KINDS, species_of
from life.engines.running import run_to
from life.engines.simulation import Simulation
from life.formats.document import Document
from life.work import Work

_WIDEST_WINDOW = 4400  # generations of population to judge from: over three periods of the slowest library puffer
_MOST_WORK = 600_000_000  # cells times generations
_CODED_WORK = 30_000_000  # area times period, for an apgcode
_NAMED_CELLS = 20_000


def identify(start: Document, limit: int, progress: Callable[[int], None] = lambda age: None) -> Work[Identity]:
    if not start.cells:
        return Identity("empty")
    grid = start.rule.grid
    if grid and start.cells.population < _NAMED_CELLS:
        # A lone object is known for what it is, though on a board it may straddle a seam or be bound for a wall.
        objects = yield from find_objects(start)
        if len(objects) == 1 and (identity := objects[0].species.identity):
            return identity

    history, populations, next_look, work = History(start), [start.cells.population], 96, 0
    simulation, identity = history.simulation, None
    while identity is None and history.age < limit and work < _MOST_WORK and not history.exploding:
        yield from run_to(simulation, simulation.generation + 1)
        populations.append(simulation.population)
        work += populations[-1]
        progress(history.age)
        if not populations[-1]:
            identity = Identity("dies", lifespan=history.age, final_population=0)
        alike = populations[-1] == populations[0] and history.age % start.rule.background_period == 0
        if alike and (displacement := displacement_between(start.cells, simulation.snapshot(), start)):
            return (yield from _periodic(start, history.age, displacement))
        if identity is None and (history.age in (next_look, limit) or history.exploding):
            next_look = history.age * 5 // 4
            identity = yield from _judge(history, populations)
    identity = replace(identity or Identity("unknown"), examined=history.age)
    return replace(identity, name=(yield from _name(start, identity)))


def _periodic(start: Document, period: int, displacement: tuple[int, int]) -> Work[Identity]:
    identity, bounds = Identity(periodic_kind(period, displacement), period, displacement), start.cells.bounds
    if bounds and bounds.area * period <= _CODED_WORK:
        simulation, phases = Simulation(start.cells, start.rule, start.generation), []
        for _ in range(period):
            phases.append(shape_of(simulation.snapshot(), bounds.x, bounds.y))
            yield from run_to(simulation, simulation.generation + 1)
        identity = species_of(Cycle(phases, displacement), start.rule).identity or identity
    return replace(identity, examined=period)


def _judge(history: History, populations: list[int]) -> Work[Identity | None]:
    now, grid = history.keep(), history.start.rule.grid
    if max(populations[-_WIDEST_WINDOW:]) > MOST_CELLS and not grid:
        return None
    recent = np.array(populations[-min(len(populations) // 2, _WIDEST_WINDOW) :], np.int64)
    if growth.steady_period(recent[-1200:], 1) or growth.steady_period(recent, 1):
        if settled := (yield from settled_since(history, now)):
            lifespan = settled.generation - history.start.generation
            return Identity("settles", lifespan=lifespan, final_population=settled.cells.population)
    elif grid is None and history.age > 300:
        if (period := growth.steady_period(recent, 2)) and recent[-1] > recent[-1 - period]:
            if found := (yield from growth.identify_growth(now, period)):
                return found
            if len(recent) == _WIDEST_WINDOW:
                return Identity("infinite growth")
        elif (period := growth.steady_period(recent, 3)) and recent[-1] + recent[-1 - 2 * period] > 2 * recent[
            -1 - period
        ]:
            assert now.cells.bounds
            return Identity("spacefiller" if 10 * now.cells.population > now.cells.bounds.area else "breeder")
    return None


def _name(start: Document, identity: Identity) -> Work[str | None]:
    """The library pattern that this one is some generation of, in any orientation."""
    population, rule = start.cells.population, start.rule.on(None)
    if population > _NAMED_CELLS or start.cells.level > 30:
        return None
    symmetries = rule.symmetries
    form = canonical(shape_of(start.cells, start.cells.x, start.cells.y), symmetries)
    candidates = [entry for entry in library.entries() if entry.rule == rule and entry.kind not in PERIODIC_KINDS]
    # The patterns as they are stored come first, since one of them may be a later generation of another.
    searches = [(entry, range(1)) for entry in candidates] + [(entry, _ages(entry, identity)) for entry in candidates]
    for entry, ages in searches:
        simulation = Simulation(entry.document.cells, rule)
        for age in ages:
            yield from run_to(simulation, age)
            if simulation.population == population:
                if canonical(shape_of(simulation.snapshot(), 0, 0), symmetries) == form:
                    return entry.name
            elif entry.period and simulation.population > 2 * population + 200:
                break
    return None


def _ages(entry: library.Entry, identity: Identity) -> range:
    """The generations of a library pattern at which it could have this identity."""
    if entry.lifespan is not None:
        # Late in life, many patterns come to the same few cells.
        age = entry.lifespan - (identity.lifespan or 0)
        fits = entry.final_population == identity.final_population and 0 < age < entry.lifespan * 3 // 4
        return range(age, age + 1) if fits else range(0)
    if entry.period:
        return range(1, 20_000) if (entry.kind, entry.period) == (identity.kind, identity.period) else range(0)
    return range(1, 200) if identity.lifespan is None and identity.kind not in ("gun", "rake") else range(0)
