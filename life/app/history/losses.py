"""Which changes take away so much of a drawing that it should stay in Recent."""

from life.app.history.state import MUCH_HANDIWORK, Line, State

_MANY_EDITS = 3  # taking back fewer is part of drawing


def is_wiped(before: State, population: int) -> bool:
    """Whether a drawing that goes down to this many cells has lost half of them or more."""
    lost = before.document.cells.population - population
    return before.drawn and lost >= max(population, MUCH_HANDIWORK)


def beyond_redo(undone: list[State], present: State) -> list[State]:
    """The drawings worth keeping when Redo forgets these states, which are listed from the furthest."""
    lines: dict[Line, list[State]] = {}
    for state in (*undone, present):
        lines.setdefault(state.shown_line, []).append(state)
    kept = []
    for states in lines.values():
        furthest, stored = states[0], states[-1]
        edits = len({state.drawing for state in states}) - 1
        if furthest.drawn and (
            edits >= _MANY_EDITS or (edits and is_wiped(furthest, stored.document.cells.population))
        ):
            kept.append(furthest._replace(line=Line()))
    return kept
