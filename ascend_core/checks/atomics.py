"""Atomic stores of one kind need no order among themselves, but do against everything else."""

from collections.abc import Iterator

import numpy as np

from ascend_core.checks.conflicts import Pairs, conflicts
from ascend_core.isa.vocabulary import Array
from ascend_core.machine.touches import Touches

ATOMICS = ("", "Add", "Max", "Min")


def conflicts_with_atomics(
    touches: Touches, chosen: Array, atomic: Array, unit: int
) -> Iterator[Pairs]:
    """The conflicts among the chosen touches. `atomic` is each one's place in ATOMICS."""
    is_atomic = atomic > 0
    chosen = chosen & (touches.writes | ~is_atomic)  # its write stands for its read too
    # Only neighbours are paired, and an atomic neighbour would hide the stores behind it. So they
    # are also searched as if they were reads: against plain writes, and against plain reads.
    roles = [touches.writes]
    if is_atomic.any():
        roles += [touches.writes & ~is_atomic, ~is_atomic]
    entries = np.flatnonzero(chosen)
    for writes in roles:
        for earlier, later, address in conflicts(
            touches._replace(writes=writes).only(entries), unit
        ):
            earlier, later = entries[earlier], entries[later]
            commute = is_atomic[earlier] & (atomic[earlier] == atomic[later])
            clash = (touches.writes[earlier] | touches.writes[later]) & ~commute
            yield earlier[clash], later[clash], address[clash]
