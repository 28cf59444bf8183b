"""A workbench with a clock that the test moves."""

import life
from life.app.workbench import Workbench


class Driver:
    def __init__(self, **wake):
        self.now, self.events = 0.0, []
        self.bench = Workbench(clock=lambda: self.now)
        self.do("wake", **wake)

    def do(self, command, **arguments):
        self.bench.send(command, **arguments)
        self.tick()
        while self.bench.hurried:
            self.tick()
        return self

    def tick(self, seconds=0.0):
        self.now += seconds
        self.bench.tick(1)
        self.bench.frame()
        self.events += self.bench.events
        self.bench.events.clear()

    def last(self, kind):
        return next(event for event in reversed(self.events) if event["event"] == kind)

    @property
    def errors(self):
        return [event["text"] for event in self.events if "error" in event]

    @property
    def status(self):
        return self.bench.status.full()

    @property
    def pattern(self):
        return life.Pattern(self.bench.session.document)

    @property
    def cells(self):
        return set(self.pattern)

    def point(self, x, y):
        return [side + self.bench.camera.cell / 2 for side in self.bench.camera.to_screen(x, y)]

    def drag(self, start, *path, touch=False):
        x, y = self.point(*start)
        if not touch:
            self.do("pointer_move", pointer=1, points=[(x, y)])
        self.do("pointer_down", pointer=1, x=x, y=y, touch=touch)
        for cell in path:
            self.do("pointer_move", pointer=1, points=[self.point(*cell)])
        return self.do("pointer_up", pointer=1)

    def select(self, corner, opposite):
        self.do("choose", name="tool", value="select")
        self.bench.editor.select(None)
        return self.drag(corner, opposite)
