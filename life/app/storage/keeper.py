"""One tab's boards in the store.

Each line of work has a slot. The tab writes over a slot only while it is as the tab last knew it, and otherwise takes a
new one. A drawing that cannot be stored waits here, and is tried again.
"""

from . import version_1
from .port import TOO_LARGE, Store, set_aside
from .slots import DELETED, DRAWN, OTHER, TOUCHED, Slot, Slots

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Fields = dict[str, Any]  # of a command or an event

_SETTINGS = "life:v2:settings"
_GENERATION = "life:v2:generation"  # a stamp, and how far that board had run after it was saved
_WAITING = "waiting:"


class _Held:
    """A slot as this tab last knew it. No line has it until the first save."""

    def __init__(self, slot: Slot, line: int = 0, written_here: bool = False) -> None:
        self.slot, self.line, self.written_here = slot, line, written_here


class _Waiting:
    """A displaced board was stored once, and another tab has gone on with it there."""

    def __init__(self, save: "Fields", at: int, displaced: bool = False) -> None:
        self.save, self.at, self.displaced = save, at, displaced
        self.key = f"{_WAITING}{save['line']}"


class Keeper:
    def __init__(self, store: Store, slots: Slots) -> None:
        self._store, self._slots = store, slots
        self.key = ""  # of the board on screen
        self.follows_link = self.visiting = False
        self._line, self._parted = 0, False
        self._held: "dict[str, _Held]" = {}
        self._waiting: "list[_Waiting]" = []
        self._last_stored: "tuple[Slot, Fields] | None" = None  # of the board on screen

    def wake(self, link: str, remembered: str) -> "Fields":
        """What to wake the app with. A tab that is reloaded remembers its key, which goes before its link."""
        visited = version_1.move_visit(self._store, self._slots, link)
        moved, generation = version_1.move_board(self._store, self._slots)
        if moved and generation:
            self._store.write(_GENERATION, f"{moved.stamp} {generation}")
        returned_to = self._slots.get(remembered or visited)
        if unmoved := "" if returned_to else self._store.read(version_1.BOARD):
            fields = {"saved": unmoved, "key": version_1.BOARD, "generation": generation}
        else:
            fields = self._take_up(returned_to or self._slots.current())
        self.follows_link = bool(link and not returned_to)
        self.visiting = returned_to.visit if returned_to else bool(link and fields)
        self.key = "" if self.follows_link else fields.get("key", "")
        fields["settings"] = self._store.read(_SETTINGS)
        return fields

    def _take_up(self, slot: "Slot | None") -> "Fields":
        if slot is None:
            return {}
        self._held[slot.key] = _Held(slot)
        stamp, _, generation = self._store.read(_GENERATION).rpartition(" ")
        return {"saved": self._slots.saved(slot.key), "key": slot.key, "generation": generation * (stamp == slot.stamp)}

    def link_failed(self) -> None:
        """What is on screen is the user's own board after all."""
        self.visiting = False
        self.key = next(iter(self._held), "")

    def set_aside(self, key: str) -> "tuple[str, bool]":
        """An unreadable board's text, and whether it could be moved. It is never written over."""
        text = self._slots.saved(key) if self._held.pop(key, None) else self._store.read(key)
        self.key = ""
        return text, set_aside(self._store, key, text)

    def save_settings(self, text: str) -> None:
        self._store.write(_SETTINGS, text)

    def save(self, save: "Fields") -> str:
        """Returns why it was not stored, if it was not."""
        self.keep_displaced()
        line = self._line = save["line"]
        if save["cause"] == "view" and not any(each.save["line"] == line for each in self._waiting):
            if held := self._held_for(save):
                return self._slots.put(held.slot, save["card"], save["saved"]) if save["saved"] else ""
            if self.key or (self._slots.current() and not self.visiting):
                return ""  # only looking must not put an old board before another tab's
        earlier = [each for each in self._waiting if each.save["line"] != line and each.save["drawn"]]
        self._waiting, self._last_stored = earlier + [_Waiting(save, self._slots.next_time())], None
        return self.retry()

    def keep_displaced(self) -> None:
        """When another tab writes over the drawing on screen, it is stored again, behind that tab's."""
        if not self._last_stored:
            return
        slot, save = self._last_stored
        stored = self._slots.get(slot.key)
        if save["drawn"] and stored and stored.stamp != slot.stamp:
            self._waiting, self._last_stored = self._waiting + [_Waiting(save, slot.at, displaced=True)], None
            self.retry()

    def retry(self) -> str:
        """Returns why the board on screen is not stored, if it is not."""
        outcomes = [(each, self._put(each)) for each in self._waiting]
        self._waiting = [each for each, problem in outcomes if problem]
        return "".join(problem for each, problem in outcomes if each.save["line"] == self._line)

    @property
    def at_risk(self) -> bool:
        """Closing the tab would lose a drawing."""
        return any(each.save["drawn"] for each in self._waiting)

    def parted_from_another_tab(self) -> bool:
        """True once, when the board has gone on in a new slot because another tab took its old one."""
        parted = self._parted and self.key in self._held
        self._parted = self._parted and not parted
        return parted

    def last_drew_on_a_visit(self) -> bool:
        return any(slot.visit and slot.kind != OTHER for slot in self._slots.newest_first()[:1])

    def _put(self, waiting: _Waiting) -> str:
        save = waiting.save
        if not save["saved"]:
            return TOO_LARGE
        held = self._held_for(save) or self._reusable()
        visit = self.visiting and (held is None or held.slot.visit)
        kind = (TOUCHED if save["barely"] else DRAWN) if save["drawn"] else OTHER
        slot = self._slots.stamped(held.slot.key if held else "", waiting.at, kind, visit)
        problem = self._slots.put(slot, save["card"], save["saved"])
        if not problem:
            self._held[slot.key] = _Held(slot, save["line"], written_here=True)
            if save["line"] == self._line:
                self._last_stored = slot, save
                if not waiting.displaced:  # or a reload would show this tab's older board, and not the latest
                    self.key = slot.key
        return problem

    def _unchanged(self) -> "list[_Held]":
        """Those that another tab has written or removed are forgotten."""
        for key, held in list(self._held.items()):
            stored = self._slots.get(key)
            if stored is None or stored.stamp != held.slot.stamp:
                del self._held[key]
                self._parted = self._parted or (key == self.key and stored is not None)
        return list(self._held.values())

    def _held_for(self, save: "Fields") -> "_Held | None":
        for held in self._unchanged():
            if held.line == save["line"] or (not held.line and held.slot.key == save["origin"]):
                held.line = save["line"]
                return held
        return None

    def _reusable(self) -> "_Held | None":
        """A board that this tab has moved on from, and that nobody drew on."""
        for held in self._unchanged():
            undrawn = held.written_here and held.slot.kind == OTHER
            if undrawn and held.line != self._line and held.slot.visit == self.visiting:
                return held
        return None

    def note_generation(self, generation: str) -> None:
        """As the tab closes there is no time for a save, but the board can be run that far again."""
        if not self._waiting and any(held.slot.key == self.key for held in self._unchanged()):
            self._store.write(_GENERATION, f"{self._held[self.key].slot.stamp} {generation}")

    def recent(self) -> "list[Fields]":
        """Cards for every board but the one on screen and empty ones, newest first."""
        cards = []
        for waiting in self._waiting:
            if waiting.save["line"] != self._line and waiting.save["saved"]:
                cards.append(_listed(waiting.save["card"], waiting.key, waiting.at, "unstored"))
        for slot in self._slots.newest_first():
            card = self._slots.card(slot.key)
            if not self._on_screen(slot) and (card["path"] or slot.kind != OTHER):
                cards.append(_listed(card, slot.key, slot.at, "visit" if slot.visit else slot.kind))
        cards.sort(key=lambda card: -card["at"])
        return cards

    def _on_screen(self, slot: Slot) -> bool:
        held = self._held.get(slot.key)
        if held is None or held.slot.stamp != slot.stamp:
            return False
        return held.line == self._line if self._line else slot.key == self.key

    def saved(self, key: str) -> str:
        """Of a board in Recent. Empty if it has gone."""
        return "".join(each.save["saved"] for each in self._waiting if each.key == key) or self._slots.saved(key)

    def opening(self, key: str) -> str:
        """The origin for a board from Recent. Work on it goes on in its own slot, unless it was a deleted one."""
        slot = self._slots.get(key)
        if slot is None or slot.kind == DELETED:
            return ""
        self._held[key] = _Held(slot)
        return key

    def remove(self, key: str) -> "Callable[[], str]":
        """Take a board out of Recent. Returns a function that puts it back, and says why if it could not."""
        text, removed = self._store.read(key), [each for each in self._waiting if each.key == key]
        self._store.write(key, "")
        self._waiting = [each for each in self._waiting if each.key != key]

        def put_back() -> str:
            self._waiting = removed + self._waiting
            return self._slots.write_making_room(key, text) if text else ""

        return put_back


def _listed(card: "Fields", key: str, at: int, kind: str) -> "Fields":
    listed = dict(card)
    listed.update({"key": key, "at": at, "kind": kind})
    return listed
