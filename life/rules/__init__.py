"""Rule strings, bounded grids, and rules as boolean circuits."""

from life.rules.grid import Grid
from life.rules.rule import LIFE, Rule, parse_rule

__all__ = ["LIFE", "Grid", "Rule", "parse_rule"]
