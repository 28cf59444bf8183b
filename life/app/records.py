"""Boards as text, for localStorage and links. docs/formats.md has the layout. Every version must stay readable."""

from math import isfinite, log2
from typing import Any

from life import limits
from life.app.camera import LARGEST_CELL, Camera
from life.cells.box import Box
from life.formats.record import VERSION as VERSION
from life.formats.record import check_version as check_version
from life.formats.record import pack as pack
from life.formats.record import reading as reading
from life.formats.record import unpack as unpack
from life.formats.record import whole_numbers

LARGEST_STORED = 24 * limits.MEGABYTE


def view_of(camera: Camera) -> dict[str, Any]:
    return (
        {"fit": list(camera.fitted)}
        if camera.fitted
        else {"centre": [camera.x, camera.y], "zoom": round(camera.zoom, 6)}
    )


def restore_view(camera: Camera, view: dict[str, Any]) -> None:
    """Raises, and changes nothing, if the view is damaged."""
    if "fit" in view:
        box = Box(*whole_numbers(view["fit"]))
        camera.zoom_to_hold(box)
        camera.fit(box)
    elif isfinite(view["zoom"]):
        camera.x, camera.y = whole_numbers(view["centre"])
        camera.zoom, camera.fitted = min(max(view["zoom"], -limits.TREE_DEPTH), log2(LARGEST_CELL)), None
