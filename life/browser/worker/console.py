"""The console's worker."""

import json
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

from life.app.console import Console


def start(files: Any) -> Callable[..., None]:
    def send(kind: str, content: str) -> None:
        js.postMessage(to_js({"board": 0, "text": json.dumps([kind, content])}))

    console = Console(send)

    def receive(board: int, text: str, data: Any, canvas: Any) -> None:
        request = json.loads(text)
        try:
            console.run(request["code"], request["record"])
        finally:
            send("done", "")

    return create_proxy(receive)
