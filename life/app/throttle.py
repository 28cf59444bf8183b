"""Keeps side work to a share of the time, whatever the pattern's size."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter


class Throttle:
    def __init__(self, share: float, interval: float = 0) -> None:
        self._share, self._interval = share, interval
        self._next = self.cost = 0.0

    @property
    def ready(self) -> bool:
        return perf_counter() >= self._next

    @contextmanager
    def timed(self) -> Iterator[None]:
        began = perf_counter()
        try:
            yield
        finally:
            self.cost = perf_counter() - began
            self._next = began + max(self._interval, self.cost / self._share)
