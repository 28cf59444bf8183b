"""From a rule's table to a short circuit.

Adders summarise the neighbours in several ways, each as a list of signals called features. Each summary that
determines the rule is turned into gates by splitting the rule's table on its features, and the shortest wins.
"""

from collections.abc import Callable
from functools import lru_cache

from life.rules.circuit import Circuit
from life.rules.neighbourhood import EVERY_STATE
from life.rules.network import CELLS, Network

NW, N, NE, W, SELF, E, SW, S, SE = CELLS


@lru_cache(maxsize=32)
def compile_table(table: int) -> Circuit:
    return shortest_circuit(table, lambda network, lives: [lives])


def shortest_circuit(table: int, planes: Callable[[Network, int], list[int]]) -> Circuit:
    """`planes` makes the signals of every plane from the one that follows the table."""
    network, candidates = Network(), []
    for summarise in (_count_up_to_three, _full_count, _hexagonal_count, _von_neumann_count, _every_cell):
        features = summarise(network)
        if _determines(network, features, table):
            lives = _Separator(network, features).separate(table, table ^ EVERY_STATE, features)
            candidates.append(network.circuit(planes(network, lives)))
    return min(candidates, key=lambda circuit: circuit.gate_count)


def _sum_by_rows(network: Network) -> tuple[int, int, int, int, int]:
    """The ones bit of the eight neighbours' count, and then four bits that are each worth two."""
    top, top_twos = network.add(NW, NE, N)
    middle, middle_twos = network.add(W, E)
    bottom, bottom_twos = network.add(SW, SE, S)
    ones, carry = network.add(top, bottom, middle)
    return ones, top_twos, bottom_twos, middle_twos, carry


def _count_up_to_three(network: Network) -> list[int]:
    """Tells 2 and 3 from every other count in the fewest gates, which is all that Life needs."""
    ones, a, b, c, d = _sum_by_rows(network)
    odd_number_of_twos = network.gate("^", network.gate("^", a, b), network.gate("^", c, d))
    twos_in_one_pair_only = network.gate("^", network.gate("|", a, b), network.gate("|", c, d))
    return [odd_number_of_twos, twos_in_one_pair_only, ones, SELF]


def _full_count(network: Network) -> list[int]:
    ones, a, b, c, d = _sum_by_rows(network)
    (outer_twos, outer_fours), (inner_twos, inner_fours) = network.add(a, b), network.add(c, d)
    twos, carry = network.add(outer_twos, inner_twos)
    fours, eights = network.add(outer_fours, inner_fours)
    return [network.gate("^", fours, carry), twos, ones, SELF, eights]


def _hexagonal_count(network: Network) -> list[int]:
    (upper, upper_twos), (lower, lower_twos) = network.add(NW, N, W), network.add(E, S, SE)
    ones, carry = network.add(upper, lower)
    twos, fours = network.add(upper_twos, lower_twos, carry)
    return [twos, fours, ones, SELF]


def _von_neumann_count(network: Network) -> list[int]:
    beside, beside_twos = network.add(W, E)
    ones, carry = network.add(N, S, beside)
    twos, fours = network.add(beside_twos, carry)
    return [twos, fours, ones, SELF]


def _every_cell(network: Network) -> list[int]:
    """Determines any rule."""
    return [SELF, N, W, E, S, NW, NE, SW, SE]


def _determines(network: Network, features: list[int], table: int) -> bool:
    """Do neighbourhoods that agree in every feature always have the same fate?"""
    classes = [EVERY_STATE]
    for feature in map(network.table, features):
        classes = [part for whole in classes for part in (whole & feature, whole & ~feature) if part]
    return all(part & table in (0, part) for part in classes)


class _Separator:
    """Builds a signal that is 1 in the neighbourhoods `on`, 0 in those `off`, and whatever is cheapest elsewhere."""

    def __init__(self, network: Network, features: list[int]) -> None:
        self._network, self._built = network, list(features)

    def separate(self, on: int, off: int, features: list[int]) -> int:
        for signal in self._built:
            if self._network.table(signal) & (on | off) == on:
                return signal
        self._built.append(self._build(on, off, features))
        return self._built[-1]

    def _build(self, on: int, off: int, features: list[int]) -> int:
        if not on or not off:
            return self._network.constant(bool(on))
        for feature in features:
            others = [other for other in features if other != feature]
            if (signal := self._peel(on, off, feature, others)) is not None:
                return signal
        return self._split(on, off, features[0], features[1:])

    def _peel(self, on: int, off: int, feature: int, others: list[int]) -> int | None:
        """Where one value of a feature settles the answer, a gate or two takes it out of the problem."""
        gate, table = self._network.gate, self._network.table(feature)
        never_on, always_on = not table & on, table & on == on
        never_off, always_off = not table & off, table & off == off
        if never_on and always_off:
            return gate("~", feature)
        if always_on:
            return gate("&", feature, self.separate(on, off & table, others))
        if never_off:
            return gate("|", feature, self.separate(on & ~table, off, others))
        if never_on:
            return gate("&", gate("~", feature), self.separate(on, off & ~table, others))
        return None

    def _split(self, on: int, off: int, feature: int, others: list[int]) -> int:
        """Solve the half where the feature is 0, and then flip that answer wherever it is wrong for the other half."""
        gate, table = self._network.gate, self._network.table(feature)
        base = self.separate(on & ~table, off & ~table, others)
        says_on = self._network.table(base)
        wrong = (on & ~says_on | off & says_on) & table
        if not wrong:
            return base
        right = (on | off) & table & ~wrong
        return gate("^", base, gate("&", feature, self.separate(wrong, right, others)))
