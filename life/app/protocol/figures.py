"""What only a figure is asked. A cached embed script may send these to a newer worker, so they only ever gain
optional fields."""

from life.app.protocol.message import Command, declared


class OpenFigure(Command):
    """`view` is what its still picture showed, from the corner of the pattern's bounds."""

    link: dict[str, str]
    view: list[int] | None
    follow: bool
    lines: bool
    loop: str


class FigureSpeed(Command):
    text: str


class ToggleAt(Command):
    x: float
    y: float


class Acknowledge(Command):
    """Tells the sender that every command before this one is done."""


COMMANDS: dict[str, type[Command]] = declared(globals(), Command)
