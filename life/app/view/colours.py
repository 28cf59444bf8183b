"""The board's colours. `base.css` and `figure.css` repeat the first three, for the picture shown before start-up."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from life.rules.rule import Ramp

TRAIL, AGES = 12, 40  # in age colours, shades 1 to TRAIL are a fading trail, and the next AGES are live cells
NEWBORN = TRAIL + 1


class Theme(NamedTuple):
    board: str
    live: str
    lines: str
    old: str
    trail: str
    edge: str
    ghost: str
    birth: str
    death: str
    label: str
    on_label: str


THEMES = {
    "light": Theme(
        board="#ffffff", live="#0b8573", lines="#e9edf0", old="#1d3557", trail="#58c7b2", edge="#aeb8c1",
        ghost="#d9640a", birth="#16a34a", death="#ffd9d6", label="#1b2530", on_label="#ffffff",
    ),
    "dark": Theme(
        board="#0d1217", live="#4fe3c1", lines="#1a222a", old="#5b8fe0", trail="#1f8a78", edge="#3d4a56",
        ghost="#ffab4d", birth="#86efac", death="#dc2626", label="#e8eef3", on_label="#0d1217",
    ),
}  # fmt: skip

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
