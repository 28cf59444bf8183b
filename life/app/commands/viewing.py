"""Commands that change how the board is seen, or ask about it."""

from __future__ import annotations

from math import log2
from typing import TYPE_CHECKING

from life.app.worlds import whole_view

if TYPE_CHECKING:
    from life.app.workbench import Workbench


def resize(bench: Workbench, width: int, height: int, ratio: float) -> None:
    bench.camera.resize(width, height, ratio)
    bench.redraw()


def appearance(bench: Workbench, dark: bool) -> None:
    bench.dark = dark


def choose(bench: Workbench, name: str, value: object) -> None:
    bench.settings.set(name, value)
    if name == "tool":
        bench.insight.inspect(None)
        if value in ("draw", "erase"):
            bench.editor.select(None)
    elif name == "follow":
        bench.follow()


def zoom(bench: Workbench, by: float) -> None:
    bench.camera.zoom_by(by)


def wheel(bench: Workbench, by: float, x: float, y: float) -> None:
    bench.camera.zoom_by(by, x, y)


def cell_size(bench: Workbench, value: int) -> None:
    bench.camera.zoom_by(log2(value) - bench.camera.zoom)


def fit(bench: Workbench) -> None:
    bench.camera.fit(whole_view(bench.session.document))


def identify(bench: Workbench) -> None:
    bench.insight.question = bench.insight.identify()


def census(bench: Workbench) -> None:
    bench.insight.question = bench.insight.census()


def highlight(bench: Workbench, label: str) -> None:
    bench.insight.highlight(label)
