"""Just enough of WebAssembly's binary format to write loops over memory as Python expressions.

An expression is the code that leaves its value on the stack. Using one twice computes it twice, and
`Function.let` keeps it in a local instead.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar, Self, TypeVar


def _unsigned(number: int) -> bytes:
    low, rest = number & 0x7F, number >> 7
    return bytes([low | 0x80]) + _unsigned(rest) if rest else bytes([low])


def _signed(number: int) -> bytes:
    low, rest = number & 0x7F, number >> 7
    return bytes([low]) if rest == -(low >> 6) else bytes([low | 0x80]) + _signed(rest)


def _listed(items: Sequence[bytes]) -> bytes:
    return _unsigned(len(items)) + b"".join(items)


def _sized(data: bytes) -> bytes:
    return _unsigned(len(data)) + data


def _simd(opcode: int) -> bytes:
    return b"\xfd" + _unsigned(opcode)


def _code(value: Int | int) -> bytes:
    return value.code if isinstance(value, Int) else b"\x41" + _signed((value + 2**31) % 2**32 - 2**31)


class Value:
    TYPE: ClassVar[bytes]
    LOAD: ClassVar[bytes]
    STORE: ClassVar[bytes]

    def __init__(self, code: bytes) -> None:
        self.code = code

    @classmethod
    def at(cls, address: Int, offset: int = 0) -> Self:
        return cls(address.code + cls.LOAD + b"\0" + _unsigned(offset))


def _integer_operator(opcode: int) -> Callable[[Int, Int | int], Int]:
    return lambda left, right: Int(left.code + _code(right) + bytes([opcode]))


class Int(Value):
    """32 bits. Comparisons are signed, and the right shift is not."""

    TYPE, LOAD, STORE = b"\x7f", b"\x28", b"\x36"
    equals, __lt__, __gt__ = map(_integer_operator, (0x46, 0x48, 0x4A))
    __add__, __sub__, __mul__ = map(_integer_operator, (0x6A, 0x6B, 0x6C))
    __and__, __or__, __xor__, __lshift__, __rshift__ = map(_integer_operator, (0x71, 0x72, 0x73, 0x74, 0x76))

    @classmethod
    def of(cls, value: Int | int) -> Self:
        return cls(_code(value))

    def choose(self, if_true: Int | int, if_false: Int | int) -> Int:
        return Int(_code(if_true) + _code(if_false) + self.code + b"\x1b")

    def to_float(self) -> Float:
        return Float(self.code + b"\xb8")


class Byte(Int):
    LOAD, STORE = b"\x2d", b"\x3a"


class Float(Value):
    TYPE, LOAD, STORE = b"\x7c", b"\x2b", b"\x39"

    def __add__(self, other: Float) -> Float:
        return Float(self.code + other.code + b"\xa0")


def _vector_operator(opcode: int) -> Callable[[Vector, Vector], Vector]:
    return lambda left, right: Vector(left.code + right.code + _simd(opcode))


class Vector(Value):
    """128 bits. Shifts work on its two words, and arithmetic on its four 32-bit lanes."""

    TYPE, LOAD, STORE = b"\x7b", _simd(0x00), _simd(0x0B)
    __and__, __or__, __xor__, __add__, __mul__ = map(_vector_operator, (0x4E, 0x50, 0x51, 0xAE, 0xB5))

    @classmethod
    def of(cls, *lanes: int) -> Vector:
        return cls(_simd(0x0C) + b"".join(lane.to_bytes(4, "little") for lane in lanes or (0, 0, 0, 0)))

    @classmethod
    def of_words(cls, low: Int, high: Int) -> Vector:
        """The words at two addresses."""
        return cls(high.code + low.code + _simd(0x5D) + b"\0\0" + _simd(0x57) + b"\0\0\1")

    def __invert__(self) -> Vector:
        return Vector(self.code + _simd(0x4D))

    def __lshift__(self, bits: int) -> Vector:
        return Vector(self.code + _code(bits) + _simd(0xCB))

    def __rshift__(self, bits: int) -> Vector:
        return Vector(self.code + _code(bits) + _simd(0xCD))

    def shuffle(self, other: Vector, *pieces: Iterable[int]) -> Vector:
        """Sixteen bytes, picked from this vector's (0 to 15) and the other's (16 to 31)."""
        return Vector(self.code + other.code + _simd(0x0D) + b"".join(map(bytes, pieces)))

    def any(self) -> Int:
        return Int(self.code + _simd(0x53))

    def lane(self, index: int) -> Int:
        return Int(self.code + _simd(0x1B) + bytes([index]))

    def bits_in_each_byte(self) -> Vector:
        return Vector(self.code + _simd(0x62))

    def bytes_summed_by_lane(self) -> Vector:
        return Vector(self.code + _simd(0x7D) + _simd(0x7F))


Kind = TypeVar("Kind", bound=Value)


class Function:
    """Takes integers and returns one, which is 0 unless it says otherwise."""

    def __init__(self, index: int, arity: int) -> None:
        self.index, self.arity = index, arity
        self.parameters = [Int(b"\x20" + _unsigned(place)) for place in range(arity)]
        self._locals: list[bytes] = []
        self._body: list[bytes] = []

    def __call__(self, *arguments: Int | int) -> Int:
        assert len(arguments) == self.arity
        return Int(b"".join(map(_code, arguments)) + b"\x10" + _unsigned(self.index))

    def let(self, value: Kind) -> Kind:
        local = type(value)(b"\x20" + _unsigned(self.arity + len(self._locals)))
        self._locals.append(b"\1" + value.TYPE)
        self.set(local, value)
        return local

    def set(self, local: Kind, value: Kind) -> None:
        self._body.append(value.code + b"\x21" + local.code[1:])

    def store(self, address: Int, value: Value, offset: int = 0) -> None:
        self._body.append(address.code + value.code + value.STORE + b"\0" + _unsigned(offset))

    def do(self, call: Int) -> None:
        self._body.append(call.code + b"\x1a")

    def give(self, result: Int | int) -> None:
        self._body.append(_code(result) + b"\x0f")

    @contextmanager
    def when(self, condition: Int) -> Iterator[None]:
        self._body.append(condition.code + b"\x04\x40")
        yield
        self._body.append(b"\x0b")

    @contextmanager
    def repeat(self, condition: Int) -> Iterator[None]:
        """A while loop."""
        with self.when(condition):
            self._body.append(b"\x03\x40")
            yield
            self._body.append(condition.code + b"\x0d\0\x0b")

    @contextmanager
    def each(self, start: Int, stop: Int, step: Int | int = 1) -> Iterator[Int]:
        """A loop over numbers or addresses, which compare as unsigned."""
        counter, stop = self.let(start), self.let(stop)
        with self.repeat(_integer_operator(0x49)(counter, stop)):
            yield counter
            self.set(counter, counter + step)

    def encode(self) -> bytes:
        return _sized(_listed(self._locals) + b"".join(self._body) + _code(0) + b"\x0b")


class Module:
    """Imports its memory as `env.memory`, and exports every function by name."""

    def __init__(self) -> None:
        self._functions: dict[str, Function] = {}

    def function(self, name: str, arity: int) -> Function:
        self._functions[name] = Function(len(self._functions), arity)
        return self._functions[name]

    def encode(self) -> bytes:
        functions = self._functions.values()
        sections = {
            1: [b"\x60" + _listed([Int.TYPE] * each.arity) + _listed([Int.TYPE]) for each in functions],
            2: [_sized(b"env") + _sized(b"memory") + b"\x02\0\0"],
            3: [_unsigned(each.index) for each in functions],
            7: [_sized(name.encode()) + b"\0" + _unsigned(each.index) for name, each in self._functions.items()],
            10: [each.encode() for each in functions],
        }
        return b"\0asm\1\0\0\0" + b"".join(bytes([kind]) + _sized(_listed(items)) for kind, items in sections.items())
