"""The console's worker."""

import json
from collections.abc import Callable
from time import perf_counter
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

from life.app.console.interpreter import Console


def start(files: Any) -> Callable[..., None]:
    def send(kind: str, content: object) -> None:
        js.postMessage(to_js({"board": 0, "text": json.dumps([kind, content], ensure_ascii=False)}))

    console = Console(send, perf_counter)

    def receive(board: int, text: str, data: Any, canvas: Any) -> None:
        request = json.loads(text)
        try:
            console.run(request["code"], request["record"])
        finally:
            send("done", "")

    return create_proxy(receive)
