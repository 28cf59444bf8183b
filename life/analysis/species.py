"""Kinds of periodic object: their apgcodes, and their names where the library has them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from life import library
from life.analysis.cycles import Cycle, Dish
from life.analysis.identity import Identity, periodic_kind
from life.analysis.shapes import Shape, canonical, picture_of, shape_of
from life.cells.bits import States
from life.formats.apgcode import spell
from life.rules import Rule

PERIODIC_KINDS = ("still life", "eater", "reflector", "oscillator", "spaceship")


@dataclass(frozen=True)
class Species:
    label: str  # what a census counts it under
    identity: Identity | None = None
    picture: States | None = field(default=None, compare=False)


CHANGING = Species("still changing")
TOO_LARGE = Species("too large to tell")


def species_of(cycle: Cycle, rule: Rule) -> Species:
    period, form = len(cycle.phases), _smallest_form(cycle.phases, rule)
    kind = periodic_kind(period, cycle.displacement)
    named = (entry for entry in library.entries() if entry.period == period and entry.kind in PERIODIC_KINDS)
    name = next((entry.name for entry in named if entry.rule == rule.on(None) and _form_of(entry) == form), None)
    code = apgcode_of(cycle, rule)
    label = name or code or f"{kind} of {len(min(cycle.phases, key=len))} cells, period {period}"
    return Species(
        label, Identity(kind, period, cycle.displacement, code, name), picture_of(min(cycle.phases, key=len))
    )


def apgcode_of(cycle: Cycle, rule: Rule) -> str | None:
    """The shortest spelling over all phases and orientations, and the first in order. None with dying states."""
    if rule.states > 2:
        return None
    spellings = []
    for picture in map(picture_of, cycle.phases[:: rule.background_period]):
        for mirror_x, mirror_y, swap in rule.symmetries:
            mirrored = picture[:: -1 if mirror_y else 1, :: -1 if mirror_x else 1]
            spellings.append(spell(mirrored.T if swap else mirrored))
    period = len(cycle.phases)
    prefix = f"xq{period}" if any(cycle.displacement) else f"xp{period}" if period > 1 else f"xs{len(cycle.phases[0])}"
    return f"{prefix}_{min(spellings, key=lambda spelling: (len(spelling), spelling))}"


def _smallest_form(phases: Sequence[Shape], rule: Rule) -> bytes:
    fewest = min(map(len, phases))
    return min(canonical(phase, rule.symmetries) for phase in phases if len(phase) == fewest)


@cache
def _form_of(entry: library.Entry) -> bytes | None:
    cycle = Dish(shape_of(entry.document.cells, 0, 0), entry.rule, 0).cycle(entry.period or 0)
    return cycle and _smallest_form(cycle.phases, entry.rule)
