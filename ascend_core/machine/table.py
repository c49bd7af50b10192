"""A finished trace as columns, with every round of its loops written out."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ascend_core.isa.vocabulary import Array
from ascend_core.machine.touches import Touches
from ascend_core.machine.trace import Instruction, Loop, numbered

NONE = -1  # in place of an index. It picks the last entry, so some columns get an extra one.


class Waits(NamedTuple):
    """One entry for each wait, in the trace's order."""

    instruction: Array  # which waits
    other: Array  # for which
    call: Array  # that asked for the wait: an index into `Table.calls`


class Table:
    """Each column has an entry for each instruction. `call`, `pipe` and `place` index lists."""

    def __init__(self, trace: list[Instruction], loops: Sequence[Loop] = ()) -> None:
        self.trace, self.length = trace, len(trace)
        self._write_out(loops)
        originals = self.originals

        waits = [wait for each in originals for wait in each.waits]
        calls, self.calls = numbered([each.call for each in originals] + [w[1] for w in waits])
        places, self.places = numbered([each.place for each in originals])
        self.call, self.place = calls[self.original], places[self.original]
        pipes, self.pipes = numbered([call.pipe for call in self.calls])
        self.pipe = pipes[self.call]
        self.lane = self.place * len(self.pipes) + self.pipe  # one pipe of one place
        self.by_lane = np.argsort(self.lane, kind="stable")
        self.by_place = np.argsort(self.place, kind="stable")  # cores that wait take turns
        self.cycles = self._column("cycles", float)
        self.transferred = self._column("transferred", int)
        self.operations = self._column("operations", int)
        self.issue_cycles = self._column("issue_cycles", float) + self._more_issue_cycles
        anchors = np.array([each.anchor.index if each.anchor else NONE for each in originals])
        self.anchor = self._meant(np.arange(self.length), anchors[self.original])

        waiting, entry = self._entries(len(each.waits) for each in originals)
        others = np.array([other.index for other, _ in waits], np.int64)[entry]
        self.waits = Waits(waiting, self._meant(waiting, others), calls[len(originals) :][entry])
        self._list_touches()

    def of_calls(self, name: str, dtype: type = object) -> Array:
        """One attribute of each call. Index it with `call`."""
        return np.array(list(map(attrgetter(name), self.calls)), dtype)

    def _write_out(self, loops: Sequence[Loop]) -> None:
        """In a loop, the trace has one object for the same instruction of every round."""
        rows = np.arange(self.length)
        self._since_original = np.zeros(self.length, np.int64)  # in instructions
        self._moved = np.zeros(self.length, np.int64)  # in bytes of global memory
        self._more_issue_cycles = np.zeros(self.length)
        self._recent_from = np.full(self.length, self.length)  # the round before its original
        self._last = np.append(rows, NONE)  # the same instruction in its loop's last round
        for loop in loops:
            length, turns = len(loop.steps), np.arange(loop.again + 1)
            whole = slice(loop.start, loop.start + len(turns) * length)
            self._since_original[whole] = np.repeat(turns * length, length)
            self._moved[whole] = np.outer(turns, loop.steps).ravel()
            self._more_issue_cycles[whole] = np.repeat(turns * loop.issue_cycles, length)
            self._recent_from[whole] = loop.start - length
            self._last[loop.start : loop.start + length] += loop.again * length
        is_original = self._since_original == 0
        self.originals = [self.trace[row] for row in np.flatnonzero(is_original).tolist()]
        self.original = (np.cumsum(is_original) - 1)[rows - self._since_original]

    def _column(self, name: str, dtype: type) -> Array:
        values = list(map(attrgetter(name), self.originals))
        return np.asarray(np.array(values, dtype)[self.original])

    def _entries(self, counts: Iterable[int]) -> tuple[Array, Array]:
        """For a list with so many entries for each original: the whole trace's, and whose."""
        sizes = np.fromiter(counts, np.int64, len(self.originals))
        return ranges((np.cumsum(sizes) - sizes)[self.original], sizes[self.original])

    def _meant(self, rows: Array, named: Array) -> Array:
        """The instructions that rows wait for, given those that their originals name."""
        is_recent = named >= self._recent_from[rows]
        return np.where(is_recent, named + self._since_original[rows], self._last[named])

    def _list_touches(self) -> None:
        originals = self.originals
        accesses = [access for each in originals for access in each.reads + each.writes]
        regions, *numbers = zip(*accesses, strict=True) if accesses else [()] * 5
        region, self.regions = numbered(regions)
        counts = np.array([n for each in originals for n in (len(each.reads), len(each.writes))])
        writes = np.repeat(np.tile([False, True], len(originals)), counts)
        row, entry = self._entries((counts[::2] + counts[1::2]).tolist())
        start, *shape = (np.fromiter(each, np.int64, len(each))[entry] for each in numbers)
        self.is_global = np.array([each.memory == "GM" for each in self.regions], bool)
        start += self._moved[row] * self.is_global[region[entry]]
        self.touches = Touches(row, writes[entry], region[entry], start, *shape)


def in_groups(rows: Array, column: Array) -> list[Array]:
    """Rows that are sorted by a column, cut wherever its value changes."""
    return np.split(rows, np.flatnonzero(np.diff(column[rows])) + 1)


def ranges(firsts: Array, counts: Array) -> tuple[Array, Array]:
    """range(first, first + count) for each, end to end: which range, and the numbers in it."""
    which = np.repeat(np.arange(len(counts)), counts)
    return which, np.arange(len(which)) + (firsts - np.cumsum(counts) + counts)[which]
