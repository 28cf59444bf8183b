"""The user's choices, and the values that each may take."""

from dataclasses import dataclass

from life.app.pace import DOUBLING
from life.errors import PatternError, excerpt

_ALLOWED = {
    "speed": range(1, DOUBLING + 1),
    "density": range(1, 101),
    "colours": ("age", "plain"),
    "theme": ("auto", "light", "dark"),
    "tool": ("draw", "erase", "move", "select", "inspect"),
    "paste_mode": ("or", "copy", "xor"),
}


@dataclass
class Settings:
    speed: int = 10
    density: int = 30  # per cent
    colours: str = "age"
    theme: str = "auto"
    tool: str = "draw"
    paste_mode: str = "or"
    grid_lines: bool = True
    labels: bool = False
    forecast: bool = False
    follow: bool = False

    def set(self, name: str, value: object) -> None:
        if (
            name not in vars(self)
            or type(value) is not type(vars(self)[name])
            or value not in _ALLOWED.get(name, (value,))
        ):
            raise PatternError(f"“{excerpt(str(value))}” is not a choice for {excerpt(name)}.")
        setattr(self, name, value)
