"""Touches that the search for races can leave out, and that would cost it most."""

import numpy as np

from ascend_core.isa.vocabulary import Array
from ascend_core.machine.touches import Touches
from ascend_core.machine.trace import Region

MANY = 16  # below this, a shortcut costs more than it saves


def repeats_in_order(touches: Touches, on_vector: Array) -> Array:
    """Vector accesses that come between two just like them, with no other pipe's in between.

    What is ordered before the first of those, or after the last, is ordered against them all.
    """
    stretch = np.cumsum(~on_vector)
    entries = np.flatnonzero(on_vector & (np.bincount(stretch)[stretch] > MANY))
    keys = np.array([stretch[entries], *touches.only(entries)[1:]])  # all but the instruction
    order = np.lexsort(keys)
    same = (np.diff(keys[:, order]) == 0).all(axis=0)
    repeated = np.zeros(len(stretch), bool)
    repeated[entries[order[1:-1][same[:-1] & same[1:]]]] = True
    return repeated


def written_once(touches: Touches, regions: list[Region]) -> Array:
    """Stores of many rows each, to an array that is never read and has no byte written twice."""
    rows, counts = np.bincount(touches.region, touches.rows), np.bincount(touches.region)
    is_once = np.zeros(len(regions), bool)
    for number in np.flatnonzero(rows > MANY * counts):
        if regions[number].memory == "GM":
            own = touches.only(touches.region == number)
            if own.writes.all():
                reached = np.count_nonzero(own.covered(regions[number]))
                is_once[number] = reached == np.sum(own.rows * own.row_bytes)
    return np.asarray(is_once[touches.region])
