"""The event-driven schedule.

Each pipe works through its instructions in order. It is a generator, which pauses when it needs
the end time of an instruction that has not ended yet. Only transfers compete with other cores, so
when every pipe has paused, the earliest transfer is served, and the pipes that needed it go on.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from ascend_core.chips import Chip
from ascend_core.isa.vocabulary import Array
from ascend_core.machine.table import NONE, Table, in_groups
from ascend_core.timing.bandwidth import GlobalMemory
from ascend_core.timing.transfers import list_transfers

NOT_YET = -1.0
TURN = -1  # a pipe that yields this has asked for a transfer, and goes on when its turn comes

Worker = Iterator[int]  # yields TURN, or the index of the instruction whose end it needs


class Schedule(NamedTuple):
    """Times in microseconds from the launch, by an instruction's index."""

    issued: Array
    start: Array
    end: Array
    idle_from: Array  # from here to its start, only `cause` held it back
    cause: Array  # an entry of the table's waits, or NONE
    works_from: Array  # from its start to here, it only waited out a latency
    shared: Array  # how much sooner it would have ended, had shared memory been idle
    shared_busy_us: dict[str, float]


def schedule(table: Table, chip: Chip) -> Schedule:
    return _Scheduler(table, chip).run()


class _Scheduler:
    def __init__(self, table: Table, chip: Chip) -> None:
        self.table, self.chip, count = table, chip, table.length
        self.transfers = list_transfers(table, chip)
        self.memory = GlobalMemory(chip, self.transfers.lines)
        # The extra last entry is the launch, for the instructions that have no anchor.
        self.end = [NOT_YET] * count + [0.0]
        self.ready, self.works_from, self.alone = [0.0] * count, [0.0] * count, [0.0] * count
        self.cause = [NONE] * count

        group = np.array([place.group for place in table.places])[table.place]
        launched = (chip.launch_ns + group * chip.next_core_ns) / 1000
        self.delay = np.where(table.anchor == NONE, launched, table.issue_cycles / chip.clock_mhz)
        waits = table.waits
        self.first_wait = np.searchsorted(waits.instruction, np.arange(count + 1))
        self.waited_for: list[int] = waits.other.tolist()
        self.by_unit_flag: list[bool] = (table.of_calls("pipe") != "S")[waits.call].tolist()

        self.runnable: list[Worker] = []
        self.paused: dict[int, list[Worker]] = defaultdict(list)
        # When each transfer arrives. Its index breaks ties, so every run is the same.
        self.arrivals: list[tuple[float, int, int]] = []

    def run(self) -> Schedule:
        table = self.table
        lanes = in_groups(table.by_lane, table.lane)
        workers = [self.work(number, rows) for number, rows in enumerate(lanes)]

        runnable, paused, arrivals = self.runnable, self.paused, self.arrivals
        runnable += workers
        while runnable or arrivals:
            worker = runnable.pop() if runnable else workers[heappop(arrivals)[2]]
            if (needed := next(worker, TURN)) != TURN:
                paused[needed].append(worker)

        end, free = np.array(self.end), np.zeros(table.length)
        for rows in lanes:
            free[rows[1:]] = end[rows[:-1]]
        issued = end[table.anchor] + self.delay
        return Schedule(
            issued=issued,
            start=np.maximum(self.ready, free),
            end=end[:-1],
            idle_from=np.maximum(issued, free),
            cause=np.array(self.cause),
            works_from=np.array(self.works_from),
            shared=np.where(table.transferred, end[:-1] - self.alone, 0),
            shared_busy_us=self.memory.busy_us(),
        )

    def work(self, number: int, rows: Array) -> Worker:
        table, chip, transfers, serve = self.table, self.chip, self.transfers, self.memory.serve
        end, readies, works_from, alone = self.end, self.ready, self.works_from, self.alone
        waited_for, by_unit_flag, cause = self.waited_for, self.by_unit_flag, self.cause
        runnable, paused, arrivals = self.runnable, self.paused, self.arrivals
        pipe = table.trace[rows[0]].call.pipe
        cycles = {"MTE1": chip.mte1_latency_cycles, "M": chip.mmad_latency_cycles}.get(pipe, 0)
        filling = cycles / chip.clock_mhz
        ready = free = 0.0  # when nothing holds the next instruction back; when the pipe is free
        trails = 0.0  # the end of the instruction that it follows through a unit flag

        columns = (
            rows,
            table.anchor[rows],
            self.delay[rows],
            self.first_wait[rows + 1],
            self.first_wait[rows],
            table.cycles[rows] / chip.clock_mhz,
            transfers.kind[rows],
        )
        for index, anchor, delay, last_wait, wait, duration, transfer in zip(
            *(column.tolist() for column in columns), strict=True
        ):
            if end[anchor] == NOT_YET:
                yield anchor
            if (issued := end[anchor] + delay) > ready:
                ready = issued

            while wait < last_wait:
                other = waited_for[wait]
                if end[other] == NOT_YET:
                    yield other
                if (until := end[other]) > ready:
                    if by_unit_flag[wait]:  # it follows fractal by fractal
                        trails, until = until, max(ready, works_from[other])
                    ready = until
                    if ready > issued and ready > free:
                        cause[index] = wait
                wait += 1
            readies[index] = ready

            if transfer:
                # A copy's latency runs from when it is ready, even while the one before it works.
                if (arrives := ready + transfer.latency) < free:
                    arrives = free
                if runnable or (arrivals and arrivals[0][0] <= arrives):
                    heappush(arrivals, (arrives, index, number))
                    yield TURN
                start, alone[index], free = serve(transfer, transfers.at[index], ready, arrives)
            else:
                start = ready if ready > free else free
                if filling and duration:  # likewise, a fed pipe hides the time to fill it
                    start = max(ready + filling, free)
                elif pipe == "S":
                    start = max([start, *self._flags_arrive(index)])
                free = start + duration
            if trails > free:
                free = trails
            works_from[index], end[index] = start, free
            if index in paused:
                runnable += paused.pop(index)

    def _flags_arrive(self, index: int) -> Iterator[float]:
        trace = self.table.trace
        for other in self.waited_for[self.first_wait[index] : self.first_wait[index + 1]]:
            if trace[other].place is not trace[index].place:
                yield self.end[other] + self.chip.cross_core_ns / 1000
