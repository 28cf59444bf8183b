"""Two tabs on one store, used in any order and crashed at any step. The model knows only what each tab has shown."""

from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import life
from life.app.saving import saved_board
from life.app.storage.slots import DRAWN, MOST, TOUCHED
from life.cells.coding import coding_of
from life.cells.grids import grid_box
from life.formats import record
from tests import oracle
from tests.app.driver import Disk, Driver

UNDO_DEPTH = 20  # past this, runs are undone together
SCREEN = {"width": 240, "height": 200, "ratio": 1}

tabs = st.sampled_from([0, 0, 1])
cells = st.tuples(st.integers(-7, 6), st.integers(-6, 5))


def command(name, /, **fields):
    return st.tuples(st.just(name), st.fixed_dictionaries({key: st.sampled_from(each) for key, each in fields.items()}))


EDITS = st.one_of(
    command("nudge", dx=[-1, 1, 5], dy=[0, 1]),
    *map(command, ("rotate", "advance", "clear_inside", "clear_outside", "cut", "place")),
)
RULES_AND_WORLDS = st.one_of(
    command("set_rule", text=["B3/S23", "B36/S23", "345/2/4", "/2/3", "B3/S23:K12*,10"], cut=[True]),
    command("set_size", width=["8", "14"], height=["8", "12"], cut=[False, True]),
    command("set_world", value=["plane", "board"]),
    command("set_wrap", value=[False, True]),
)
REPLACEMENTS = st.one_of(
    command("clear"),
    command("open_pattern", text=["glider", life.soup(12, 10, seed=1, rule="345/2/4:T12,10").to_rle()]),
    command("open_link", link=[{"pattern": "r-pentomino", "board": "14x12"}]),
)
PREPARATIONS = st.one_of(
    command("choose", name=["tool"], value=["draw", "erase", "select"]),
    command("choose", name=["paste_mode"], value=["or", "copy", "xor"]),
    command("stamp", text=["glider", "x = 3, y = 1, rule = 345/2/4\nABC!"]),
    command("zoom", by=[1]),
    command("keep", name=["kept"]),
    *map(command, ("select_all", "copy", "escape_key", "fit", "identify")),
)
SCRIPTS = st.sampled_from(
    [
        "board.step(2); board.pattern = 'blinker'; board.step(3)",
        "board.step(1); board.pattern = board.pattern.flip('x'); board.step(1)",
        "board.rule = '/2/3:T14,12'; board.step(2)",
    ]
)


class Sight(NamedTuple):
    states: frozenset
    rule: str
    generation: int

    @classmethod
    def of(cls, document):
        return cls(frozenset(oracle.cells_of(document.cells).items()), str(document.rule), document.generation)


class Memory(NamedTuple):
    """A board as it was on screen, with what its timeline has shown at each generation."""

    sight: Sight
    past: dict
    by_hand: bool


class Tab:
    def __init__(self, app):
        self.app = app.do("resize", **SCREEN)
        self.past, self.by_hand, self.undos, self.redos = {self.sight.generation: self.sight}, False, [], []
        self.lent_at, self.sought_at, self.moves = None, None, []

    @property
    def sight(self):
        return Sight.of(self.app.board.document)

    @property
    def memory(self):
        return Memory(self.sight, self.past, self.by_hand)

    @property
    def moment(self):
        return self.app.board.revision, self.app.board.generation

    def changes(self, action):
        """Whether the action changed the board. If so, that is one step of Undo."""
        before, moment = self.memory, self.moment
        action()
        if changed := self.moment != moment:
            self.undos, self.redos = [*self.undos, before][-UNDO_DEPTH:], []
            self.past = {at: sight for at, sight in self.past.items() if at <= before.sight.generation}
            self.past[self.sight.generation] = self.sight
        return changed

    def begins_again(self):
        self.past, self.by_hand = {self.sight.generation: self.sight}, False

    def stored(self):
        """What it can open from the store, and from the drawings that found no room there."""
        keys = [card["key"] for card in self.app.keeper.recent()] + [each.key for each in self.app.slots.newest_first()]
        return {Sight.of(saved_board.from_text(self.app.keeper.saved(key)).document) for key in set(keys)}


class TwoTabs(RuleBasedStateMachine):
    """`owed` holds the drawings that have left the screen without their maker's say-so."""

    @initialize()
    def open(self):
        self.disk, self.owed = Disk(), set()
        first = Tab(Driver(self.disk, {"pattern": "r-pentomino", "board": "14x12"}).do("step").reloaded())
        self.tabs = [first, Tab(Driver(self.disk))]

    def works_on(self, tab):
        """To go on with a drawing is to give up its present state."""
        self.owed.discard(self.tabs[tab].sight)
        return self.tabs[tab]

    def leaves(self, tab):
        if self.tabs[tab].by_hand and self.tabs[tab].sight.states:
            self.owed.add(self.tabs[tab].sight)
        return self.tabs[tab]

    @rule(tab=tabs, path=st.lists(cells, min_size=1, max_size=3), touch=st.booleans())
    def drag(self, tab, path, touch):
        tab = self.works_on(tab)
        tab.by_hand |= tab.changes(lambda: tab.app.drag(*path, touch=touch))

    @rule(tab=tabs, cell=cells, landings=st.integers(1, 3))
    def pinch_clumsily(self, tab, cell, landings):
        tab = self.tabs[tab]
        app, before, (x, y) = tab.app, tab.sight, tab.app.point(*cell)
        app.press(cell, touch=True, first=True).send("pointer_move", pointer=1, points=[[x + 30, y]])
        for _ in range(landings):
            app.send("pointer_down", pointer=2, x=0, y=0, touch=True).send("pointer_up", pointer=2)
        app.do("pointer_up", pointer=1)
        assert tab.sight == before

    @rule(tab=tabs, chosen=PREPARATIONS)
    def prepare(self, tab, chosen):
        assert not self.tabs[tab].changes(lambda: self.tabs[tab].app.do(chosen[0], **chosen[1]))

    @rule(tab=tabs, corner=cells, opposite=cells, chosen=EDITS)
    def select_and_edit(self, tab, corner, opposite, chosen):
        if not self.tabs[tab].app.status["floating"]:
            self.tabs[tab].app.select(corner, opposite)
        self.edit(tab, chosen)

    @rule(tab=tabs, chosen=EDITS)
    def edit(self, tab, chosen):
        tab = self.works_on(tab)
        tab.by_hand |= tab.changes(lambda: tab.app.do(chosen[0], **chosen[1]))

    @rule(tab=tabs, chosen=RULES_AND_WORLDS)
    def change_the_rule_or_the_world(self, tab, chosen):
        tab = self.works_on(tab)
        tab.changes(lambda: tab.app.do(chosen[0], **chosen[1]))

    @rule(tab=tabs, count=st.integers(1, 4), running=st.booleans())
    def go_on(self, tab, count, running):
        tab = self.works_on(tab)
        app, before = tab.app, tab.sight
        tab.changes(lambda: app.do("start").tick(0.101 * count).do("pause") if running else app.do("step", count=count))
        expected = oracle.step(dict(before.states), before.rule, count, before.generation)
        assert tab.sight == Sight(frozenset(expected.items()), before.rule, before.generation + count)

    @rule(tab=tabs)
    def cancel_a_long_step(self, tab):
        tab = self.works_on(tab)
        tab.changes(lambda: tab.app.send("step", count=200).tick(0.3, work=0).tick(0.3, work=0).do("cancel"))

    @rule(tab=tabs, choice=st.integers(0, 9))
    def seek(self, tab, choice):
        tab = self.works_on(tab)
        generation = sorted(tab.past)[choice % len(tab.past)]
        if generation != tab.sight.generation:
            if tab.sought_at != tab.moment:
                tab.undos = [*tab.undos, tab.memory][-UNDO_DEPTH:]
            tab.app.do("go_to", text=str(generation))
            tab.by_hand, tab.sought_at = False, tab.moment
        assert tab.sight == tab.past[generation]

    @rule(tab=tabs, redo=st.booleans())
    def undo(self, tab, redo):
        tab = self.works_on(tab)
        source, target = (tab.redos, tab.undos) if redo else (tab.undos, tab.redos)
        if source:
            target.append(tab.memory)
            tab.app.do("redo" if redo else "undo")
            sight, tab.past, tab.by_hand = source.pop()
            assert tab.sight == sight

    @rule(tab=tabs, chosen=REPLACEMENTS)
    def replace(self, tab, chosen):
        tab = self.leaves(tab)
        assert tab.changes(lambda: tab.app.do(chosen[0], **chosen[1]))
        tab.begins_again()

    @rule(tab=tabs)
    def reset(self, tab):
        tab = self.works_on(tab)
        assert tab.changes(lambda: tab.app.do("reset"))
        tab.begins_again()

    @rule(tab=tabs, cell=cells)
    def draw_after_the_start_and_reset(self, tab, cell):
        self.go_on(tab, 1, running=False)
        undrawn = self.tabs[tab].sight
        self.drag(tab, [cell], touch=False)
        drawn = self.tabs[tab].sight
        self.reset(tab)
        if drawn != undrawn and drawn.states:
            self.owed.add(drawn)

    @rule(tab=tabs, choice=st.integers(0, 9))
    def open_from_recent(self, tab, choice):
        if cards := self.tabs[tab].app.keeper.recent():
            tab = self.leaves(tab)
            assert tab.changes(lambda: tab.app.open_recent(cards[choice % len(cards)]))
            tab.begins_again()

    @rule(tab=tabs, code=SCRIPTS, at_once=st.booleans())
    def run_code(self, tab, code, at_once):
        app = self.tabs[tab].app
        if "rule" not in code or max((app.pattern.bounds or (0, 0, 0, 0))[2:]) <= 12:
            self.tabs[tab].moves, self.tabs[tab].lent_at = app.script(code), self.tabs[tab].moment
        if at_once:
            self.hear_from_the_console(tab)

    @rule(tab=tabs)
    def hear_from_the_console(self, tab):
        if not self.tabs[tab].moves:
            return
        still_lent = self.tabs[tab].moment == self.tabs[tab].lent_at
        tab = self.works_on(tab)
        messages, tab.moves = tab.moves, []
        assert tab.changes(lambda: [tab.app.do("take_from_console", **each) for each in messages]) == still_lent
        for kind, text in (move for each in messages for move in each["moves"] if still_lent):
            sight = Sight.of(record.unpack(text, "")[0])
            tab.past = {sight.generation: sight} if kind == "jump" else tab.past | {sight.generation: sight}
            tab.by_hand = False

    @rule(spare=st.sampled_from([0, 300, 10**9, 10**9]))
    def fill_or_free_the_store(self, spare):
        self.disk.fill(spare)

    @rule(tab=tabs, half_done=st.none() | REPLACEMENTS, reopened=st.booleans())
    def crash(self, tab, half_done, reopened):
        """With a full store, the page has warned of any drawing that a crash would lose."""
        app = self.leaves(tab).app
        app.keeper.keep_displaced()  # a page hears of each write by another tab
        if half_done:
            app.send(half_done[0], **half_done[1]).tick(work=0)
        warned = app.keeper.at_risk
        self.tabs[tab] = Tab(Driver(self.disk) if reopened else app.reloaded())
        if warned:
            self.owed &= self.reachable()

    def reachable(self):
        return {sight for tab in self.tabs for sight in (tab.sight, *tab.stored())}

    @invariant()
    def cells_and_rule_agree(self):
        for tab in self.tabs:
            document = tab.app.board.document
            assert document.cells.coding == coding_of(document.rule)
            assert all(0 < state < document.rule.states for _, state in tab.sight.states)
            assert not document.rule.grid or all(grid_box(document.rule.grid).holds(*at) for at, _ in tab.sight.states)
            assert tab.app.status["exact_population"] == str(len(tab.sight.states))

    @invariant()
    def history_replays_to_what_was_shown(self):
        for tab in self.tabs:
            for generation, sight in tab.past.items():
                checkpoint = life.Pattern(tab.app.board.timeline.checkpoint_for(generation).document)
                assert Sight.of(checkpoint.step(generation - checkpoint.generation)._document) == sight

    @invariant()
    def whatever_was_drawn_can_be_reached(self):
        kinds = [slot.kind for slot in self.tabs[0].app.slots.newest_first()]
        if any(kinds.count(kind) >= MOST[kind] for kind in (DRAWN, TOUCHED)):
            self.owed.clear()
        assert self.owed <= self.reachable()
        for tab in self.tabs:
            assert not tab.app.set_aside and not tab.app.status["unsaved"]


TestTwoTabs = TwoTabs.TestCase
TestTwoTabs.settings = settings(max_examples=40, stateful_step_count=40)
