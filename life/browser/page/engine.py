"""The page's end of the worker: commands out, status and events in."""

from pyscript.ffi import create_proxy

from . import large_json
from .dom import shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Handler = Callable[[Any], object]

status: "dict[str, Any]" = {}
_watchers: "dict[str, list[Handler]]" = {}
_handlers: "dict[str, list[Handler]]" = {}


def send(command: str, arguments: "dict[str, Any] | None" = None, data: "Any" = None) -> None:
    message = {"do": command}
    message.update(arguments or {})
    if data is None:
        shell.link.send(large_json.dumps(message))
    else:
        shell.link.send(large_json.dumps(message), data)


def watch(key: str, watcher: "Handler") -> None:
    """Call this with a status value whenever it changes."""
    _watchers.setdefault(key, []).append(watcher)


def on(event: str, handler: "Handler") -> None:
    _handlers.setdefault(event, []).append(handler)


def _receive(text: str) -> None:
    message = large_json.loads(text)
    status.update(message["status"])
    for key, value in message["status"].items():
        for watcher in _watchers.get(key, ()):
            watcher(value)
    for event in message["events"]:
        for handler in _handlers.get(event["event"], ()):
            handler(event)


def connect() -> None:
    shell.onText = create_proxy(_receive)
