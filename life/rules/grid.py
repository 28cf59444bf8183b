"""Golly's bounded grids: their spelling, their place, and how their edges join."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from life import limits
from life.errors import PatternError, TooLargeError, excerpt

_KINDS = {"T": "torus", "P": "walled", "K": "Klein bottle", "C": "cross-surface", "S": "sphere"}
_SIDE = r"([0-9]+)(\*?)([+-][0-9]+)?"


@dataclass(frozen=True)
class Grid:
    """A side of 0 is unbounded. `twist_x` and `shift_x` are what happens to x on crossing the top or bottom."""

    kind: str
    width: int
    height: int
    twist_x: bool = False
    twist_y: bool = False
    shift_x: int = 0
    shift_y: int = 0

    def __str__(self) -> str:
        if self.kind == "S":
            return f"S{self.width}"
        sides = (self.width, self.twist_x, self.shift_x), (self.height, self.twist_y, self.shift_y)
        return self.kind + ",".join(
            f"{size}{'*' if twist and self.kind == 'K' else ''}{f'{shift:+}' if shift else ''}"
            for size, twist, shift in sides
        )

    @property
    def description(self) -> str:
        shifted = "shifted " if self.shift_x or self.shift_y else ""
        return f"{shifted}{_KINDS[self.kind]} {self.width or '∞'}×{self.height or '∞'}"

    @property
    def left(self) -> int:
        return -(self.width // 2)

    @property
    def top(self) -> int:
        return -(self.height // 2)

    @property
    def finite(self) -> bool:
        return bool(self.width and self.height)

    @property
    def plain_torus(self) -> bool:
        return self.kind == "T" and not self.shift_x and not self.shift_y

    def fold(self, x: NDArray[np.int64], y: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The cells that stand at positions beyond the edges, counted from the grid's top-left cell.

        Positions behind a wall, and along an unbounded side, come back as they are.
        """
        width, height = self.width, self.height
        if self.kind == "P":
            return x, y
        across = x // width if width else np.zeros_like(x)
        down = y // height if height else np.zeros_like(y)
        if self.kind == "S":
            mirror_x = np.where(across < 0, -1 - x, 2 * width - 1 - x)
            mirror_y = np.where(down < 0, -1 - y, 2 * height - 1 - y)
            cases = [(across != 0) & (down != 0), down != 0, across != 0]
            return np.select(cases, [mirror_x, mirror_y, y], x), np.select(cases, [mirror_y, x, mirror_x], y)
        x = np.where(down & 1, width - 1 - x - self.shift_x, x) if self.twist_x else x + down * self.shift_x
        y = np.where(across & 1, height - 1 - y - self.shift_y, y) if self.twist_y else y + across * self.shift_y
        return x % width if width else x, y % height if height else y


def parse_grid(text: str) -> Grid | None:
    """Read what follows the colon in a rule. A grid that is unbounded both ways is no grid."""

    def invalid(cause: str) -> PatternError:
        return PatternError(f"Invalid grid {excerpt(text)}: {cause}.")

    match = re.fullmatch(rf"([TPKCS]){_SIDE}(?:,{_SIDE})?", re.sub(r"\s", "", text).upper())
    if not match:
        raise invalid("expected T, P, K, C or S and a size, such as T96,60")
    kind, width, height = match[1], int(match[2]), int(match[5] or match[2])
    twist_x, twist_y = bool(match[3]), bool(match[6])
    shift_x, shift_y = int(match[4] or 0), int(match[7] or 0)
    if max(width, height) > limits.BOARD_SIDE:
        raise TooLargeError(
            f"Grid {excerpt(text)} is too large: a board has at most {limits.BOARD_SIDE:,} cells a side."
        )
    if ((twist_x or twist_y) and kind != "K") or (twist_x and twist_y):
        raise invalid("only a Klein bottle takes a star, and on one side only")
    if shift_x and shift_y:
        raise invalid("only one axis can be shifted")
    if not (width and height) and (kind not in "TP" or shift_x or shift_y):
        raise invalid("only an unshifted torus or a walled board can have an unbounded side")
    if kind == "S" and width != height:
        raise invalid("a sphere must be square")
    if (shift_x or shift_y) and kind not in "TK":
        raise invalid("only a torus or a Klein bottle can be shifted")
    if kind == "K":
        twist_y = not twist_x
        if (shift_x and twist_y) or (shift_y and twist_x):
            raise invalid("a Klein bottle can be shifted only on its twisted edge")
        # On an odd edge every shift is the same surface as none, and on an even edge Golly makes it 1.
        shift_x, shift_y = int(bool(shift_x) and width % 2 == 0), int(bool(shift_y) and height % 2 == 0)
    elif shift_x or shift_y:
        shift_x, shift_y = _remainder(shift_x, width), _remainder(shift_y, height)
    if kind == "C":
        twist_x = twist_y = True
    return Grid(kind, width, height, twist_x, twist_y, shift_x, shift_y) if width or height else None


def _remainder(shift: int, size: int) -> int:
    return shift % size if shift >= 0 else -(-shift % size)
