"""The board's colours by name. `base.css` and `figure.css` repeat some, for what shows before start-up."""

from typing import NamedTuple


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
