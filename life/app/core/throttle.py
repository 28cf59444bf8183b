"""Keeps side work to a share of the time, whatever the pattern's size."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from life.work import Work

Clock = Callable[[], float]  # seconds


class Throttle:
    def __init__(self, clock: Clock, share: float, interval: float = 0) -> None:
        self._clock, self._share, self._interval = clock, share, interval
        self._next = self.cost = 0.0

    @property
    def ready(self) -> bool:
        return self._clock() >= self._next

    @contextmanager
    def timed(self) -> Iterator[None]:
        began = self._clock()
        try:
            yield
        finally:
            self.spent(self._clock() - began, began)

    def spent(self, cost: float, began: float) -> None:
        self.cost, self._next = cost, began + max(self._interval, cost / self._share)


def metered(work: Work[None], clock: Clock, *throttles: Throttle) -> Work[None]:
    """The same work. When it ends, the throttles are told what its slices cost."""
    cost = 0.0
    began = resumed = clock()
    try:
        for _ in work:
            cost += clock() - resumed
            yield
            resumed = clock()
        cost += clock() - resumed
    finally:
        for throttle in throttles:
            throttle.spent(cost, began)
