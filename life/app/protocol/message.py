"""Commands and events are declared as classes with typed fields, and travel as JSON under their names in snake case."""

import re
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(kw_only_default=True)
class Typed:
    """Like a dataclass. A hundred real ones would be felt in the browser's start-up, since each compiles code."""

    wire_name: ClassVar[str]
    fields: ClassVar[frozenset[str]]
    required: ClassVar[frozenset[str]]

    def __init_subclass__(cls) -> None:
        cls.wire_name = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()
        cls.fields = frozenset(cls.__annotations__)
        cls.required = frozenset(field for field in cls.fields if not hasattr(cls, field))

    def __init__(self, **values: Any) -> None:
        if not self.required <= frozenset(values) <= self.fields:
            raise TypeError(f"{self.wire_name} takes {sorted(self.fields)}, not {sorted(values)}")
        for name, value in values.items():
            setattr(self, name, value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.values == other.values

    def __repr__(self) -> str:
        return f"{self.wire_name}({self.values})"

    @property
    def values(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in self.fields}


class Command(Typed):
    """Commands are served in order."""

    def joined(self, later: "Command") -> "Command | None":
        """One command that does the work of this one and the next, if there is one."""
        return None


class Urgent(Command):
    """It only looks or stops, so it does not wait behind a long command."""


class Event(Typed):
    pass


def declared(namespace: dict[str, Any], base: type[Typed]) -> dict[str, Any]:
    """The messages that a module declares, by their names on the wire."""
    classes = (each for each in namespace.values() if isinstance(each, type) and issubclass(each, base))
    return {each.wire_name: each for each in classes if each.__module__ == namespace["__name__"]}
