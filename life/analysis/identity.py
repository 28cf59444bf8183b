"""The answer to "what is this?"."""

from dataclasses import dataclass

from life.library import speed_of
from life.numbers import brief, counted


@dataclass(frozen=True)
class Identity:
    """`kind` is one of: empty, still life, oscillator, spaceship, gun, puffer, rake, wickstretcher, infinite growth,
    spacefiller, breeder, dies, settles, unknown.

    For a gun, puffer, rake or wickstretcher, `period` and `displacement` are those of its working head.
    `lifespan` is the number of generations until it dies or settles, counted from `generation`, the pattern's own.
    """

    kind: str
    period: int | None = None
    displacement: tuple[int, int] | None = None
    apgcode: str | None = None
    name: str | None = None
    lifespan: int | None = None
    final_population: int | None = None
    examined: int = 0  # generations
    generation: int = 0  # given only with a lifespan: every other answer is the same at any generation

    @property
    def speed(self) -> str:
        """Such as "c/4 diagonal"; empty for what does not travel."""
        return speed_of(self.displacement, self.period) if self.period and self.displacement else ""

    @property
    def description(self) -> str:
        if self.kind == "unknown":
            return f"unknown after {counted(self.examined, 'generation')}"
        if self.lifespan is not None:
            cells = f" with {counted(self.final_population, 'cell')}" if self.final_population else ""
            # What has settled already may have done so at any earlier generation.
            verb = "settled by" if self.generation and not self.lifespan else f"{self.kind} at"
            return f"{verb} {brief(self.generation + self.lifespan)}{cells}"
        period = f"period {self.period}" if self.period and self.kind != "still life" else ""
        return ", ".join(filter(None, (self.kind, period, self.speed)))

    def __str__(self) -> str:
        return f"{self.name}: {self.description}" if self.name else self.description


def periodic_kind(period: int, displacement: tuple[int, int]) -> str:
    return "spaceship" if any(displacement) else "oscillator" if period > 1 else "still life"
