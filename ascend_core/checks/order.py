"""Happens-before: which instructions must have ended when another starts, whatever the timing.

A lane is one pipe of one block's core. A wait for an instruction is a wait for all of its lane up
to it, and holds back the rest of the waiting lane. So one number for each lane says everything
that an instruction knows to have ended: a vector clock.
"""

from functools import cached_property

import numpy as np

from ascend_core.isa.vocabulary import Array
from ascend_core.machine.table import NONE, Table

# The hardware keeps S in order, and the vendor's compiler puts barriers between vector
# instructions. In any other pipe, an instruction may start before the one ahead of it has ended.
IN_ORDER = ("S", "V")


class Order:
    def __init__(self, table: Table) -> None:
        self.core, self.pipe, self._pipes = table.place, table.pipe, table.pipes
        self.lane, self._by_lane, anchors = table.lane, table.by_lane, table.anchor

        later, earlier, _ = table.waits
        crosses = self.core[earlier] != self.core[later]
        self._signals = earlier[crosses], later[crosses]

        # For each instruction and each pipe of its core: the latest instruction known to be over.
        known = np.full((table.length + 1, len(self._pipes)), NONE, np.int32)
        # Whatever the scalar unit issues comes after what it has done itself, and so has waited
        # for. Which blocks share a core is not promised, so one block's end orders nothing.
        on_scalar = self._pipes.index("S")
        known[:-1, on_scalar] = np.where(self.core[anchors] == self.core, anchors, NONE)
        earlier, later = earlier[~crosses], later[~crosses]
        np.maximum.at(known, (later, self.pipe[earlier]), earlier.astype(np.int32))
        for pipe in range(len(self._pipes)):
            known[:-1, pipe] = self._carried_along_lanes(known[:-1, pipe])
        # A chain of waits need not visit any pipe twice, so this is Floyd and Warshall's closure.
        for pipe in range(len(self._pipes)):
            np.maximum(known, known.take(known[:, pipe], axis=0), out=known)
        self._known = known

    def is_on(self, *pipes: str) -> Array:
        """For each instruction, whether it is on one of these pipes."""
        return np.asarray(np.array([pipe in pipes for pipe in self._pipes])[self.pipe])

    def ends_before(self, earlier: Array, later: Array) -> Array:
        """For each pair of indices, whether the first is sure to end before the second starts."""
        is_known = self._known[later, self.pipe[earlier]] >= earlier
        is_known |= (self.pipe[earlier] == self.pipe[later]) & self._keeps_order[later]
        ordered: Array = is_known & (self.core[earlier] == self.core[later])
        if len(self._signals[0]) and not ordered.all():
            gates, heard, column = self._from_other_cores
            earlier, later = earlier[~ordered], later[~ordered]
            latest = heard[gates[later], column[self.lane[earlier], None]].max(axis=1)
            ordered[~ordered] = latest >= earlier
        return ordered

    @cached_property
    def _keeps_order(self) -> Array:
        return self.is_on(*IN_ORDER)

    def _carried_along_lanes(self, values: Array) -> Array:
        """For each instruction, the greatest value of its own and those before it in its lane."""
        lift = self.lane[self._by_lane] * (len(values) + 1)  # puts each lane above the one before
        carried = np.empty_like(values)
        carried[self._by_lane] = np.maximum.accumulate(values[self._by_lane] + lift) - lift
        return carried

    @cached_property
    def _from_other_cores(self) -> tuple[Array, Array, Array]:
        """Clocks over every core's lanes. Only a gate, which waits for another core, needs one.

        Returns the latest gate in each pipe that each instruction comes after; each gate's clock;
        and each lane's column in those clocks.
        """
        count, pipes = len(self.lane), np.arange(len(self._pipes))
        senders, receivers = self._signals
        waiting, firsts = np.unique(receivers, return_index=True)
        number = np.full(count, NONE)
        number[waiting] = np.arange(len(waiting))
        latest_gate = np.append(self._carried_along_lanes(number), NONE)
        reached = self._known[:-1].copy()
        reached[np.arange(count), self.pipe] = np.arange(count)
        gates = latest_gate[reached]

        lanes = (np.unique(self.core[senders])[:, None] * len(pipes) + pipes).ravel()
        column = np.full((self.core.max() + 1) * len(pipes), NONE)
        column[lanes] = np.arange(len(lanes))
        heard = np.full((len(waiting) + 1, len(lanes) + 1), NONE, np.int32)
        previous: dict[int, int] = {}  # gate, by lane
        clocks: dict[bytes, Array] = {}  # every core at a barrier hears the same
        for gate, sets in enumerate(np.split(senders, firsts[1:])):
            if (key := sets.tobytes()) not in clocks:
                clocks[key] = heard[gates[sets].ravel()].max(axis=0)
                columns = column[self.core[sets, None] * len(pipes) + pipes]
                np.maximum.at(clocks[key], columns, reached[sets])
            lane = self.lane[waiting[gate]]
            heard[gate] = np.maximum(clocks[key], heard[previous.get(lane, NONE)])
            previous[lane] = gate
        return gates, heard, column
