"""A rule as a straight-line program of AND, OR, XOR and NOT over bit planes.

A circuit has two parts. `line` works on three cells side by side; each of its results serves three rows,
so it is computed once. `cell` reads those results from the rows above, here and below.

To compile, adders summarise the neighbours in several ways. Each summary that determines the rule is
turned into gates by splitting the rule's table on it, and the shortest program wins. Signals are known by
their own tables, so equal signals are shared.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from life.rules import neighbourhood as hood

CENTRE = 4  # the signal of the cell itself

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
    cell: Program  # from the line's outputs above, here and below, then the age planes; gives every plane


class _Signal(NamedTuple):
    operator: str  # or "cell" and "age" for inputs, with `left` saying which
    left: int
    right: int
    table: int | None  # None once it depends on an age plane
    row: int | None  # None once it depends on more than one row


class Network:
    def __init__(self) -> None:
        self.signals = [_Signal("cell", place % 3, 0, _cell_table(place), place // 3) for place in range(9)]
        self._by_table = {signal.table: index for index, signal in enumerate(self.signals)}

    def table(self, signal: int) -> int:
        return self.signals[signal].table or 0

    def age(self, plane: int) -> int:
        self.signals.append(_Signal("age", plane, 0, None, None))
        return len(self.signals) - 1

    def gate(self, operator: str, left: int, right: int | None = None) -> int:
        right = left if right is None else right
        a, b = self.signals[left], self.signals[right]
        table = None
        if a.table is not None and b.table is not None:
            x, y = a.table, b.table
            table = {"&": x & y, "|": x | y, "^": x ^ y, "~": x ^ hood.EVERY_STATE}[operator]
            if table in self._by_table:
                return self._by_table[table]
            self._by_table[table] = len(self.signals)
        self.signals.append(_Signal(operator, left, right, table, a.row if a.row == b.row else None))
        return len(self.signals) - 1

    def add(self, *bits: int) -> tuple[int, int]:
        """The ones and twos of a sum of two or three bits."""
        ones, twos = self.gate("^", bits[0], bits[1]), self.gate("&", bits[0], bits[1])
        if len(bits) == 2:
            return ones, twos
        return self.gate("^", ones, bits[2]), self.gate("|", twos, self.gate("&", ones, bits[2]))

    def summaries(self) -> Iterator[list[int]]:
        nw, n, ne, w, me, e, sw, s, se = range(9)
        (top, top2), (middle, middle2), (bottom, bottom2) = self.add(nw, ne, n), self.add(w, e), self.add(sw, se, s)
        ones, carry = self.add(top, bottom, middle)
        (outer, outer2), (inner, inner2) = self.add(top2, bottom2), self.add(middle2, carry)
        twos, both = self.add(outer, inner)
        yield [twos, self.gate("^", self.gate("|", top2, bottom2), self.gate("|", middle2, carry)), ones, me]
        fours, eights = self.add(outer2, inner2)
        yield [self.gate("^", fours, both), twos, ones, me, eights]
        (first, first2), (second, second2) = self.add(nw, n, w), self.add(e, s, se)
        ones, carry = self.add(first, second)
        yield [*self.add(first2, second2, carry), ones, me]
        ones, carry = self.add(n, s, middle)
        yield [*self.add(middle2, carry), ones, me]
        yield [me, n, w, e, s, nw, ne, sw, se]

    def determines(self, features: list[int], table: int) -> bool:
        classes = [hood.EVERY_STATE]
        for feature in map(self.table, features):
            classes = [part for whole in classes for part in (whole & feature, whole & ~feature) if part]
        return all(part & table in (0, part) for part in classes)

    def separate(self, on: int, off: int, features: list[int], built: list[int]) -> int:
        """A signal that is 1 on the states `on` and 0 on the states `off`: one of those `built`, or a new one."""
        for signal in built:
            if not self.table(signal) & off and self.table(signal) & on == on:
                return signal
        built.append(self._split(on, off, features, built))
        return built[-1]

    def _split(self, on: int, off: int, features: list[int], built: list[int]) -> int:
        if not on:
            return self.gate("^", CENTRE, CENTRE)
        if not off:
            return self.gate("~", self.gate("^", CENTRE, CENTRE))
        for feature in features:
            table, rest = self.table(feature), [other for other in features if other != feature]
            if not table & on and table & off == off:
                return self.gate("~", feature)
            if table & on == on:
                return self.gate("&", feature, self.separate(on, off & table, rest, built))
            if not table & off:
                return self.gate("|", feature, self.separate(on & ~table, off, rest, built))
            if not table & on:
                return self.gate("&", self.gate("~", feature), self.separate(on, off & ~table, rest, built))
        feature, *rest = features
        table = self.table(feature)
        base = self.separate(on & ~table, off & ~table, rest, built)
        wrong = (on & ~self.table(base) | off & self.table(base)) & table
        if not wrong:
            return base
        right = (on | off) & table & ~wrong
        return self.gate("^", base, self.gate("&", feature, self.separate(wrong, right, rest, built)))

    def circuit(self, outputs: list[int]) -> Circuit:
        line: list[Gate] = []
        taps: list[int] = []
        cell: dict[int, None] = {}

        def in_line(index: int) -> int:
            operator, left, right, _, _ = self.signals[index]
            if operator == "cell":
                return left
            gate = operator, in_line(left), in_line(right)
            if gate not in line:
                line.append(gate)
            return 3 + line.index(gate)

        def collect(index: int) -> None:
            signal = self.signals[index]
            if signal.row is not None:
                if in_line(index) not in taps:
                    taps.append(in_line(index))
            elif signal.operator != "age" and index not in cell:
                collect(signal.left)
                collect(signal.right)
                cell[index] = None

        for output in outputs:
            collect(output)
        places = {index: 3 * len(taps) + len(outputs) - 1 + place for place, index in enumerate(cell)}

        def in_cell(index: int) -> int:
            signal = self.signals[index]
            if signal.row is not None:
                return signal.row * len(taps) + taps.index(in_line(index))
            return 3 * len(taps) + signal.left if signal.operator == "age" else places[index]

        gates = tuple(
            (each.operator, in_cell(each.left), in_cell(each.right)) for each in map(self.signals.__getitem__, cell)
        )
        return Circuit(Program(tuple(line), tuple(taps)), Program(gates, tuple(map(in_cell, outputs))))


@lru_cache(maxsize=9)
def _cell_table(place: int) -> int:
    return hood.table_where(lambda state: state & hood.CELLS[place])


@lru_cache(maxsize=32)
def compile_table(table: int) -> Circuit:
    return shortest_circuit(table, lambda network, lives: [lives])


def shortest_circuit(table: int, planes: Callable[[Network, int], list[int]]) -> Circuit:
    """`planes` makes the signals of every plane from the one that follows the table."""
    network = Network()
    candidates = []
    for summary in network.summaries():
        if network.determines(summary, table):
            alive = network.separate(table, table ^ hood.EVERY_STATE, summary, list(summary))
            candidates.append(network.circuit(planes(network, alive)))
    return min(candidates, key=lambda circuit: len(circuit.line.gates) + len(circuit.cell.gates))
