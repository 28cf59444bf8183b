"""Groups cells by chains of near neighbours.

Each row's cells are first joined into runs, so that the wider the reach, the fewer things there are to link.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from life.analysis.shapes import Members, Shape
from life.work import Work

Keys = NDArray[np.int64]  # y * stride + x

_LOOKS_A_SLICE = 16_384  # a look is from one run at one row below it
_MOST_SLICES = 16  # each one passes over all the runs


def clusters(shape: Shape, reach: int) -> Work[list[Members]]:
    """The cells' indices, grouped by chains of cells no more than `reach` apart."""
    if not len(shape):
        return []
    x, y = (_closed_up(shape[:, axis], reach + 1) for axis in (0, 1))
    stride = int(x.max()) + reach + 1
    keys = y * stride + x
    breaks = np.ones(len(keys) + 1, np.bool_)
    breaks[1:-1] = keys[1:] - keys[:-1] > reach
    leader_of_run = yield from _leaders(keys[breaks[:-1]], keys[breaks[1:]], stride, reach)
    if not leader_of_run.any():
        return [np.arange(len(shape), dtype=np.intp)]
    leader = leader_of_run[breaks[:-1].cumsum(dtype=np.intp) - 1]
    order = leader.argsort(kind="stable")
    starts = (np.flatnonzero(np.diff(leader[order])) + 1).tolist()
    return [order[start:stop] for start, stop in pairwise([0, *starts, len(order)])]


def _leaders(starts: Keys, ends: Keys, stride: int, reach: int) -> Work[Members]:
    """For each run, the first run of its group."""
    leader = np.arange(len(starts), dtype=np.intp)
    rows_below = np.arange(1, reach + 1, dtype=np.int64)[:, None] * stride
    runs_a_slice = max(_LOOKS_A_SLICE // reach, len(starts) // _MOST_SLICES)
    for begin in range(0, len(starts), runs_a_slice):
        if begin:
            yield
        batch = slice(begin, begin + runs_a_slice)
        first = ends.searchsorted((starts[batch] + (rows_below - reach)).ravel())
        counts = starts.searchsorted((ends[batch] + (rows_below + reach)).ravel(), side="right") - first
        looks = np.arange(len(first), dtype=np.intp).repeat(counts)
        place_in_look = np.arange(len(looks), dtype=np.intp) - (counts.cumsum(dtype=np.intp) - counts)[looks]
        _unite(leader, begin + looks % len(starts[batch]), first[looks] + place_in_look)
    return leader


def _unite(leader: Members, ones: Members, others: Members) -> None:
    """Join the groups of each pair. Every run points straight at its group's first, before and after."""
    while len(ones):
        ones, others = leader[ones], leader[others]
        apart = ones != others
        ones, others = ones[apart], others[apart]
        np.minimum.at(leader, np.maximum(ones, others), np.minimum(ones, others))
        while ((further := leader[leader]) != leader).any():
            leader[:] = further


def _closed_up(coordinates: NDArray[np.int64], gap: int) -> NDArray[np.int64]:
    """Small coordinates with the same short distances, so that far-flung cells cannot overflow a key."""
    least = int(coordinates.min())
    if int(coordinates.max()) - least < 2**30:
        return coordinates - least
    distinct, which = np.unique(coordinates, return_inverse=True)
    return np.minimum(np.diff(distinct, prepend=distinct[0]), gap).cumsum()[which]
