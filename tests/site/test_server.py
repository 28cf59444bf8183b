"""The local server."""

import socket
import sys

import pytest

from life.site.server import SiteServer


def test_a_port_in_use_is_refused():
    with SiteServer({}) as first, pytest.raises(OSError):
        SiteServer({}, first.server_port)


@pytest.mark.parametrize(("platform", "reuses"), [("win32", False), ("linux", True)])
def test_addresses_are_reused_except_on_windows(monkeypatch, platform, reuses):
    monkeypatch.setattr(sys, "platform", platform)
    with SiteServer({}) as server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == reuses
