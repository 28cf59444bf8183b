"""How many generations are due, by the clock and not by the display's frames."""

from time import perf_counter

from life.app.session import Session

EVERY_GENERATION = 60  # up to this speed, each generation is counted in the statistics
RATES = (*range(1, EVERY_GENERATION + 1), 120, 250, 500, 1000, 4000, 16_000)
FASTEST, DOUBLING = len(RATES) + 1, len(RATES) + 2  # a speed is a place in RATES counted from 1, or one of these
STOPS = (1, 2, 3, 5, 10, 15, 20, 30, 45, *range(EVERY_GENERATION, DOUBLING + 1))

_LONGEST_BACKLOG = 0.5  # seconds; a hidden tab or a heavy pattern does not build up a debt
_LARGEST_STRIDE = 2**20
_LONGEST_PLOTTED = 30_000
_DOUBLING_INTERVAL = 0.25


def speed_for_rate(rate: float) -> int:
    return 1 + min(range(len(RATES)), key=lambda index: abs(RATES[index] - rate))


def speed_label(speed: int) -> tuple[str, str]:
    """The speed, and its time step."""
    if speed > len(RATES):
        return ("Fastest", "no limit") if speed == FASTEST else ("Doubling", "each step")
    rate = RATES[speed - 1]
    return f"{rate:,}/s", f"{1000 / rate:.0f} ms" if rate <= 250 else f"{1000 / rate:.2g} ms"


class Pace:
    """One run, from Start to Pause. With a goal, it goes as fast as it can to that generation."""

    def __init__(self, now: float, start: int, goal: int | None = None) -> None:
        self.start, self.goal = start, goal
        self._last = self._doubled_at = now
        self._owed, self._stride, self._pending = 0.0, 1, 0

    def run(self, session: Session, speed: int, now: float, deadline: float) -> None:
        elapsed, self._last = now - self._last, now
        if self.goal is not None:
            self._run_to_goal(session, self.goal, deadline)
        elif speed == FASTEST:
            self._run_flat_out(session, deadline)
        elif speed == DOUBLING:
            self._run_doubling(session, now, deadline)
        else:
            rate = RATES[speed - 1]
            self._owed = min(self._owed + elapsed * rate, max(2, _LONGEST_BACKLOG * rate))
            while self._owed >= 1:
                self._owed -= session.advance(1 if rate <= EVERY_GENERATION else int(self._owed), deadline)
                if perf_counter() >= deadline:
                    break

    def _run_to_goal(self, session: Session, goal: int, deadline: float) -> None:
        """A short way is taken in strides, for the sake of the plot. A long one is left to HashLife's own."""
        span = goal - self.start
        stride = span if span > _LONGEST_PLOTTED else 1 << (span >> 8).bit_length()
        while session.generation < goal:
            session.advance(
                min(goal - session.generation, stride - (session.generation - self.start) % stride), deadline
            )
            if perf_counter() >= deadline:
                break

    def _run_flat_out(self, session: Session, deadline: float) -> None:
        """Strides are powers of two, which HashLife likes, and grow while several fit in a frame."""
        strides = 0
        while True:
            self._pending = self._pending or self._stride
            self._pending -= session.advance(self._pending, deadline)
            strides += not self._pending
            if perf_counter() >= deadline:
                break
        if strides > 2 or self._stride < 1024:
            self._stride = min(2 * self._stride, _LARGEST_STRIDE)

    def _run_doubling(self, session: Session, now: float, deadline: float) -> None:
        if not self._pending and now >= self._doubled_at + _DOUBLING_INTERVAL:
            self._pending, self._stride, self._doubled_at = self._stride, 2 * self._stride, now
        if self._pending:
            self._pending -= session.advance(self._pending, deadline)
