"""One cell at a time. Under B0 the cells that are listed are those that differ from the background, as in Golly."""

from tests.oracle.rules import COMPASS, read_rule
from tests.oracle.worlds import World

AROUND = frozenset(COMPASS.values())


def step(cells, rule, count=1, generation=0):
    """Of the rule, only its text is used."""
    notation, _, grid = str(rule).partition(":")
    (states, lives), world = read_rule(notation), World(grid)

    def background(now):
        return lives(frozenset()) and (lives(AROUND) or now % 2 == 1)

    def next_state(x, y, now):
        listed = frozenset((dx, dy) for dx, dy in AROUND if cells.get(world.cell_at(x + dx, y + dy)) == 1)
        live, state = AROUND - listed if background(now) else listed, cells.get((x, y), 0)
        if state < 2 and lives(live) != background(now + 1):
            return 1
        return (state + 1) % states if state else 0

    for now in range(generation, generation + count):
        places = world.every_cell() or {world.cell_at(x + dx, y + dy) for x, y in cells for dx, dy in AROUND} - {None}
        cells = {place: state for place in places if (state := next_state(*place, now))}
    return cells
