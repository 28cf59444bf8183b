"""States go into bit planes and come back, whatever codes a rule chooses."""

import numpy as np
import pytest

from life.cells import bits
from life.cells.coding import TWO_STATES, StateCoding, coding_of
from life.rules import parse_rule

CODINGS = {
    "life": TWO_STATES,
    **{f"generations {states}": coding_of(parse_rule(f"23/3/{states}")) for states in (3, 4, 6, 130, 256)},
    "binary": StateCoding(tuple(range(5))),
    "shuffled": StateCoding((0, 1, 6, 3, 8)),
}
every_coding = pytest.mark.parametrize("coding", CODINGS.values(), ids=CODINGS)


def every_state(coding):
    return (np.random.default_rng(1).permutation(64 * 64) % coding.states).astype(np.uint8).reshape(64, 64)


def block_of(states, coding):
    return bits.cut_into_blocks(bits.pack(states, coding), 0, 0, coding).bits


@every_coding
def test_each_plane_holds_one_bit_of_a_cells_code(coding):
    states = every_state(coding)
    (block,) = block_of(states, coding).tolist()
    for (y, x), state in np.ndenumerate(states):
        assert sum((rows[y] >> x & 1) << plane for plane, rows in enumerate(block)) == coding.codes[state]


@every_coding
def test_packed_states_come_back(coding):
    states = every_state(coding)
    assert np.array_equal(bits.unpack(block_of(states, coding), coding), [states])


@every_coding
@pytest.mark.parametrize("target", CODINGS.values(), ids=CODINGS)
def test_recoding_keeps_the_states_that_are_asked_for_and_no_others(coding, target):
    states, shared = every_state(coding), range(min(coding.states, target.states))
    for kept in (shared, shared[1::2], ()):
        expected = block_of(states * np.isin(states, kept), target)
        assert np.array_equal(coding.recode(block_of(states, coding), target, kept), expected)


@every_coding
def test_planes_that_spell_no_state_are_made_dead(coding):
    every_code = (np.arange(64 * 64) % 2**coding.planes).reshape(64, 64)

    def as_block(codes):
        planes = [np.packbits(codes >> plane & 1, axis=1, bitorder="little") for plane in range(coding.planes)]
        return np.stack(planes).view(np.uint64).reshape(1, coding.planes, 64)

    assert np.array_equal(coding.valid(as_block(every_code)), as_block(every_code * np.isin(every_code, coding.codes)))


def test_rules_share_a_coding_just_when_their_states_are_coded_alike():
    assert coding_of(parse_rule("B2/S:T9,9")) == TWO_STATES
    assert coding_of(parse_rule("23/3/5")) == coding_of(parse_rule("/2/5")) != coding_of(parse_rule("23/3/4"))
