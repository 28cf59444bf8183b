"""Long work is a generator that yields every few milliseconds, so that the app can draw and can cancel it."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Work = Generator[None, None, Result]


def finish(work: Work[Result]) -> Result:
    try:
        while True:
            next(work)
    except StopIteration as done:
        return done.value
