"""Loads emitted code into Pyodide's own memory. The only module outside `life.browser` that touches JavaScript."""

import sys
from typing import Any

from life.engines.kernels.heap import copied_out
from life.engines.kernels.kernel import Kernel
from life.engines.kernels.simd.kernel import SimdKernel
from life.rules import Rule


def load_kernel(rule: Rule) -> Kernel | None:
    """None outside Pyodide, and where the browser or the runtime cannot run it."""
    if sys.platform != "emscripten":
        return None
    import js
    import pyodide_js
    from pyodide.ffi import JsException, to_js

    def instantiate(code: bytes) -> Any:
        # `_module` is private to Pyodide. A browser test checks that the pinned version offers it.
        imports = to_js({"env": {"memory": pyodide_js._module.memory}}, dict_converter=js.Object.fromEntries)
        return js.WebAssembly.Instance.new(js.WebAssembly.Module.new(copied_out(code)), imports).exports

    try:
        return SimdKernel(rule, instantiate)
    except (AttributeError, JsException):
        return None
