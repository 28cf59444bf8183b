"""Reading and writing pause often, cost what the result costs, and give the same result wherever they pause.

Work is counted in calls and in bytes, which do not depend on the machine's pace.
"""

import gzip
import sys
import tracemalloc
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import life
from life.cells import lists
from life.formats import cleaning, life106, macrocell, plaintext, rle, runs, scanning
from life.formats.reading import read, read_in_slices
from life.formats.writing import FORMATS, write, write_in_slices
from life.limits import MEGABYTE

HEADER = "x = 1, y = 1\n"
SAMPLES = sorted((Path(__file__).parent / "inputs").glob("o*"))


class Cost(NamedTuple):
    calls: int  # in the slice that makes most
    scratch: int  # the most bytes that a slice takes and gives back
    peak: int


def cost_of(work):
    calls, scratch, peak, is_done = [], 0, 0, False

    def count(*_):
        calls[-1] += 1

    tracemalloc.start()
    try:
        while not is_done:
            calls.append(0)
            tracemalloc.reset_peak()
            before = tracemalloc.get_traced_memory()[0]
            sys.setprofile(count)
            is_done = next(work, True)
            sys.setprofile(None)
            after, highest = tracemalloc.get_traced_memory()
            scratch, peak = max(scratch, highest - max(before, after)), max(peak, highest)
    finally:
        sys.setprofile(None)
        tracemalloc.stop()
    return Cost(max(calls), scratch, peak)


def soup(rows):
    return life.soup(512, rows, seed=1).shift(3, 5)._document


GROWING_TEXTS = {
    "rle": lambda n: write(soup(256 * n), "rle").text,
    "bare rle in prose": lambda n: "Try this:\n" + "2bo$ob3o$\n" * 8000 * n + "o!",
    "gzip": lambda n: gzip.compress(write(soup(256 * n), "rle").text.encode()),
    "comments": lambda n: "#C some words\n" * 5000 * n + HEADER + "o!",
    "plaintext": lambda n: write(soup(256 * n), "plaintext").text,
    "plaintext notes": lambda n: "!some words\n" * 5000 * n + "O",
    "life 1.05": lambda n: "#Life 1.05\n" + "".join(f"#P {x} 0\n.*\n**\n" for x in range(3000 * n)),
    "life 1.06": lambda n: write(soup(64 * n), "life106").text,
    "macrocell": lambda n: write(soup(640 * n), "macrocell").text,
    "apgcode": lambda n: "xp2_" + "7e" * 5000 * n,
}


@pytest.mark.parametrize("kind", GROWING_TEXTS)
def test_a_longer_text_is_read_in_more_slices_and_not_in_larger_ones(kind):
    short, long = GROWING_TEXTS[kind](1), GROWING_TEXTS[kind](4)
    small, large = cost_of(read_in_slices(short)), cost_of(read_in_slices(long))
    assert large.calls < 2 * small.calls
    assert large.scratch < 2 * small.scratch + MEGABYTE


@pytest.mark.parametrize("format", FORMATS)
def test_a_larger_pattern_is_written_in_more_slices_and_not_in_larger_ones(format, monkeypatch):
    monkeypatch.setattr(plaintext, "_TILE_CELLS", 2**17)
    monkeypatch.setattr(macrocell, "_NODES_AT_ONCE", 2**5)
    small, large = (cost_of(write_in_slices(soup(rows), format)) for rows in (320, 1280))
    assert large.calls < 2 * small.calls
    assert large.scratch < 2 * small.scratch + len(write(soup(1280), format).text)  # which is joined at the end


@pytest.mark.parametrize(("row", "count", "height"), [("10000000o$", 64, 64), ("10000000o64$", 3, 129)])
def test_long_runs_cost_no_more_than_short_ones(row, count, height):
    text = HEADER + row * count + "!"
    assert cost_of(read_in_slices(text)).peak < MEGABYTE
    pattern = life.pattern(text)
    assert (pattern.population, pattern.bounds) == (10**7 * count, (0, 0, 10**7, height))
    assert cost_of(write_in_slices(pattern._document, "macrocell")).peak < MEGABYTE
    assert life.pattern(write(pattern._document, "macrocell").text) == pattern


def test_long_runs_are_written_without_listing_their_cells():
    document = read(HEADER + "10000000o$9999999o!")
    assert cost_of(write_in_slices(document, "rle")).peak < 30 * MEGABYTE
    assert write(document, "rle").text.endswith("\n10000000o$9999999o!\n")


@pytest.mark.parametrize("format", ["plaintext", "life106"])
def test_what_is_too_large_to_write_is_refused_before_it_is_built(format):
    document = read(HEADER + "10000000o64$" * 3 + "!")

    def refusal():
        with pytest.raises(life.PatternError, match=r"128 MB\. Save it as macrocell"):
            yield from write_in_slices(document, format)

    assert cost_of(refusal()).peak < 40 * MEGABYTE


lengths = st.integers(1, 5) | st.integers(250, 700) | st.sampled_from([64, 256, 320])


@given(st.lists(st.lists(st.tuples(lengths, st.integers(0, 3)), max_size=5), min_size=1, max_size=70))
def test_runs_of_any_length_and_state_land_on_their_cells(rows):
    text = "$".join("".join(f"{length}{'.ABC'[state]}" for length, state in row) for row in rows)
    expected = np.zeros((len(rows), 3500), np.uint8)
    for y, row in enumerate(rows):
        states = [state for length, state in row for _ in range(length)]
        expected[y, : len(states)] = states
    pattern = life.pattern(f"x = 1, y = 1, rule = 345/2/4\n{text}!")
    assert pattern == life.pattern(expected, "345/2/4")
    assert life.pattern(pattern.to_rle()) == pattern


def outcome(data):
    try:
        document = read(data)
    except life.PatternError as error:
        return str(error)
    return write(document, "macrocell").text, document.notices


@pytest.mark.parametrize("piece", [21, 32])
def test_where_a_text_is_cut_makes_no_difference(piece, monkeypatch):
    texts = [path.read_bytes() for path in SAMPLES if path.name != "o66-run.rle"]
    texts += [(HEADER + "bo$\r\n" * 40 + "2b?o!").encode(), ("#N " + "🚀" * 40 + "\n" + HEADER + "o!").encode()]
    texts += [b"x = 1, y = 1, rule = /2/99\n" + b"12pA3.qX$" * 40 + b"!"]
    expected = [outcome(text) for text in texts]
    for module in (cleaning, plaintext, rle, runs, scanning):
        monkeypatch.setattr(module, "PIECE", piece)
    monkeypatch.setattr(plaintext, "_CELLS_AT_ONCE", 3)
    assert [outcome(text) for text in texts] == expected


@pytest.mark.parametrize("format", FORMATS)
def test_where_cells_are_cut_into_batches_makes_no_difference(format, monkeypatch):
    pattern = life.soup(300, 150, 0.97, seed=2).shift(-31, 7) | life.pattern(HEADER + "900o!")
    expected = write(pattern._document, format).text
    monkeypatch.setattr(lists, "_WORDS_AT_ONCE", 3)
    monkeypatch.setattr(lists, "_BLOCKS_AT_ONCE", 6)
    monkeypatch.setattr(life106, "_CELLS_AT_ONCE", 50)
    monkeypatch.setattr(macrocell, "_NODES_AT_ONCE", 3)
    monkeypatch.setattr(plaintext, "_TILE_CELLS", 2**13)
    assert write(pattern._document, format).text == expected
