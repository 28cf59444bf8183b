"""From a rule's text to its family."""

from functools import lru_cache

from life.errors import PatternError, excerpt
from life.rules.generations import Generations
from life.rules.grid import parse_grid
from life.rules.lifelike import LifeLike
from life.rules.notation import parse_notation
from life.rules.rule import Rule

_LONGEST_RULE = 300


@lru_cache(maxsize=64)
def parse_rule(text: str) -> Rule:
    """Read a rule in any usual spelling or by name, with an optional grid after a colon."""
    if len(text) > _LONGEST_RULE:
        raise PatternError(f"Invalid rule {excerpt(text)}: it is longer than any rule.")
    notation, colon, grid = text.strip().partition(":")
    transitions = parse_notation(notation.strip())
    family = LifeLike if transitions.states == 2 else Generations
    return family(*transitions, parse_grid(grid) if colon else None)


LIFE = parse_rule("B3/S23")
