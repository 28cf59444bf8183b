"""Looking into a large integer. MicroPython has no `bit_count`, and its `bin` takes seconds."""

from collections.abc import Iterator
from functools import lru_cache

_SAFE_FOLDS = 4  # of one half of the bytes onto the other, before one could pass 255


@lru_cache(maxsize=16)
def _counting_masks(size: int) -> tuple[int, ...]:
    return tuple(int.from_bytes(byte * size, "little") for byte in (b"\x55", b"\x33", b"\x0f"))


def count_ones(number: int, size: int) -> int:
    """Its bits are added in pairs until each of its `size` bytes holds its own count."""
    ones, twos, fours = _counting_masks(size)
    number -= number >> 1 & ones
    number = (number & twos) + (number >> 2 & twos)
    number = number + (number >> 4) & fours
    for _ in range(_SAFE_FOLDS):
        size = (size + 1) // 2
        upper = number >> 8 * size
        number = (number ^ upper << 8 * size) + upper
    return sum(number.to_bytes(size, "little"))


@lru_cache(maxsize=256)
def _ones_in_byte(byte: int) -> list[int]:
    return [bit for bit in range(8) if byte >> bit & 1]


def ones_in(data: bytes) -> Iterator[int]:
    for place, byte in enumerate(data):
        if byte:
            for bit in _ones_in_byte(byte):
                yield 8 * place + bit


def first_and_last(number: int, size: int) -> tuple[int, int]:
    """The places of the lowest and the highest 1."""
    data = number.to_bytes(size, "little")
    low, high = size - len(data.lstrip(b"\0")), len(data.rstrip(b"\0")) - 1
    return 8 * low + _ones_in_byte(data[low])[0], 8 * high + _ones_in_byte(data[high])[-1]


def rows_together(number: int, stride: int, rows: int) -> int:
    """The OR of all its rows."""
    while rows > 1:
        rows = (rows + 1) // 2
        upper = number >> rows * stride
        number = number ^ upper << rows * stride | upper
    return number
