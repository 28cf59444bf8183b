"""The `Rule` protocol, a module for each family of rules, their notation, and bounded grids."""

from life.rules.grid import Grid
from life.rules.parsing import LIFE, parse_rule
from life.rules.rule import Rule

__all__ = ["LIFE", "Grid", "Rule", "parse_rule"]
