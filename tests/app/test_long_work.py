"""Work that outlasts a tick, the console's too: it can be cancelled, and never writes over what came after it."""

import life
from life.app.core.outbox import Outbox
from life.app.core.scheduler import Job, Scheduler
from tests.app.driver import Driver

EDIT_BETWEEN_RUNS = "board.step(5); a = board.array; a[:] = 0; a[5, 5:8] = 1; board.array = a; board.step(10)"


def working(app, ticks=3):
    for _ in range(ticks):
        app.tick(0.2, work=0)
    assert app.status["progress"]
    return app


def test_cancel_spares_the_commands_that_were_waiting():
    app = Driver().do("open_pattern", text="acorn").send("step", count=10**30)
    working(app.send("choose", name="density", value=7).send("set_rule", text="B36/S23")).do("cancel")
    assert (app.status["progress"], app.status["density"], app.status["rule"]) == ("", 7, "B36/S23")


def test_escape_cancels_a_gif_before_it_puts_the_selection_away():
    app = Driver().do("open_pattern", text="acorn").do("select_all").send("export_picture", format="gif")
    working(app).send("escape_key").tick(work=0).rest()
    assert app.status["selected"] and not any(frame["name"] for frame in app.all("gif_frame"))


def test_cancelling_a_large_file_leaves_the_board():
    app, text = Driver(), life.soup(1500, 1500, seed=1).to_rle()
    working(app.send("open_file", data=text.encode(), name="soup.rle")).send("cancel").tick(work=0).rest()
    assert app.pattern.population == 36 and not app.status["can_undo"]


def test_reading_the_status_steps_no_cells(monkeypatch):
    app = Driver().do("step", count=5).tool("inspect").drag((0, 0)).do("choose", name="labels", value=True)
    monkeypatch.setattr(type(app.board.simulation), "advance", None)
    assert app.bench.status()["verdict"]


def test_the_timeline_holds_the_consoles_edit():
    app = Driver().do("open_pattern", text="pulsar")
    pulsar = app.pattern
    app.console(EDIT_BETWEEN_RUNS)
    assert [len(app.do("back").cells) for _ in range(10)] == [3] * 10
    assert app.do("back").pattern == pulsar.step(4)
    assert app.do("undo").pattern.generation == 15
    assert app.do("undo").pattern == pulsar


def test_the_console_lets_go_of_a_board_that_the_user_has_taken_over():
    for take_over in (lambda app: app.drag((9, 9)), lambda app: app.do("open_pattern", text="pulsar")):
        app = Driver()
        first, *later = app.script(EDIT_BETWEEN_RUNS)
        theirs = take_over(app.do("take_from_console", **first)).pattern
        for moves in later:
            app.do("take_from_console", **moves)
        assert app.pattern == theirs and "no longer changes it" in app.message


def test_code_that_replaces_a_drawing_leaves_it_in_recent():
    app = Driver().do("clear").drag((0, 0)).console("board.pattern = 'glider'").reloaded()
    assert [app.open_recent(card).cells for card in app.keeper.recent()] == [{(0, 0)}]


def test_a_job_gets_its_share_of_the_time_from_one_slice_a_frame():
    now, worked = 0.0, 0.0

    def work():
        nonlocal now, worked
        while True:
            now, worked = now + 0.0005, worked + 0.0005
            yield

    scheduler = Scheduler(lambda: now, Outbox())
    scheduler.begin("half", Job(work(), share=0.5))
    for frame in range(1, 61):
        scheduler.work()
        now = frame * 0.0175
    assert 0.45 < worked < 0.55
