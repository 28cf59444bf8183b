"""My patterns: boards saved by name. The list is read afresh for every change, since other tabs share it."""

from .port import BLOCKED, Store, set_aside
from .slots import DELETED, Slots

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Card = dict[str, str]

KEY = "life:v1:patterns"
_VERSION = 1
_FIELDS = ("name", "board", "facts", "view", "path")


def identity_of(card: "Card") -> str:
    """A record ends in a checksum."""
    return card["board"][-16:] + card["name"]


class Collection:
    """A change returns why it was not stored, if it was not.

    `on_unreadable` is given a sentence, the stored text, and whether that could be set aside.
    """

    def __init__(self, store: Store, slots: Slots, on_unreadable: "Callable[[str, str, bool], None]") -> None:
        self._store, self._slots, self._on_unreadable = store, slots, on_unreadable
        self._blocked = False  # by unreadable data that could not be moved aside

    def cards(self) -> "list[Card]":
        text, why, self._blocked = self._store.read(KEY), "Your saved patterns are damaged.", False
        if not text:
            return []
        try:
            saved = self._store.loads(text)
            if saved["version"] != _VERSION:
                why = "Your saved patterns come from a newer version of Life."
            elif all(isinstance(card[field], str) for card in saved["patterns"] for field in _FIELDS):
                return list(saved["patterns"])
        except (ValueError, TypeError, KeyError):
            pass
        self._blocked = not set_aside(self._store, KEY, text)
        self._on_unreadable(why, text, not self._blocked)
        return []

    def as_text(self, cards: "list[Card]") -> str:
        return self._store.dumps({"version": _VERSION, "patterns": cards})

    def _write(self, cards: "list[Card]") -> str:
        return BLOCKED if self._blocked else self._slots.write_making_room(KEY, self.as_text(cards))

    def add(self, new: "list[Card]", place: int = 0) -> "tuple[int, str]":
        """Also returns how many were not there already."""
        cards = self.cards()
        present, added = {identity_of(card) for card in cards}, []
        for card in new:
            if identity_of(card) not in present:
                present.add(identity_of(card))
                added.append(card)
        return len(added), self._write(cards[:place] + added + cards[place:]) if added else ""

    def find(self, identity: str) -> "Card | None":
        return _find(self.cards(), identity)

    def rename(self, identity: str, name: str) -> "tuple[Card | None, str]":
        """Also returns the card as it is now stored."""
        cards = self.cards()
        if (card := _find(cards, identity)) is None:
            return None, ""
        old_name, card["name"] = card["name"], name.strip() or card["name"]
        if problem := self._write(cards):
            card["name"] = old_name
        return card, problem

    def delete(self, card: "Card") -> "tuple[Callable[[], str], str]":
        """It goes to Recent, if there is room. Also returns a function that puts it back."""
        cards = self.cards()
        place = cards.index(card)
        problem = self._write(cards[:place] + cards[place + 1 :])
        slot = self._slots.stamped("", self._slots.next_time(), DELETED, False)
        if not problem:
            self._slots.put(slot, card, self._store.dumps({"version": 2, "board": card["board"]}))

        def put_back() -> str:
            return self.add([card], place)[1] or self._store.write(slot.key, "")

        return put_back, problem


def _find(cards: "list[Card]", identity: str) -> "Card | None":
    for card in cards:
        if identity_of(card) == identity:
            return card
    return None
