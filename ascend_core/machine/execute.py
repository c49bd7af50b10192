"""Runs a launch's cores, one at a time. The timing lays them side by side afterwards.

A core runs until it ends, or until it must wait for another. It is then stopped, with the calls
that it had logged put aside, and goes on when its flag has come.
"""

from functools import partial

import numpy as np

from ascend_core.findings import KernelError
from ascend_core.isa.vocabulary import CUBE, Array
from ascend_core.machine import cross_core, matmul
from ascend_core.machine.core import Core, Machine
from ascend_core.machine.flags import report_flags_left_set
from ascend_core.machine.memory import ARGUMENTS_BASE, LOCAL_BASES
from ascend_core.machine.queues import report_leaks
from ascend_core.machine.replay import Replayer
from ascend_core.machine.sandbox import BlockedError, Identity, Past
from ascend_core.machine.trace import Allocation, Call, Instruction, Place


class _Launch:
    def __init__(self, machine: Machine, tiling_key: int) -> None:
        self.machine = machine
        self.tiling_key = tiling_key
        self.replayer = Replayer(machine)
        site = machine.sandbox.entry.site
        self.start, self.end = Call("(start)", site), Call("(end)", site)
        self.starts: list[Instruction] = []
        self.ends: dict[Place, Instruction] = {}
        self.allocations: dict[str, list[Allocation]] = {}  # of the fullest core of each kind
        # For each stopped core: how to catch up, unless its code has ended; and its memories.
        self.stopped: dict[Core, tuple[Past | None, dict[int, Array]]] = {}

    def run(self) -> None:
        machine, unit = self.machine, self.machine.unit
        start_cycles = machine.chip.start_cycles * machine.bookkeeping_cost
        for group in range(unit.blocks):
            # With more blocks than cores, each core takes its next when it has finished one.
            while any(core.place.group <= group - unit.blocks_at_once for core in self.stopped):
                self._resume_some()
            for place in unit.places(group):
                self.starts.append(Instruction(self.start, start_cycles, place=place))
                self._take_turn(Core(machine, self.starts[-1]), Past())
        while self.stopped:
            self._resume_some()
        cross_core.report_flags_left_set(machine)

    def _resume_some(self) -> None:
        ready = [core for core in self.stopped if cross_core.can_go_on(core)]
        if not ready:
            started = {(start.place.unit, start.place.block) for start in self.starts}
            raise cross_core.deadlock(self.machine, list(self.stopped), started)
        for core in ready:
            past, memories = self.stopped.pop(core)
            for base, contents in memories.items():
                core.memory[base : base + len(contents)] = contents
            self._take_turn(core, past)

    def _take_turn(self, core: Core, past: Past | None) -> None:
        sandbox = self.machine.sandbox
        sandbox.on_replay = partial(self.replayer.replay, core)
        try:
            if core.put_aside is not None:
                sandbox.on_replay()
            if past:
                try:
                    sandbox.run_block(self._identity(core), ARGUMENTS_BASE, past)
                except BlockedError:
                    past = sandbox.past()
                    raise
            core.allocator.check_capacity()
            matmul.finish(core, self.end)
            core.drain(self.end)
        except BlockedError:
            # Every core has its on-chip memories at the same addresses.
            sizes = {LOCAL_BASES[name]: core.chip.capacity(name) for name in core.poisoned}
            memories = {
                base: core.memory[base : base + size].copy() for base, size in sizes.items()
            }
            self.stopped[core] = (past, memories)
        except KernelError:
            self.allocations[core.place.unit] = core.own_allocations()
            raise
        else:
            report_flags_left_set(core)
            report_leaks(core)
            self.ends[core.place] = core.scalar.latest
        fullest = self.allocations.get(core.place.unit, [])
        self.allocations[core.place.unit] = max(fullest, core.own_allocations(), key=_total_bytes)

    def _identity(self, core: Core) -> Identity:
        unit, place = self.machine.unit, core.place
        is_cube, sub_blocks = core.unit == CUBE, unit.count(place.unit)
        return Identity(place.block, unit.blocks, self.tiling_key, is_cube, sub_blocks, place.group)

    def put_blocks_on_cores(self) -> None:
        latest: dict[int, Instruction | None] = {}
        for start in self.starts:
            self.machine.unit.locate(start.place)
            start.anchor = latest.get(start.place.core)
            latest[start.place.core] = self.ends.get(start.place)


def execute(machine: Machine, tiling_key: int) -> tuple[list[Allocation], bool]:
    """Fill in the machine's trace and report.

    Returns the fullest block's use of on-chip memory, and whether every block ran to its end.
    """
    launch, finished = _Launch(machine, tiling_key), True
    try:
        with np.errstate(all="ignore", over="call", call=machine.guard.overflowed):
            launch.run()
    except KernelError as stop:
        finished = False
        for finding in stop.findings:
            machine.report.add(finding)
    launch.put_blocks_on_cores()
    return [each for kind in launch.allocations.values() for each in kind], finished


def _total_bytes(allocations: list[Allocation]) -> int:
    return sum(each.count * each.bytes_each for each in allocations)
