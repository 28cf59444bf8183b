"""A rule as a straight-line program of AND, OR, XOR and NOT over bit planes.

A circuit has two parts. `line` works on three cells side by side; each of its results serves three rows,
so it is computed once. `cell` reads those results from the rows above, here and below.

`compiler.py` makes circuits, and the kernels run them.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

Value = TypeVar("Value")
Gate = tuple[str, int, int]  # an operator and two operands; "~" ignores the second


class Program(NamedTuple):
    """Operands number the inputs first, and then the gates."""

    gates: tuple[Gate, ...]
    outputs: tuple[int, ...]

    def run(self, inputs: Sequence[Value], apply: Callable[[str, Value, Value], Value]) -> list[Value]:
        values = list(inputs)
        for operator, left, right in self.gates:
            values.append(apply(operator, values[left], values[right]))
        return [values[output] for output in self.outputs]


class Circuit(NamedTuple):
    line: Program  # from west, centre, east
    cell: Program  # from the line's outputs above, here and below, then the planes after the first; gives every plane

    @property
    def gate_count(self) -> int:
        return len(self.line.gates) + len(self.cell.gates)
