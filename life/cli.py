"""The `life` command."""

import argparse
import signal
import sys
import time
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import life
from life import library
from life.engines.simulation import Simulation
from life.formats.writing import format_for
from life.numbers import brief, check_generation, parse_generation

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        return options.command(options) or 0
    except (life.PatternError, OSError) as error:
        print(f"life: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="life", description="Conway's Game of Life.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="build the app and serve it on this computer")
    serve.add_argument("--port", type=int, help="default: 8000, or a free port if that is taken")
    serve.add_argument("--open", action="store_true", help="open it in a browser too")
    serve.set_defaults(command=_serve)

    build = commands.add_parser("build", help="write the app as a static site")
    build.add_argument("directory", metavar="DIR", type=Path)
    build.set_defaults(command=_build)

    run = commands.add_parser("run", help="step a pattern and print its population")
    run.add_argument("file", metavar="FILE", help="a pattern file in any format, or a library name")
    run.add_argument("--generations", metavar="N", required=True, help="such as 1000, 1,000,000, 1e9 or 2^40")
    run.add_argument("--rule", metavar="R", help="instead of the file's own")
    run.add_argument("--output", metavar="FILE", type=Path, help=".rle, .mc, .cells or .lif; add .gz to compress")
    run.set_defaults(command=_run)
    return parser


def _serve(options: argparse.Namespace) -> None:
    from life.site.server import serve

    serve(options.port, options.open)


def _build(options: argparse.Namespace) -> None:
    from life.site.build import build

    build(options.directory)
    print(f"Wrote the site to {options.directory}")


def _run(options: argparse.Namespace) -> int:
    count = parse_generation(options.generations)
    if options.output:  # find out now, and not after an hour's run
        format_for(options.output.name)
        if not options.output.parent.is_dir():
            raise FileNotFoundError(f"There is no folder {options.output.parent} to write into.")
    is_name = not Path(options.file).exists() and library.find(options.file)
    start = (life.pattern if is_name else life.load)(options.file, options.rule)
    for notice in start.notices:
        print(f"life: {notice}", file=sys.stderr)

    simulation = Simulation(start._document.cells, start.rule, start.generation)
    status = _advance(simulation, check_generation(start.generation + count))
    result = life.Pattern(replace(start._document, cells=simulation.snapshot(), generation=simulation.generation))
    print(f"generation {result.generation}\npopulation {result.population}")
    if options.output:
        with warnings.catch_warnings(record=True) as losses:
            warnings.simplefilter("always")
            result.save(options.output)
        for loss in losses:
            print(f"life: {loss.message}", file=sys.stderr)
    return status


def _advance(simulation: Simulation, goal: int) -> int:
    """Run to the goal, or to the whole generation at which Ctrl-C or a limit stops it. Returns the exit status."""
    interrupts: list[int] = []
    usual_handler = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    status, reason, erase_line = 0, "", "\r\x1b[K" if sys.stderr.isatty() else ""
    try:
        while simulation.generation < goal and not interrupts:
            simulation.advance(goal - simulation.generation, time.perf_counter() + 0.1)
            if erase_line:
                print(
                    f"{erase_line}generation {brief(simulation.generation)} of {brief(goal)}",
                    end="",
                    file=sys.stderr,
                    flush=True,
                )
        if simulation.generation < goal:
            status, reason = _INTERRUPTED, "Interrupted."
    except life.PatternError as error:
        status, reason = 1, str(error)
    finally:
        signal.signal(signal.SIGINT, usual_handler)
    stopped = f"life: {reason} Stopped at generation {brief(simulation.generation)}.\n" if status else ""
    print(erase_line + stopped, end="", file=sys.stderr)
    return status
