"""Commands that move through time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from life.app.pace import STOPS, Pace
from life.app.status import timeline_steps
from life.errors import PatternError
from life.numbers import brief, parse_generation
from life.work import Work

if TYPE_CHECKING:
    from life.app.workbench import Workbench


def start(bench: Workbench) -> None:
    bench.pace = bench.pace or Pace(bench.clock(), bench.session.generation)


def pause(bench: Workbench) -> None:
    bench.stop()


def toggle_run(bench: Workbench) -> None:
    (pause if bench.running else start)(bench)


def cancel(bench: Workbench) -> None:
    if bench.pace and bench.pace.goal is not None:
        bench.stop()
    else:
        bench.insight.question = None
    bench.abandon_work()


def step(bench: Workbench, count: int = 1) -> Work[None]:
    bench.stop()
    goal = bench.session.generation + count
    while bench.session.generation < goal:
        bench.session.advance(goal - bench.session.generation, deadline=0)
        if bench.session.generation < goal:
            yield
    bench.session.end_action()
    bench.follow()


def back(bench: Workbench) -> Work[None]:
    yield from _revisit(bench, max(bench.session.generation - 1, bench.session.timeline.earliest))


def seek(bench: Workbench, place: int) -> Work[None]:
    """To a place on the timeline's slider."""
    earliest, span = bench.session.timeline.earliest, bench.session.timeline.latest - bench.session.timeline.earliest
    yield from _revisit(bench, earliest + min(span, -(-place * span // max(1, timeline_steps(span)))))


def go_to(bench: Workbench, text: str) -> Work[None]:
    goal, session = parse_generation(text), bench.session
    if goal < session.timeline.earliest:
        if goal != session.start.generation:
            earliest = brief(session.timeline.earliest)
            raise PatternError(f"This board's timeline begins at generation {earliest}, and Life cannot run backward.")
        session.reset()
    yield from _revisit(bench, min(goal, session.timeline.latest))
    if goal > session.generation:
        bench.pace = Pace(bench.clock(), session.generation, goal)


def _revisit(bench: Workbench, generation: int) -> Work[None]:
    bench.stop()
    if generation != bench.session.generation:
        yield from bench.session.seek(generation)
        bench.renderer.forget_ages()
        bench.follow()


def change_speed(bench: Workbench, by: int) -> None:
    beyond = [stop for stop in STOPS[::by] if (stop - bench.settings.speed) * by > 0]
    bench.settings.speed = beyond[0] if beyond else bench.settings.speed
