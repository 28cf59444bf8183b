"""What happens to a cell next, and by which part of the rule."""

from typing import NamedTuple

import numpy as np

from life.cells.bits import States
from life.cells.box import Box
from life.engines.simulation import Simulation
from life.numbers import counted
from life.rules import neighbourhood as hood


class Explanation(NamedTuple):
    around: list[int]  # nine states in reading order; -1 for a cell that the rule does not count
    verdict: str
    reason: str


def surroundings(simulation: Simulation, box: Box) -> States:
    """A box's cells with the ring of their neighbours, followed across any joined edges."""
    ring, grid = box.grow(1), simulation.rule.grid
    states = simulation.picture(ring).pixels
    if grid is None or grid.kind == "P":
        return states
    # An unbounded axis may be too far out for 64 bits, and needs no folding.
    left, top = grid.left if grid.width else ring.x, grid.top if grid.height else ring.y
    rows, columns = np.nonzero(np.pad(np.zeros((box.height, box.width), np.bool_), 1, constant_values=True))
    x, y = columns.astype(np.int64) + (ring.x - left), rows.astype(np.int64) + (ring.y - top)
    from_x, from_y = grid.fold(x, y)
    for side in (rows == 0, rows == ring.height - 1, columns == 0, columns == ring.width - 1):
        corner = (rows % (ring.height - 1) == 0) & (columns % (ring.width - 1) == 0)
        beyond = side & ((from_x != x) | (from_y != y))
        for part in (np.flatnonzero(beyond & ~corner), *np.flatnonzero(beyond & corner)[:, None]):
            if len(part):
                xs, ys = from_x[part], from_y[part]
                source = Box.spanning(int(xs.min()), int(ys.min()), int(xs.max()), int(ys.max()))
                pixels = simulation.picture(source.shift(left, top)).pixels
                states[rows[part], columns[part]] = pixels[ys - source.y, xs - source.x]
    return states


def coming_changes(simulation: Simulation, box: Box) -> tuple[States, States]:
    """The cells of a box that are about to be born, and about to die."""
    states, rule = surroundings(simulation, box), simulation.rule
    live, index = (states == 1).astype(np.int32), np.zeros((box.height, box.width), np.int32)
    for cell, (dx, dy) in hood.OFFSETS.items():
        index += cell * live[1 + dy : 1 + dy + box.height, 1 + dx : 1 + dx + box.width]
    table = rule.phases[simulation.generation % len(rule.phases)]
    lives = np.unpackbits(np.frombuffer(table.to_bytes(64, "little"), np.uint8), bitorder="little")[index]
    return lives & (states[1:-1, 1:-1] == 0), (1 - lives) & (states[1:-1, 1:-1] == 1)


def explain(simulation: Simulation, x: int, y: int) -> Explanation:
    rule, states = simulation.rule, surroundings(simulation, Box(x, y, 1, 1)).ravel().tolist()
    table = rule.phases[simulation.generation % len(rule.phases)]
    counts = hood.NEIGHBOURS.get(rule.notation[-1], hood.MOORE) if not rule.notation.startswith("MAP") else hood.MOORE
    index = sum(cell for cell, state in zip(hood.CELLS, states, strict=True) if state == 1)
    around = [state if cell & (counts | hood.SELF) else -1 for cell, state in zip(hood.CELLS, states, strict=True)]
    count, lives, state = (index & counts).bit_count(), table >> index & 1, states[4]

    # The neighbour counts at which a cell like this one can be alive next, and whether this count always decides.
    alike = [each for each in range(512) if each & hood.SELF == index & hood.SELF]
    good = sorted({(each & counts).bit_count() for each in alike if table >> each & 1})
    mixed = len({table >> each & 1 for each in alike if (each & counts).bit_count() == count}) > 1
    has = f"{'Live' if state else 'Dead'}, with {counted(count, 'live neighbour')}"
    has += " in this arrangement." if mixed else "."
    needs = " or ".join(filter(None, (", ".join(map(str, good[:-1])), str(good[-1])))) if good else ""
    if state > 1:
        verdict, reason = "Ageing", f"Dying, in state {state}. Whatever its neighbours, it "
        reason += "will be dead next." if state == rule.states - 1 else f"moves on to state {state + 1}."
    elif lives:
        verdict, reason = ("Survival", f"{has} It lives on.") if state else ("Birth", f"{has} It comes to life.")
    elif not state:
        verdict, reason = "Stays dead", has + (f" A birth takes {needs}." if needs and not mixed else "")
    else:
        verdict = (
            "Underpopulation"
            if good and count < good[0]
            else "Overpopulation"
            if good and count > good[-1]
            else "Death"
        )
        reason = f"{has} It {'dies' if rule.states == 2 else 'starts dying'}"
        reason += f": survival takes {needs}." if needs and not mixed else "."
    if rule.table & 1:
        reason += " Under this rule, the cells shown as live are those that differ from the background."
    return Explanation(around, verdict, reason)
