"""Lends the board to one run of console code. Whatever the user does to the board meanwhile takes it back."""

from itertools import count

from life.app.core.outbox import Outbox
from life.app.core.part import Part, Routes, route
from life.app.history.state import Change
from life.app.playing.player import Player
from life.app.protocol import commands
from life.app.protocol.events import Lent, Message
from life.formats import record
from life.formats.document import Document
from life.work import Work


class _Loan:
    """It is also the action under which the run's changes are undone together."""

    def __init__(self, number: int) -> None:
        self.number, self.revoked, self.told = number, False, False


class Lending(Part):
    def __init__(self, player: Player, outbox: Outbox) -> None:
        self._player, self._board, self._outbox = player, player.board, outbox
        self._numbers = count(1)
        self._loan = _Loan(0)
        self._scripted = 0  # the last drawing that code made
        player.board.subscribe(self._on_change, time=True)

    def routes(self) -> Routes:
        yield route(commands.LendToConsole, self._lend)
        yield route(commands.TakeFromConsole, self._take)

    def _on_change(self, change: Change) -> None:
        if change.action is not self._loan:
            self._loan.revoked = True

    def _lend(self, _: commands.LendToConsole) -> None:
        self._player.stop()
        self._loan = _Loan(next(self._numbers))
        self._outbox.emit(Lent(loan=self._loan.number, record=record.pack(self._board.document)))

    def _take(self, command: commands.TakeFromConsole) -> Work[None]:
        loan = self._loan
        if command.loan != loan.number:
            return
        if loan.revoked or self._player.running:
            if not loan.told:
                self._outbox.emit(Message(text="You took over the board, so the Python code no longer changes it."))
            loan.revoked = loan.told = True
            return
        loan.revoked = True  # unless every move is made: later ones would not follow on
        for kind, text in command.moves:
            self._move(kind, record.unpack(text, "The console's board")[0])
            yield
        loan.revoked = False

    def _move(self, kind: str, document: Document) -> None:
        if kind == "run":
            self._board.arrive(document, self._loan)
            return
        state = self._board.state()
        by_hand = state.drawn and state.drawing != self._scripted
        self._board.rewrite(document, self._loan, follows_on=kind == "edit", new_line=by_hand)
        self._scripted = self._board.state().drawing
