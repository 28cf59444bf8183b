"""Events on their way to the page."""

from life.app.protocol.events import Message, Withdraw
from life.app.protocol.message import Event


class Outbox:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self._about_the_board = ""

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def say(self, text: str) -> None:
        """Something that is true of the board as it is now."""
        self._about_the_board = text
        self.emit(Message(text=text))

    def withdraw(self) -> None:
        if self._about_the_board:
            self.emit(Withdraw(text=self._about_the_board))
            self._about_the_board = ""

    def take(self) -> list[Event]:
        events, self.events = self.events, []
        return events
