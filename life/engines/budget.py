"""The memory budget, as the engines see it: they ask before they allocate."""

from typing import Protocol

from life import limits
from life.errors import TooLargeError


class OverBudgetError(TooLargeError):
    def __init__(self, message: str = "") -> None:
        megabytes = limits.ENGINE_BYTES // limits.MEGABYTE
        super().__init__(message or f"Going further would take more than the memory budget of {megabytes} MB.")


class Budget(Protocol):
    """Nothing is ever handed back: what is in use is added up afresh from those who hold it."""

    def spare(self) -> int:
        """How many bytes are free as things stand."""

    def room(self) -> int:
        """How many would be free if everyone else gave up what can be made again."""

    def grants(self, nbytes: int) -> bool:
        """Free that many, if it can be done."""


def claim(budget: Budget, nbytes: int) -> None:
    if not budget.grants(nbytes):
        raise OverBudgetError
