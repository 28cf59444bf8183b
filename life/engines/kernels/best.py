"""The choice of a kernel."""

from functools import lru_cache

from life.engines.kernels.kernel import Kernel
from life.engines.kernels.numpy_kernel import NumpyKernel
from life.engines.kernels.simd.loader import load_kernel
from life.rules import Rule


def best_kernel(rule: Rule) -> Kernel:
    """The SIMD kernel wherever it loads, and otherwise NumPy's."""
    return _best_kernel(rule.on(None) if rule.grid else rule)


@lru_cache(maxsize=16)
def _best_kernel(rule: Rule) -> Kernel:
    return load_kernel(rule) or NumpyKernel(rule)
