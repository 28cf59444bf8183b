"""Each limit on a file, from both sides, and the limit that Golly has."""

import pytest

import life
from life import limits
from life.errors import TooLargeError
from life.formats.writing import write
from tests.peers import bgolly, needs_bgolly

HEADER = "x = 1, y = 1\n"
SPAN = 10**18


@pytest.mark.parametrize(
    ("widest", "too_wide"),
    [
        (f"{HEADER}o{SPAN - 2}bo!", f"{HEADER}o{SPAN - 2}b2o!"),
        (f"{HEADER}o{SPAN - 1}$o!", f"{HEADER}o{SPAN - 1}$$o!"),
        (f"#Life 1.05\n#P -1 0\n*\n#P {SPAN - 2} 0\n*", f"#Life 1.05\n#P -2 0\n*\n#P {SPAN - 2} 0\n*"),
    ],
    ids=["across", "down", "life 1.05"],
)
def test_the_span(widest, too_wide):
    pattern = life.pattern(widest)
    assert (pattern.population, max(pattern.bounds[2:])) == (2, SPAN)
    assert life.pattern(pattern.to_rle()) == pattern
    with pytest.raises(TooLargeError, match=r"may span 10\^18 cells"):
        life.pattern(too_wide)


@pytest.mark.parametrize("tag", "b$")
@pytest.mark.parametrize(("count", "repeats"), [(SPAN - 1, 2), (2**59, 32), (10**14, 10_001)])
def test_counts_that_add_up_past_the_span_are_refused_even_if_64_bits_would_wrap(tag, count, repeats):
    with pytest.raises(TooLargeError, match=r"Line 2: .* may span 10\^18 cells"):
        life.pattern(f"{HEADER}o{f'{count}{tag}' * repeats}o!")


def test_many_wide_rows_do_not_add_up():
    assert life.pattern(HEADER + f"{SPAN - 1}bo$" * 40 + "!").bounds == (SPAN - 1, 0, 1, 40)


def test_a_wider_pattern_is_not_written_as_rle():
    with pytest.raises(TooLargeError, match=r"more than 10\^18 cells\. Save it as macrocell"):
        life.pattern([(0, 0), (SPAN, 0)]).to_rle()


def test_a_row_longer_than_the_longest_run_is_written_so_that_it_can_be_read():
    row = life.pattern(HEADER + "10000000o10000000o5o!")
    assert life.pattern(row.to_rle()) == row
    with pytest.raises(TooLargeError, match="10,000,000 long"):
        life.pattern(HEADER + "10000001o!")


@pytest.mark.parametrize("text", ["\n#CXRLE Gen={}\n" + HEADER + "o!", "[M2]\n#G {}\n*$\n4 1 0 0 0\n"])
def test_the_generation(text):
    assert life.pattern(text.format(10**150)).generation == 10**150
    for digits in (10**150 + 1, "9" * 5000):
        with pytest.raises(TooLargeError, match=r"Line 2: the generation is too large: the limit is 10\^150"):
            life.pattern(text.format(digits))


def test_cells_too_far_apart_to_hold(monkeypatch):
    monkeypatch.setattr(limits, "BRANCH_BYTES", limits.MEGABYTE)
    assert life.pattern(HEADER + "o999b" * 3000 + "!").population == 3000
    with pytest.raises(TooLargeError, match="so far apart"):
        life.pattern(HEADER + "o999999999999b" * 3000 + "!")


def test_a_file_that_could_not_be_opened_again_says_so(monkeypatch):
    soup = life.soup(64, 64, seed=1)._document
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    assert "cannot open this file again" in write(soup, "rle").loss


WITHIN_GOLLY = [(2**31 - 1, 0), (-(2**31), 0), (0, 2**31), (0, 1 - 2**31)]
BEYOND_GOLLY = [(2**31, 0), (-(2**31) - 1, 0), (0, 2**31 + 1), (0, -(2**31)), (2**32 + 5, 0)]


@pytest.mark.parametrize("cell", WITHIN_GOLLY + BEYOND_GOLLY)
def test_writing_what_golly_would_wrap_points_to_macrocell(cell):
    document = life.pattern([cell])._document
    for format in ("rle", "life106"):
        loss = write(document, format).loss
        assert ("32 bits" in loss and "macrocell" in loss) if cell in BEYOND_GOLLY else not loss
    assert not write(document, "macrocell").loss


@needs_bgolly
@pytest.mark.parametrize("cells", [WITHIN_GOLLY, *([cell] for cell in WITHIN_GOLLY + BEYOND_GOLLY)], ids=str)
def test_bgolly_misplaces_just_the_cells_that_we_say_it_will(cells, tmp_path):
    still = life.pattern(cells, "B/S0")
    for format in ("rle", "macrocell"):
        written = write(still._document, format)
        (tmp_path / "ours").write_text(written.text)
        bgolly(tmp_path / "ours", 1, tmp_path / "theirs.mc", "HashLife")
        assert (set(life.load(tmp_path / "theirs.mc")) != set(cells)) == bool(written.loss)
