"""Edits, steps, undo and seeks in any order, against a model that stores every generation."""

from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import life
from life import limits
from life.app.history import board
from life.app.history.timeline import Checkpoint, Timeline
from life.cells.box import Box
from life.rules import parse_rule
from tests import oracle
from tests.app.driver import Driver

cells = st.tuples(st.integers(-6, 5), st.integers(-5, 4))
boxes = st.builds(lambda a, b: Box.spanning(*a, *b), cells, cells)


class Model(NamedTuple):
    past: tuple  # of (cells, rule), one for each generation
    now: int


class History(RuleBasedStateMachine):
    @initialize(world=st.sampled_from(["", ":T12,10", ":P12,10"]), start=st.sets(cells, min_size=8, max_size=40))
    def open(self, world, start):
        self.driver, self.world = Driver(), world
        self.driver.board.start_over(self.driver.board.fresh_state(life.pattern(start, "B3/S23" + world)._document))
        self.driver.rest()
        self.model, self.undos, self.redos = Model(((start, "B3/S23" + world),), 0), [], []
        self.seeking = False

    @property
    def present(self):
        return self.model.past[self.model.now]

    def change(self, model):
        self.undos.append(self.model)
        self.model, self.redos, self.seeking = model, [], False

    def look_at(self, generation):
        if generation != self.model.now:
            self.undos += [] if self.seeking else [self.model]
            self.model, self.seeking = self.model._replace(now=generation), True

    def edit(self, new_cells, new_rule=None):
        past, now = self.model
        self.change(Model((*past[:now], (new_cells, new_rule or self.present[1])), now))

    @rule(cell=cells)
    def tap(self, cell):
        self.driver.drag(cell)
        self.edit(self.present[0] ^ {cell})

    @rule(y=st.integers(-5, 4))
    def stroke(self, y):
        self.driver.drag((-4, y), (0, y), (3, y))
        self.edit(self.present[0] | {(x, y) for x in range(-4, 4)})

    @rule(box=boxes, command=st.sampled_from(["clear_inside", "clear_outside", "flip"]))
    def edit_a_selection(self, box, command):
        self.driver.bench.selection.select(box)
        self.driver.do(command, **({"axis": "x"} if command == "flip" else {})).do("deselect")
        inside = {cell for cell in self.present[0] if box.holds(*cell)}
        flipped = {(box.x + box.right - 1 - x, y) for x, y in inside}
        outside = self.present[0] - inside
        self.edit({"clear_inside": outside, "clear_outside": inside, "flip": outside | flipped}[command])

    @rule(mode=st.sampled_from(["or", "copy", "xor"]), x=st.integers(-4, 3), y=st.integers(-3, 2))
    def stamp(self, mode, x, y):
        self.driver.do("choose", name="paste_mode", value=mode).do("stamp", text="glider").drag((x, y))
        glider, box = set(life.pattern("glider").shift(x - 1, y - 1)), Box(x - 1, y - 1, 3, 3)
        under = {cell for cell in self.present[0] if mode != "copy" or not box.holds(*cell)}
        self.edit(under ^ glider if mode == "xor" else under | glider)

    @rule(notation=st.sampled_from(["B3/S23", "B36/S23", "B03/S23"]))
    def set_rule(self, notation):
        self.driver.do("set_rule", text=notation)
        if notation + self.world != self.present[1]:
            self.edit(self.present[0], notation + self.world)

    @rule(count=st.integers(1, 5))
    def step(self, count):
        self.driver.do("step", count=count)
        past = self.model.past[: self.model.now + 1]
        for _ in range(count):
            live, notation = past[-1]
            past += ((set(oracle.step(dict.fromkeys(live, 1), parse_rule(notation), 1, len(past) - 1)), notation),)
        self.change(Model(past, len(past) - 1))

    @rule()
    def back(self):
        self.driver.do("back")
        self.look_at(max(0, self.model.now - 1))

    @rule(place=st.integers(0, 40))
    def seek(self, place):
        place %= len(self.model.past)
        self.driver.do("seek", place=place)
        self.look_at(place)

    @rule(command=st.sampled_from(["clear", "reset"]))
    def begin_again(self, command):
        self.driver.do(command)
        self.change(Model(((self.model.past[0][0] if command == "reset" else set(), self.present[1]),), 0))

    @precondition(lambda self: self.undos)
    @rule()
    def undo(self):
        self.driver.do("undo")
        self.redos.append(self.model)
        self.model, self.seeking = self.undos.pop(), False

    @precondition(lambda self: self.redos)
    @rule()
    def redo(self):
        self.driver.do("redo")
        self.undos.append(self.model)
        self.model, self.seeking = self.redos.pop(), False

    @invariant()
    def agrees(self):
        pattern, status = self.driver.pattern, self.driver.status
        assert (set(pattern), str(pattern.rule), pattern.generation) == (*self.present, self.model.now)
        assert (status["can_undo"], status["can_redo"]) == (bool(self.undos), bool(self.redos))
        assert status["timeline"] == [self.model.now, len(self.model.past) - 1]
        assert not self.driver.errors


TestHistory = History.TestCase
TestHistory.settings = settings(max_examples=40, stateful_step_count=30)


def test_the_timeline_keeps_to_its_budget_and_still_reaches_every_generation(monkeypatch):
    soup = life.soup(128, 128, seed=1, rule="B3/S23:T128,128")
    monkeypatch.setattr(limits, "TIMELINE_BYTES", 6 * soup._document.cells.nbytes)
    monkeypatch.setattr(board, "_SHORTEST_REPLAY", 0)
    monkeypatch.setattr(board, "_CHECKPOINT_SHARE", 1e9)
    run = board.Board(clock=lambda: 0)
    run.start_over(run.fresh_state(soup._document))
    for _ in range(1500):
        run.advance(1, 0)
    assert 3 < len(run.timeline.checkpoints) <= 6
    assert len(run.timeline.samples) < 1300
    for generation in (0, 1, 733, 1499):
        list(run.seek(generation))
        assert life.Pattern(run.document) == soup.step(generation)


def test_when_only_edits_are_left_the_oldest_goes(monkeypatch):
    glider = life.pattern("glider")
    monkeypatch.setattr(limits, "TIMELINE_BYTES", 3 * glider._document.cells.nbytes)
    timeline = Timeline(Checkpoint(glider._document, edited=True))
    for generation in range(1, 6):
        timeline.edit(Checkpoint(glider.shift(20, 20).step(generation)._document, edited=True))
    assert (timeline.earliest, timeline.latest) == (3, 5)
