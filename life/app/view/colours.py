"""A theme as palettes: a colour for each state, age or density."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from life.app.view.themes import Theme
from life.rules.rule import Ramp

TRAIL, AGES = 12, 40  # in age colours, shades 1 to TRAIL are a fading trail, and the next AGES are live cells
NEWBORN = TRAIL + 1


Palette = NDArray[np.uint32]  # 256 colours, each four bytes of RGBA; the first is clear


def channels(colour: str) -> list[int]:
    return list(bytes.fromhex(colour[1:]))


def _ramp(start: str, end: str, count: int, first_alpha: float = 1, last_alpha: float = 1) -> NDArray[np.float64]:
    return np.linspace([*channels(start), 255 * first_alpha], [*channels(end), 255 * last_alpha], count)


def _palette(*ramps: NDArray[np.float64]) -> Palette:
    colours = np.zeros((256, 4), np.uint8)
    joined = np.concatenate(ramps).round()
    colours[1 : 1 + len(joined)] = joined
    return colours.view(np.uint32).ravel()


@cache
def state_palette(theme: Theme, ramps: tuple[Ramp, ...]) -> Palette:
    named = theme._asdict()
    return _palette(*(_ramp(named[first], named[last], count, start, end) for first, last, count, start, end in ramps))


@cache
def age_palette(theme: Theme) -> Palette:
    return _palette(_ramp(theme.trail, theme.trail, TRAIL, 0.03, 0.3), _ramp(theme.live, theme.old, AGES))


@cache
def density_palette(theme: Theme) -> Palette:
    """A lone cell must still show, and a third full is as dense as most patterns get."""
    return _palette(_ramp(theme.live, theme.live, 85, 0.55, 1), _ramp(theme.live, theme.live, 170))


@cache
def ghost_palette(theme: Theme) -> Palette:
    return _palette(_ramp(theme.ghost, theme.ghost, 255, 0.85, 0.85))


def over_board(palette: Palette, theme: Theme) -> NDArray[np.uint8]:
    """The palette as opaque RGB, for files."""
    colours = palette.view(np.uint8).reshape(256, 4).astype(np.float64)
    alpha = colours[:, 3:] / 255
    return (colours[:, :3] * alpha + np.array(channels(theme.board)) * (1 - alpha)).round().astype(np.uint8)
