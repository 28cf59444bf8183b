"""Asks the browser not to clear the store by itself, as Safari does after seven idle days."""

from .dom import by_id, settle, shell


class _Asked:
    already = False


def _show(granted: object) -> None:
    by_id("not-persistent").hidden = granted is True


def ask() -> None:
    """Only once there is work to keep, since Firefox puts the question to the user."""
    if not _Asked.already:
        _Asked.already = True
        settle(shell.persist(), _show, _show)


def start() -> None:
    settle(shell.persisted(), _show, _show)
