"""Every command that a workbench takes: the public functions of these modules, by name.

Each takes the workbench and keyword arguments from the page. One that may take long is a generator.
"""

from collections.abc import Callable
from inspect import isfunction
from typing import Any

from life.app.commands import board, editing, opening, playing, sharing, viewing

HANDLERS: dict[str, Callable[..., Any]] = {
    name: function
    for module in (board, editing, opening, playing, sharing, viewing)
    for name, function in vars(module).items()
    if isfunction(function) and function.__module__ == module.__name__ and not name.startswith("_")
}

# These do not wait behind a long command.
IMMEDIATE = frozenset({"pause", "cancel", "resize", "appearance", "zoom", "wheel", "fit"})
