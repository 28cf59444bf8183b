"""Everything that the page shows in words and numbers."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from life.analysis.recurrence import recurrence
from life.app.pace import speed_label
from life.app.throttle import Throttle
from life.cells.box import Box
from life.errors import TooLargeError
from life.numbers import brief, counted
from life.rules import Rule
from life.rules.lifelike import LifeLike
from life.work import finish

if TYPE_CHECKING:
    from life.app.workbench import Workbench

PLOT_WIDTH, PLOT_HEIGHT = 1000, 100
_LARGEST_WATCHED = 4 * 2**20  # bytes of cells; looking ahead on more would be felt
_TOOL_HINTS = {
    "erase": "Drag to erase cells, or tap one to toggle it.",
    "move": "Drag to move the view. Pinch or scroll to zoom.",
    "select": "Drag a rectangle to select cells.",
    "inspect": "Tap any cell to see what happens to it next, and why.",
}


def timeline_steps(span: int) -> int:
    return min(span, PLOT_WIDTH)


class Status:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._slow, self._stillness = Throttle(share=0.02, interval=0.1), Throttle(share=0.02, interval=0.3)
        self._watched: tuple[int, int, int] | None = None  # revision, generation, and the period then if 1 or 2
        self._rule: tuple[Rule, dict[str, Any]] | None = None
        self._figures: dict[str, Any] = {}

    def brief(self) -> dict[str, Any]:
        """What an embedded figure needs."""
        session = self._bench.session
        return {
            "generation": str(session.generation),
            "population": str(session.simulation.population),
            "running": self._bench.running,
        }

    def full(self) -> dict[str, Any]:
        bench, session, editor = self._bench, self._bench.session, self._bench.editor
        if self._slow.ready or not bench.running:
            with self._slow.timed():
                self._figures = self._statistics() | self._why()
        speed, time_step = speed_label(bench.settings.speed)
        camera, about = bench.camera, session.about
        return {
            **vars(bench.settings),
            **self._figures,
            **self._rule_facts(session.simulation.rule),
            **self._progress(),
            "running": bench.running,
            "generation": brief(session.generation),
            "population": brief(session.simulation.population),
            "exact_generation": str(session.generation),
            "exact_population": str(session.simulation.population),
            "name": about.name or "Untitled",
            "author": about.author,
            "comments": "\n".join(about.comments)[:20_000],
            "speed_label": speed,
            "time_step": time_step,
            "cell_size": 1 if camera.shrink else round(camera.cell / camera.ratio),
            "scale": f"1:{brief(1 << camera.shrink)}" if camera.shrink else f"{camera.cell / camera.ratio:.3g} px",
            "can_undo": bool(session.undos),
            "can_redo": bool(session.redos),
            "can_go_back": session.generation > session.timeline.earliest,
            "floating": editor.ghost is not None,
            "selected": editor.selection is not None and editor.ghost is None,
            "selecting": bench.settings.tool == "select" and not (editor.selection or editor.ghost),
            "guidance": self._guidance(),
        }

    def _rule_facts(self, rule: Rule) -> dict[str, Any]:
        if not self._rule or self._rule[0] != rule:
            grid, counts = rule.grid, totalistic_counts(rule)
            self._rule = rule, {
                "rule": rule.notation,
                "rule_choice": rule.notation if rule.name else "",
                "world": grid.description if grid else "infinite plane",
                "world_kind": "board" if grid else "plane",
                "bounded": grid is not None,
                "wrap": grid is None or grid.kind != "P",
                "width": grid.width if grid else "",
                "height": grid.height if grid else "",
                "counts": counts,
            }  # fmt: skip
        return self._rule[1]

    def _statistics(self) -> dict[str, Any]:
        session, timeline = self._bench.session, self._bench.session.timeline
        first, last, grid = timeline.samples[0], timeline.samples[-1], session.simulation.rule.grid
        span, total = timeline.latest - timeline.earliest, last.generation - first.generation
        area = grid.width * grid.height if grid and grid.finite else self._bounding_area()
        line = " ".join(f"{x} {y}" for x, y in timeline.plot(PLOT_WIDTH, PLOT_HEIGHT))
        average = last.total / (total + 1) if last.total < 10**12 * (total + 1) else None
        return {
            "share": f"{100 * session.simulation.population / area:.3g}%" if area else "–",
            "share_of": "of the board" if grid and grid.finite else "of the bounding box",
            "total": brief(last.generation - min(first.generation, session.start.generation)),
            "peak": brief(last.peak),
            "average": brief(last.total // (total + 1)) if average is None else f"{average:,.1f}",
            "growth": f"{timeline.growth_rate(session.generation):+,.4g}",
            "sampled": last.sampled,
            "plot": f"M{line}V{PLOT_HEIGHT + 9}H0z" if span else "",
            "timeline": [
                (session.generation - timeline.earliest) * timeline_steps(span) // max(span, 1),
                timeline_steps(span),
            ],
        }

    def _bounding_area(self) -> int:
        bounds = self._bench.session.simulation.snapshot().bounds
        return bounds.area if bounds else 0

    def _why(self) -> dict[str, Any]:
        insight = self._bench.insight
        if insight.inspected is None or not self._bench.editor.on_board(Box(*insight.inspected, 1, 1)):
            return {"inspecting": False}
        from life.app.why import explain

        around, verdict, reason = explain(self._bench.session.simulation, *insight.inspected)
        sighting = insight.sighting_at(insight.inspected)
        return {
            "inspecting": True,
            "around": around,
            "verdict": verdict,
            "reason": reason,
            "object": sighting.caption if sighting else "",
        }

    def _progress(self) -> dict[str, Any]:
        bench, pace, text, done = self._bench, self._bench.pace, "", None
        if pace and pace.goal is not None:
            text, done = (
                f"Going to generation {brief(pace.goal)}",
                (bench.session.generation - pace.start) / (pace.goal - pace.start),
            )
        elif bench.insight.question:
            text = bench.insight.progress
        elif bench.waiting:
            text = "Working"
        return {"progress": text, "done": done}

    def _short_period(self) -> int:
        """1 or 2 if the board repeats that quickly, and otherwise 0."""
        session, simulation = self._bench.session, self._bench.session.simulation
        known = self._watched if self._watched and self._watched[0] == session.revision else None
        if known and (known[2] or known[1] == session.generation):
            return known[2]
        if (self._bench.running and not self._stillness.ready) or session.generation == session.timeline.earliest:
            return 0
        period = 0
        with self._stillness.timed(), suppress(TooLargeError):
            cells = simulation.snapshot()
            if cells.nbytes <= _LARGEST_WATCHED and cells.block_count * 512 <= _LARGEST_WATCHED:
                cycle = finish(recurrence(session.document, 2))
                period = cycle[0] if cycle and not any(cycle[1]) else 0
        self._watched = session.revision, session.generation, period
        return period

    def _guidance(self) -> str:
        bench, session, editor = self._bench, self._bench.session, self._bench.editor
        if editor.ghost:
            return "Move the pattern into position, then place it."
        if editor.selection:
            return (
                f"Selected {brief(editor.selection.width)}×{brief(editor.selection.height)}. "
                "Drag it or use the arrow keys to move it."
            )
        if editor.cursor:
            return "Arrows move the cursor, X toggles its cell, Shift and arrows select, Escape leaves."
        if not session.simulation.population:
            if session.timeline.samples[-1].peak and session.generation > session.timeline.earliest:
                return "Everything has died out. Press Reset to see it again, or try Random."
            return "The board is empty. Draw some cells, press Random, or choose from Patterns."
        if period := self._short_period():
            repeats = "has stopped changing" if period == 1 else "has settled, and repeats every 2 generations"
            return f"The board {repeats}. Draw on it to stir it up, or try Random."
        if bench.running:
            return "Running. You can draw on it as it goes."
        if session.generation < session.timeline.latest:
            return (
                f"{counted(session.timeline.latest - session.generation, 'generation')} back. "
                "Edit or Start to go on from here."
            )
        if session.generation > session.timeline.earliest:
            return _TOOL_HINTS.get(bench.settings.tool, "Press Start to go on, or drag the plot to go back in time.")
        return _TOOL_HINTS.get(bench.settings.tool, "Press Start to bring it to life, or tap and drag to draw.")


def totalistic_counts(rule: Rule) -> dict[str, bool] | None:
    return rule.counts if isinstance(rule, LifeLike) else None
