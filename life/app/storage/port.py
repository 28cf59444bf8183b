"""All that the storage policy asks of a browser."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FULL, BLOCKED, TOO_LARGE = "full", "blocked", "too large"  # why something was not stored


class Store:
    """Text by key, shared by all tabs. A missing key reads as empty, and writing nothing removes it."""

    tab = ""  # no two tabs have the same

    def read(self, key: str) -> str:
        raise NotImplementedError

    def head(self, key: str, lines: int) -> str:
        """The first lines, without the cost of the rest."""
        raise NotImplementedError

    def write(self, key: str, text: str) -> str:
        """Returns FULL or BLOCKED if it failed, and then nothing has changed."""
        raise NotImplementedError

    def keys(self, prefix: str) -> "list[str]":
        raise NotImplementedError

    def now(self) -> int:
        """In milliseconds since 1970."""
        raise NotImplementedError

    def dumps(self, value: "dict[str, Any]") -> str:
        """JSON, on one line."""
        raise NotImplementedError

    def loads(self, text: str) -> "Any":
        """Raises ValueError."""
        raise NotImplementedError


def move(store: Store, old_key: str, new_key: str, text: str) -> bool:
    """Put text under a new key, in place of an old one. Where there is no room for both, the old one goes first."""
    if not store.write(new_key, text):
        store.write(old_key, "")
        return True
    old_text = store.read(old_key)
    if store.write(old_key, "") or store.write(new_key, text):
        store.write(old_key, old_text)
        return False
    return True


def set_aside(store: Store, key: str, text: str) -> bool:
    """Unreadable data is moved to a key of its own. Returns whether its key is now free."""
    return move(store, key, f"life:set-aside:{store.now()}:{key}", text)
