"""The words around the board, which show no more than is needed."""

from pyscript import document, window

from . import engine
from .dom import by_id, later, root

_LIFE = "B3/S23"
_SHORT_READOUTS = 18  # characters in both together
_READING_TIME = 6000  # milliseconds


class _Guidance:
    timer = 0


def _fit_readout(name: str, number: str) -> None:
    """Long numbers are set smaller, and wrap between their groups of digits."""
    if len(number) > _SHORT_READOUTS // 2:
        by_id(name).innerHTML = number.replace(",", ",<wbr>")
    length = len(engine.status.get("generation", "")) + len(engine.status.get("population", ""))
    by_id("readouts").classList.toggle("long", length > _SHORT_READOUTS)


def _freshen_guidance(value: object) -> None:
    """Where it lies over the board, it goes once it has been read."""
    classes = by_id("guidance").classList
    classes.add("fresh")
    window.clearTimeout(_Guidance.timer)
    _Guidance.timer = later(_READING_TIME, lambda: classes.remove("fresh"))


def start() -> None:
    engine.watch("name", lambda value: setattr(document, "title", value + " · Life"))
    engine.watch("rule", lambda value: root.toggleAttribute("data-other-rule", value != _LIFE))
    engine.watch("generation", lambda value: _fit_readout("generation", value))
    engine.watch("population", lambda value: _fit_readout("population", value))
    engine.watch("guidance", _freshen_guidance)
