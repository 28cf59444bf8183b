"""Each stored board has a key of its own, so storing one never displaces another.

The text is three lines: a stamp, the card that lists it, and the saved board. A stamp is never used twice, so a tab
can tell whether a slot is still as it last knew it.
"""

from .port import FULL, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

PREFIX = "life:v2:board:"
DRAWN, TOUCHED, DELETED, OTHER = "drawn", "touched", "deleted", "other"
MOST = {DRAWN: 12, TOUCHED: 12, DELETED: 12, OTHER: 4}  # besides the current board. No kind pushes out another
_CARD_FIELDS = ("name", "facts", "view", "path")


class Slot:
    """A visit is a board that came from a link, which must not take the place of the user's own."""

    def __init__(self, key: str, at: int, kind: str, visit: bool, tab: str) -> None:
        self.key, self.at, self.kind, self.visit = key, at, kind, visit
        self.stamp = f"{at} {kind} {'visit' if visit else 'own'} {tab}"


class Slots:
    def __init__(self, store: Store) -> None:
        self._store, self._latest = store, 0

    def get(self, key: str) -> "Slot | None":
        """One whose stamp is damaged counts as the oldest drawing."""
        stamp = self._store.head(key, 1) if key.startswith(PREFIX) else ""
        if not stamp:
            return None
        words = stamp.split(" ")
        if len(words) == 4 and words[0].isdigit() and words[1] in MOST:
            return Slot(key, int(words[0]), words[1], words[2] == "visit", words[3])
        return Slot(key, 0, DRAWN, False, "unknown")

    def newest_first(self) -> "list[Slot]":
        slots = [slot for slot in map(self.get, self._store.keys(PREFIX)) if slot]
        slots.sort(key=lambda slot: (slot.at, slot.key), reverse=True)
        return slots

    def current(self) -> "Slot | None":
        return _current_of(self.newest_first())

    def card(self, key: str) -> "dict[str, str]":
        try:
            card = self._store.loads(self._store.head(key, 2).split("\n")[1])
            return {field: str(card[field]) for field in _CARD_FIELDS}
        except (ValueError, TypeError, KeyError, IndexError):
            return blank_card("A damaged board")

    def saved(self, key: str) -> str:
        return self._store.read(key).split("\n", 2)[-1]

    def next_time(self) -> int:
        """Later than any that is stored, even if the computer's clock has been put back."""
        stored = [slot.at for slot in self.newest_first()[:1]]
        self._latest = max([self._store.now(), self._latest + 1] + [at + 1 for at in stored])
        return self._latest

    def stamped(self, key: str, at: int, kind: str, visit: bool) -> Slot:
        """With no key, under a new one."""
        return Slot(key or f"{PREFIX}{self.next_time()}-{self._store.tab}", at, kind, visit, self._store.tab)

    def text_of(self, slot: Slot, card: "Mapping[str, str]", saved: str) -> str:
        return "\n".join((slot.stamp, self._store.dumps({field: card[field] for field in _CARD_FIELDS}), saved))

    def put(self, slot: Slot, card: "Mapping[str, str]", saved: str) -> str:
        before = self.get(slot.key)
        problem = self.write_making_room(slot.key, self.text_of(slot, card, saved))
        if not problem and (before is None or before.kind != slot.kind):
            self._keep_short(slot.key)
        return problem

    def write_making_room(self, key: str, text: str) -> str:
        """No drawing ever makes way, and nothing does unless that is enough."""
        problem = self._store.write(key, text)
        if problem != FULL:
            return problem
        evicted, spare = [], self._spare(key)[::-1]
        for slot in [each for kind in (OTHER, DELETED) for each in spare if each.kind == kind]:
            evicted.append((slot.key, self._store.read(slot.key)))
            self._store.write(slot.key, "")
            if not self._store.write(key, text):
                return ""
        for old_key, old_text in evicted:
            self._store.write(old_key, old_text)
        return problem

    def _keep_short(self, written: str) -> None:
        room = dict(MOST)
        for slot in self._spare(""):
            room[slot.kind] -= 1
            if room[slot.kind] < 0 and slot.key != written:
                self._store.write(slot.key, "")

    def _spare(self, but: str) -> "list[Slot]":
        slots = self.newest_first()
        current = _current_of(slots)
        return [slot for slot in slots if slot is not current and slot.key != but]


def _current_of(newest_first: "list[Slot]") -> "Slot | None":
    """The one that the plain address opens."""
    for slot in newest_first:
        if not slot.visit and slot.kind != DELETED:
            return slot
    return None


def blank_card(name: str) -> "dict[str, str]":
    return {"name": name, "facts": "", "view": "0 0 1 1", "path": ""}
