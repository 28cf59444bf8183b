"""What has been typed in the console, oldest first. All tabs share it."""

from .port import Store

KEY = "life:v2:code"
_MOST_CHARACTERS = 100_000  # in all; the newest entry is kept whatever its length


class TypedCode:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.entries = self._stored()

    def _stored(self) -> "list[str]":
        try:
            return [str(entry) for entry in self._store.loads(self._store.read(KEY))["entries"]]
        except (ValueError, TypeError, KeyError):
            return []

    def add(self, code: str) -> None:
        """If it cannot be stored, this tab still has it."""
        if not code.strip() or self.entries[-1:] == [code]:
            return
        self.entries.append(code)
        stored = [entry for entry in self._stored() if entry != code] + [code]
        excess = sum(map(len, stored)) - _MOST_CHARACTERS
        while excess > 0 and len(stored) > 1:
            excess -= len(stored.pop(0))
        self._store.write(KEY, self._store.dumps({"version": 2, "entries": stored}))
