"""Looking into a large integer. MicroPython has no `bit_count`, and its `bin` takes seconds."""

from collections.abc import Iterator
from functools import lru_cache

_SET_IN_BYTE = [tuple(bit for bit in range(8) if byte >> bit & 1) for byte in range(256)]


@lru_cache(maxsize=8)
def _counting_masks(size: int) -> tuple[int, ...]:
    return tuple(int.from_bytes(byte * size, "little") for byte in (b"\x55", b"\x33", b"\x0f"))


def count_ones(number: int, size: int) -> int:
    """Its bits are added in pairs until each of its `size` bytes holds its own count."""
    ones, twos, fours = _counting_masks(size)
    number -= number >> 1 & ones
    number = (number & twos) + (number >> 2 & twos)
    return sum((number + (number >> 4) & fours).to_bytes(size, "little"))


def ones_in(number: int, size: int) -> Iterator[int]:
    for place, byte in enumerate(number.to_bytes(size, "little")):
        if byte:
            for bit in _SET_IN_BYTE[byte]:
                yield 8 * place + bit


def first_and_last(number: int, size: int) -> tuple[int, int]:
    """The places of the lowest and the highest 1."""
    data = number.to_bytes(size, "little")
    low, high = size - len(data.lstrip(b"\0")), len(data.rstrip(b"\0")) - 1
    return 8 * low + _SET_IN_BYTE[data[low]][0], 8 * high + _SET_IN_BYTE[data[high]][-1]


def rows_together(number: int, stride: int, rows: int) -> int:
    """The OR of all its rows."""
    while rows > 1:
        rows = (rows + 1) // 2
        upper = number >> rows * stride
        number = number ^ upper << rows * stride | upper
    return number
