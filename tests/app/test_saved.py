"""What users have stored must open in every later release. Never change or remove a fixture."""

import base64
import json
import random
import zlib
from pathlib import Path

import pytest

import life
from life.app import records
from tests.app.driver import Driver

FIXTURES = Path(__file__).parent / "fixtures"


def test_version_1_board():
    app = Driver(saved=(FIXTURES / "board-v1.json").read_text())
    assert app.pattern == life.pattern("gosper glider gun").step(10**6)
    assert (app.pattern.generation, app.pattern.name) == (10**6, "Gosper glider gun")
    assert (app.bench.settings.speed, app.bench.settings.colours, app.status["cell_size"]) == (25, "plain", 4)
    assert app.do("reset").pattern == life.pattern("gosper glider gun")


def test_version_1_link():
    app = Driver(link={"v1": (FIXTURES / "link-v1.txt").read_text().strip()})
    assert app.pattern == life.soup(70, 20, 0.4, 1, "345/2/4:K70*,20").step(9)


def test_version_1_my_patterns():
    app = Driver().do("import_patterns", data=(FIXTURES / "my-patterns-v1.json").read_bytes(), name="mine.json")
    (card,) = app.last("kept")["patterns"]
    assert card["name"] == "Zoë's <pulsar>"
    assert app.do("open_record", record=card["board"]).pattern.census() == {"Pulsar": 1}


def test_everything_survives_and_an_idle_board_is_never_saved():
    app = Driver()
    app.do("resize", width=900, height=500, ratio=2).tick(5)
    assert not [event for event in app.events if event["event"] == "save"]
    app.do("random").do("step", count=3).do("zoom", by=1).do("choose", name="grid_lines", value=False)
    again = Driver(saved=app.last("save")["text"])
    assert (again.pattern, again.pattern.generation, again.bench.settings) == (app.pattern, 3, app.bench.settings)
    assert again.bench.camera.state[:3] == pytest.approx(app.bench.camera.state[:3])


def test_a_board_closed_while_running_catches_up():
    saved = Driver().do("step").last("save")["text"]
    app = Driver(saved=saved, generation="17")
    assert app.pattern.generation == 17
    assert not [event for event in app.events if event["event"] == "save"], "it may be an idle second tab"
    assert app.do("step").last("save")


@pytest.mark.parametrize(
    ("saved", "cause"),
    [("{", "damaged"), ("[]", "damaged"), ('{"version": 2}', "newer"), ('{"version": 1, "board": "x"}', "damaged")],
)
def test_unreadable_saves_are_reported(saved, cause):
    app = Driver(saved=saved)
    assert cause in app.last("unreadable")["text"] and app.pattern.population == 36


def test_tampered_links_are_refused_or_harmless():
    rng = random.Random(1)
    data = zlib.decompress(
        base64.urlsafe_b64decode(json.loads((FIXTURES / "board-v1.json").read_text())["board"] + "==")
    )
    app = Driver()
    for _ in range(200):
        broken = bytearray(data)
        at = rng.choice([rng.randrange(data.index(b"\n")), rng.randrange(len(data))])
        broken[at : at + 1] = rng.choice([b"", b"9", b"-", b"\xff", b"\0", b"1e9"])
        app.do("open_link", link={"v1": base64.urlsafe_b64encode(zlib.compress(broken)).decode()})
        assert (
            records.unpack(records.pack(app.bench.session.document), "")[0].cells.population == app.pattern.population
        )
    assert 20 < len(app.errors) < 200


def test_a_nameless_parameter_does_not_spoil_a_link():
    assert Driver(link={"pattern": "glider", "": "x"}).pattern.name == "Glider"
