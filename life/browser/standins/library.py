"""Each does only as much as the shared modules ask of it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

Function = Callable[..., Any]


def subclassed(cls: Any) -> Any:
    if hasattr(cls, "__init_subclass__"):
        cls.__init_subclass__(cls)
    return cls


class NamedTuple:
    _fields: tuple[str, ...]

    def __init_subclass__(cls) -> None:
        cls._fields = tuple(cls.__annotations__)

    def __init__(self, *values: Any, **named: Any) -> None:
        fields = self._fields
        if len(values) < len(fields):
            values += tuple(named[name] if name in named else getattr(self, name) for name in fields[len(values) :])
        for place, name in enumerate(fields):
            setattr(self, name, values[place])
        self._values = values

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __getitem__(self, place: Any) -> Any:
        return self._values[place]

    def __eq__(self, other: object) -> bool:
        return self._values == getattr(other, "_values", other)

    def __hash__(self) -> int:
        return hash(self._values)

    def _replace(self, **changes: Any) -> Any:
        return replace(self, **changes)


class field:
    def __init__(self, default_factory: Function | None = None, **_: bool) -> None:
        self.make = default_factory


def dataclass(cls: Any = None, **_: bool) -> Any:
    if cls is None:
        return dataclass
    fields = cls._fields = cls.__annotations__

    def initialise(self: Any, *values: Any, **named: Any) -> None:
        for place, name in enumerate(fields):
            value = values[place] if place < len(values) else named[name] if name in named else getattr(cls, name)
            setattr(self, name, value.make() if isinstance(value, field) and value.make else value)

    def values_of(self: Any) -> tuple[Any, ...]:
        return tuple(getattr(self, name) for name in fields)

    cls.__init__ = initialise
    cls.__eq__ = lambda self, other: type(other) is type(self) and values_of(self) == values_of(other)
    cls.__hash__ = lambda self: hash(values_of(self))
    return cls


def replace(record: Any, **changes: Any) -> Any:
    return type(record)(*[changes.get(name, getattr(record, name)) for name in record._fields])


def dataclass_transform(**_: bool) -> Function:
    return lambda cls: cls


class Enum:
    pass


def auto() -> object:
    return object()


def lru_cache(maxsize: int) -> Function:
    def decorate(function: Function) -> Function:
        known: dict[tuple[Any, ...], Any] = {}

        def cached(*arguments: Any) -> Any:
            if arguments not in known:
                if len(known) >= maxsize:
                    known.clear()
                known[arguments] = function(*arguments)
            return known[arguments]

        return cached

    return decorate


def cached_property(method: Function) -> property:
    name = "_cached_" + method.__name__

    def value(self: object) -> Any:
        if not hasattr(self, name):
            setattr(self, name, method(self))
        return getattr(self, name)

    return property(value)


class suppress:
    def __init__(self, *kinds: type[Exception]) -> None:
        self._kinds = kinds

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> bool:
        return isinstance(error, self._kinds)


def pairwise(items: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
    return ((items[place - 1], items[place]) for place in range(1, len(items)))


def dist(one: Sequence[float], other: Sequence[float]) -> float:
    return ((one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2) ** 0.5


def bit_count(number: int) -> int:
    return bin(number).count("1")


def bit_length(number: int) -> int:
    return len(bin(abs(number))) - 2 if number else 0


def expandtabs(text: str) -> str:
    expanded, *rest = text.split("\t")
    for part in rest:
        expanded += " " * (8 - len(expanded) % 8) + part
    return expanded


def removeprefix(text: str, prefix: str) -> str:
    return text[len(prefix) :] if text.startswith(prefix) else text


def rjust(text: str, width: int) -> str:
    return " " * (width - len(text)) + text
