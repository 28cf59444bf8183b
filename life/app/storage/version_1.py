"""Version 1 had one key for the board, and one for a board from a link. Their text moves to slots as it is."""

from .port import Store, move
from .slots import DRAWN, Slot, Slots, blank_card

BOARD = "life:v1:board"
_VISIT, _VISIT_NOTE, _GENERATION = "life:v1:visit", "life:v1:visit-note", "life:v1:generation"


def move_visit(store: Store, slots: Slots, link: str) -> str:
    """Returns its new key if it came from this link."""
    saved = store.read(_VISIT)
    if not saved:
        return ""
    try:
        note = dict(store.loads(store.read(_VISIT_NOTE)))
    except (ValueError, TypeError):
        note = {}
    slot, same_link = slots.stamped("", slots.next_time(), DRAWN, True), note.get("link") == link
    if not (same_link or note.get("edited", True)):
        store.write(_VISIT, "")
    elif not move(store, _VISIT, slot.key, slots.text_of(slot, blank_card("A board from a link"), saved)):
        return ""
    store.write(_VISIT_NOTE, "")
    return slot.key if same_link else ""


def move_board(store: Store, slots: Slots) -> "tuple[Slot | None, str]":
    """Returns its slot if there was room to move it, and how far it had run after its last save if that was noted."""
    saved = store.read(BOARD)
    if not saved:
        return None, ""
    noted, _, generation = store.read(_GENERATION).rpartition(" ")
    slot = slots.stamped("", slots.next_time(), DRAWN, False)
    moved = move(store, BOARD, slot.key, slots.text_of(slot, blank_card("Your earlier board"), saved))
    if moved:
        store.write(_GENERATION, "")
    return slot if moved else None, generation if noted == _fingerprint(saved) else ""


def _fingerprint(saved: str) -> str:
    """A board's record ends in a checksum."""
    end = saved.find('", "start"')
    return f"{len(saved)} {saved[end - 12 : end]}"
