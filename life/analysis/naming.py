"""Names a pattern that does not repeat: the library pattern that it is some generation of, in any orientation."""

from collections.abc import Iterable, Iterator

from life import library
from life.analysis.identity import Identity
from life.analysis.shapes import canonical, shape_of
from life.analysis.species import PERIODIC_KINDS
from life.engines.running import run_to
from life.engines.simulation import Simulation
from life.formats.document import Document
from life.work import Work

_MOST_CELLS = 20_000
_OLDEST_REGULAR = 20_000  # the generations of a gun or puffer that are tried, one by one
_OLDEST_IRREGULAR = 200
_ASH_SWING = 0.05  # the share by which oscillators may change the population of a methuselah's ash


def library_name(pattern: Document, identity: Identity) -> Work[str | None]:
    population, rule = pattern.cells.population, pattern.rule.on(None)
    if population > _MOST_CELLS or pattern.cells.level > 30:
        return None
    form = canonical(shape_of(pattern.cells, pattern.cells.x, pattern.cells.y), rule.symmetries)
    for entry, ages in _searches(pattern, identity):
        simulation = Simulation(entry.document.cells, rule)
        for age in ages:
            yield from run_to(simulation, age)
            if simulation.population == population:
                if canonical(shape_of(simulation.snapshot(), 0, 0), rule.symmetries) == form:
                    return entry.name
            elif _only_grows(entry) and simulation.population > 2 * population + 200:
                break
        yield
    return None


def _searches(pattern: Document, identity: Identity) -> Iterator[tuple[library.Entry, Iterable[int]]]:
    """Library patterns with ages to try, the surest first: one of them may be a later generation of another."""
    rule = pattern.rule.on(None)
    entries = [entry for entry in library.entries() if entry.rule == rule and entry.kind not in PERIODIC_KINDS]
    for entry in entries:
        if _could_be_at_own_generation(entry, pattern, identity):
            yield entry, _doubling_up_to(pattern.generation) if _only_grows(entry) else [pattern.generation]
    for entry in entries:
        yield entry, [0]
    for entry in entries:
        yield entry, _likely_ages(entry, identity)


def _only_grows(entry: library.Entry) -> bool:
    return entry.lifespan is None and entry.kind != "replicator"


def _doubling_up_to(age: int) -> list[int]:
    """Stops on the way, at which a pattern that has grown too large can be given up."""
    return [age >> halvings for halvings in reversed(range(age.bit_length()))]


def _could_be_at_own_generation(entry: library.Entry, pattern: Document, identity: Identity) -> bool:
    if not pattern.generation:
        return False
    if entry.lifespan is None:
        return _grows_alike(entry, identity)
    if identity.lifespan == 0 and entry.final_population and pattern.generation >= entry.lifespan:
        return abs(pattern.cells.population / entry.final_population - 1) <= _ASH_SWING
    return identity.lifespan == entry.lifespan - pattern.generation and _ends_alike(entry, identity)


def _likely_ages(entry: library.Entry, identity: Identity) -> range:
    """For cells that were copied or edited, whose own generation tells nothing."""
    if entry.lifespan is None:
        oldest = _OLDEST_REGULAR if entry.period else _OLDEST_IRREGULAR
        return range(1, oldest) if _grows_alike(entry, identity) else range(0)
    age = entry.lifespan - (identity.lifespan or 0)
    distinctive = 0 < age < entry.lifespan * 3 // 4  # late in life, many patterns come to the same few cells
    return range(age, age + 1) if distinctive and _ends_alike(entry, identity) else range(0)


def _ends_alike(entry: library.Entry, identity: Identity) -> bool:
    return entry.final_population == identity.final_population


def _grows_alike(entry: library.Entry, identity: Identity) -> bool:
    if entry.period:
        return (entry.kind, entry.period) == (identity.kind, identity.period)
    return identity.lifespan is None and identity.kind not in ("gun", "rake")
