"""JSON by way of the browser. MicroPython's own takes minutes over a few megabytes, and breaks an escaped emoji."""

import json

from pyscript import window
from pyscript.ffi import to_js

from .dom import shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SHORT = 8000


def dumps(value: "dict[str, Any]") -> str:
    return window.JSON.stringify(to_js(value))


def loads(text: str) -> "Any":
    """Raises ValueError, as `json.loads` does."""
    if len(text) < _SHORT and "\\ud" not in text and "\\uD" not in text:
        return json.loads(text)
    parsed = shell.parse(text)
    if not parsed:
        raise ValueError("not JSON")
    return _from_js(parsed)


def _from_js(value: "Any") -> "Any":
    if value is None or isinstance(value, (str, int, float, bool)):
        return value
    if window.Array.isArray(value):
        return [_from_js(item) for item in value]
    return {entry[0]: _from_js(entry[1]) for entry in window.Object.entries(value)}
