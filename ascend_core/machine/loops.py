"""Runs the middle rounds of a loop without going through their calls one by one.

If a round leaves a core as it found it, and finds nothing wrong, then so will the next, unless it
reaches other data in global memory. So only the addresses there need checking again, and only the
values need computing. The trace lists the same instructions once more for each such round.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import repeat
from operator import call
from time import monotonic

import numpy as np

from ascend_core.machine.buffers import QueueBuffer
from ascend_core.machine.core import Core
from ascend_core.machine.memory import GLOBAL_BASE, by_round
from ascend_core.machine.pipes import Flag
from ascend_core.machine.trace import Access, Instruction, Loop


class Moment:
    """All about a core that decides what its next calls will do, apart from values."""

    def __init__(self, core: Core) -> None:
        self.index, self.issue_cycles = len(core.trace), core.issue_cycles
        self.is_blocked = bool(core.stuck)
        self.facts: list[object] = [
            (core.mask, core.is_counting, core.machine.report.total, core.guard.state()),
            [tuple(calls) for calls in core.unanswered.values()],
        ]
        self.awaited: list[Instruction] = []  # that a later instruction may have to wait for
        for pipe in core.pipes.values():
            self.facts.append([call for _, call in pipe.waits.values()])
            self.awaited += [pipe.latest, *(other for other, _ in pipe.waits.values())]
        for flag in core.flags.values():
            self._note(flag)
        for buffer in core.regions.values():
            if isinstance(buffer, QueueBuffer):
                self.facts += [buffer.state, buffer.taken_by, buffer.freed_by]
                self.facts.append(tuple(buffer.queue.queued))
                self._note(buffer.emptied)
                self._note(buffer.handed_on or buffer.filled)

    def _note(self, flag: Flag) -> None:
        self.facts.append((flag.source, flag.target, [len(each) for each in flag.sets]))
        self.awaited += [instruction for each in flag.sets for instruction in each]

    def seen_from(self, length: int) -> object:
        """The latest `length` instructions go by their age, and older ones by their index."""
        ages = [
            each.index - self.index if each.index >= self.index - length else each.index
            for each in self.awaited
        ]
        return self.facts, ages


def go_round(core: Core, moments: tuple[Moment, ...], most: int, deadline: float) -> int:
    """Repeat the latest round up to `most` times, if that is safe. Returns how many it did.

    The moments are from before, between and after the latest two rounds.
    """
    before, between, after = moments
    first, second = core.trace[before.index : between.index], core.trace[between.index :]
    is_steady = (
        [each.call for each in first] == [each.call for each in second]
        and not any(moment.is_blocked for moment in moments)
        and between.seen_from(len(second)) == after.seen_from(len(second))
    )
    if not (second and is_steady) or any(each.call.name.startswith("Gather") for each in second):
        return 0  # what a Gather reads depends on values

    steps = [_address(now) - _address(then) for then, now in zip(first, second, strict=True)]
    moving = [(each, step) for each, step in zip(second, steps, strict=True) if step]
    for instruction, step in moving:
        most = min(most, *(_room(each, step) for each in _in_global(instruction)))
    if core.compute_values:
        if not all(core.guard.stays_clean(each, step, most) for each, step in moving):
            return 0
        most = _compute(core, second, steps, most, deadline)
        for instruction, step in moving:
            core.guard.wrote_again(instruction, step, most)

    issuing = after.issue_cycles - between.issue_cycles
    core.machine.loops.append(Loop(between.index, most, steps, issuing))
    core.trace += second * most
    core.issue_cycles += issuing * most
    return most


def _in_global(instruction: Instruction) -> list[Access]:
    return [each for each in instruction.reads + instruction.writes if each[0].memory == "GM"]


def _address(instruction: Instruction) -> int:
    return next((access[1] for access in _in_global(instruction)), 0)


def _room(access: Access, step: int) -> int:
    """How many steps an access can take before it leaves its array."""
    region, address, row_bytes, rows, pitch = access
    end = address + (rows - 1) * pitch + row_bytes
    return (region.end - end if step > 0 else address - region.start) // abs(step)


def _compute(
    core: Core, instructions: list[Instruction], steps: list[int], most: int, deadline: float
) -> int:
    guard, watcher = core.guard, core.watcher
    guard.has_overflowed = False
    work: list[tuple[Instruction, int, Iterator[object]]] = []
    for instruction, step, (effect, operands) in zip(
        instructions, steps, core.recording or (), strict=True
    ):
        moving = [_in_each_round(core, operand, step, most) for operand in operands]
        work.append((instruction, step, map(call, repeat(effect or tuple), *moving)))

    for turn in range(1, most + 1):
        if monotonic() > deadline:
            return turn - 1
        for instruction, step, effects in work:
            next(effects)
            if guard.has_overflowed:
                guard.note_overflow(_later(instruction, turn * len(work), turn * step), instruction)
            if watcher:
                watcher(instruction, turn * step)
    return most


def _in_each_round(core: Core, operand: object, step: int, rounds: int) -> Iterable[object]:
    global_memory = core.memory[GLOBAL_BASE:]
    if step and isinstance(operand, np.ndarray) and np.may_share_memory(operand, global_memory):
        return by_round(operand, step, rounds)
    return repeat(operand)


def _later(instruction: Instruction, instructions: int, size: int) -> Instruction:
    writes = tuple(
        (region, address + size * (region.memory == "GM"), row_bytes, rows, pitch)
        for region, address, row_bytes, rows, pitch in instruction.writes
    )
    return replace(instruction, index=instruction.index + instructions, writes=writes)
