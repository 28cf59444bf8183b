"""WebKitGTK, the nearest thing to Safari on Linux, driven over WebDriver with real clicks and keys."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

PATIENCE = 120  # seconds before a wait is called a hang
KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue007",
    "Shift": "\ue008",
    "Control": "\ue009",
    "Alt": "\ue00a",
    "Escape": "\ue00c",
    "Space": "\ue00d",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
    "Delete": "\ue017",
}
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for a reference to an element
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_VISIBLE_BUTTON = """
const nameOf = (button) => button.getAttribute("aria-label") ?? button.innerText.trim();
const figures = [...document.querySelectorAll("life-board")].map((figure) => figure.shadowRoot);
const buttons = [document, ...figures].flatMap((root) => [...root.querySelectorAll("button")]);
return buttons.find((button) => button.getClientRects().length && nameOf(button) === arguments[0]);
"""
_MIDDLE = """
arguments[0].scrollIntoView({block: "nearest"});
const box = arguments[0].getBoundingClientRect();
return [box.x + box.width / 2, box.y + box.height / 2];
"""


class WebDriverError(Exception):
    pass


def _mini_browser():
    folders = ("lib*/webkit2gtk-4.*", "lib/*/webkit2gtk-4.*")
    return next((path for folder in folders for path in Path("/usr").glob(f"{folder}/MiniBrowser")), None)


def missing():
    """The programs that are needed and not installed."""
    absent = [program for program in ("WebKitWebDriver", "xvfb-run", "xauth") if not shutil.which(program)]
    return absent if _mini_browser() else [*absent, "MiniBrowser"]


def wait_until(read, holds=bool):
    """The first value of `read()` that `holds`."""
    deadline = time.monotonic() + PATIENCE
    while not holds(value := read()):
        assert time.monotonic() < deadline, f"Gave up waiting, at {value!r}"
        time.sleep(0.05)
    return value


def _post(url, body):
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
    try:
        with _DIRECT.open(request, timeout=PATIENCE) as response:
            return json.load(response)["value"]
    except urllib.error.HTTPError as error:
        raise WebDriverError(error.read().decode()) from None


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def launch():
    port = _free_port()
    screen = "--server-args=-screen 0 1280x900x24 -nolisten tcp"
    command = ["xvfb-run", "--auto-servernum", screen, "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    # Software compositing is far cheaper than an emulated GPU.
    environment = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with subprocess.Popen(command, env=environment, start_new_session=True) as driver:
        try:
            wait_until(lambda: driver.poll() is not None or _is_listening(port))
            assert driver.poll() is None, "WebKitWebDriver did not start"
            options = {"binary": str(_mini_browser()), "args": ["--automation", "--geometry=1280x900"]}
            sessions = f"http://127.0.0.1:{port}/session"
            wanted = {"webkitgtk:browserOptions": options, "timeouts": {"script": PATIENCE * 1000}}
            session = _post(sessions, {"capabilities": {"alwaysMatch": wanted}})
            yield WebKit(f"{sessions}/{session['sessionId']}")
        finally:
            with suppress(ProcessLookupError):
                os.killpg(driver.pid, signal.SIGTERM)  # with the browser and the X server


class WebKit:
    """One window, in a user's terms."""

    def __init__(self, session):
        self._session = session

    def _send(self, command, **body):
        return _post(f"{self._session}/{command}", body)

    def execute(self, script, *arguments):
        """Run a function's body in the page. A promise that it returns is awaited."""
        return self._send("execute/sync", script=script, args=arguments)

    def goto(self, url):
        self._send("url", url=url)

    def visit(self, url):
        self.goto(url)
        return self.ready()

    def reload(self):
        self._send("refresh")
        return self.ready()

    def back(self):
        self._send("back")

    def state(self):
        return self.execute("return document.documentElement.dataset.state")

    def ready(self):
        assert wait_until(self.state, lambda state: state != "loading") == "ready", self.text("#message")
        return self

    def find(self, selector):
        return wait_until(lambda: self.execute("return document.querySelector(arguments[0])", selector))

    def text(self, selector):
        return self.execute("return arguments[0].textContent", self.find(selector))

    def number(self, name):
        return int(self.text(f"#{name}").replace(",", ""))

    def shows(self, generation=None, population=None):
        for name, value in (("generation", generation), ("population", population)):
            if value is not None:
                wait_until(lambda name=name: self.number(name), value.__eq__)

    def contains(self, selector, text):
        wait_until(lambda: self.text(selector), lambda shown: text in shown)

    def middle(self, selector):
        return self.execute(_MIDDLE, self.find(selector))

    def drag(self, start, *onward):
        """Press the mouse at one point of the page, and release it after visiting any others."""
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, *onward))
        actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self._send("actions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def click(self, selector):
        self.drag(self.middle(selector))

    def press(self, *names):
        """Click buttons by their labels, in the page or in its figures."""
        for name in names:
            button = wait_until(lambda name=name: self.execute(_VISIBLE_BUTTON, name))
            self.drag(self.execute(_MIDDLE, button))

    def keys(self, *chords):
        """Press keys or chords, such as "x", "Enter" or "Control+z"."""
        actions = []
        for chord in chords:
            held = [KEYS.get(key, key) for key in chord.split("+")]
            actions += [{"type": "keyDown", "value": key} for key in held]
            actions += [{"type": "keyUp", "value": key} for key in reversed(held)]
        self._send("actions", actions=[{"type": "key", "id": "keyboard", "actions": actions}])

    def type(self, selector, text):
        self._send(f"element/{self.find(selector)[_ELEMENT]}/value", text=text)
