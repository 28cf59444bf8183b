"""A first visit over a slow link. The server does the slowing, so that it holds for workers too."""

import threading
import time

from tests.browser.harness import DESKTOP, START_UP, Host, chromium_options

BYTES_A_SECOND = 10_000_000 / 8
ROUND_TRIP = 0.040  # seconds, for each request
PACKET = 8192
# The clock is the one that the server reads too.
NOTE_MOMENTS = """window.moments = {};
new MutationObserver(() => {
  const generation = window.figure?.getAttribute("generation") ?? document.getElementById("generation")?.textContent;
  if (generation && generation !== "0") moments.moving ??= Date.now() / 1000;
  if (document.documentElement.dataset.state === "ready") moments.ready ??= Date.now() / 1000;
}).observe(document, {subtree: true, childList: true, attributeFilter: ["data-state", "generation"]})"""


class SlowHost(Host):
    """All its connections share the one link."""

    max_age = 600  # as on GitHub Pages

    def __init__(self, files):
        self.packets, self._free_at, self._lock = [], 0.0, threading.Lock()
        super().__init__(files)

    def get_request(self):
        connection, address = super().get_request()
        return SlowConnection(connection, self), address

    def carry(self, size):
        with self._lock:
            arrival = self._free_at = max(self._free_at, time.time() - 0.002) + size / BYTES_A_SECOND
            self.packets.append((arrival, size))
        time.sleep(max(0, arrival - time.time()))


class SlowConnection:
    def __init__(self, connection, host):
        self._connection, self._host, self._wait = connection, host, ROUND_TRIP

    def __getattr__(self, name):
        return getattr(self._connection, name)

    def sendall(self, data):
        time.sleep(self._wait)
        self._wait = 0
        for start in range(0, len(data), PACKET):
            self._host.carry(len(packet := data[start : start + PACKET]))
            self._connection.sendall(packet)


def first_visit(browser_type, files, path):
    """For each moment, the seconds since the page was asked for, and the bytes sent by then, headers included."""
    host = SlowHost(files)
    with browser_type.launch(**chromium_options()) as browser:
        page = browser.new_context(**DESKTOP).new_page()
        page.add_init_script(NOTE_MOMENTS)
        page.goto(host.site + path, wait_until="commit")
        page.wait_for_function("moments.moving && (window.figure || moments.ready)", timeout=START_UP, polling=200)
        began, moments = page.evaluate("[performance.timeOrigin / 1000, moments]")
    host.stop()
    return {
        name: (moment - began, sum(size for arrival, size in host.packets if arrival <= moment))
        for name, moment in moments.items()
    }
