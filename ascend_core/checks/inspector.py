"""Runs the checks: some beside each instruction as it computes, the rest on the finished trace."""

from collections.abc import Iterator

from ascend_core.checks.garbage import Garbage
from ascend_core.checks.hints import find_hints
from ascend_core.checks.marks import CLEAN, LEFTOVER, RANDOM_PADDING, REPEATED_PADDING
from ascend_core.checks.outputs import unwritten_outputs
from ascend_core.checks.overflow import Overflow
from ascend_core.checks.races import find_races
from ascend_core.checks.sums import erased_sums
from ascend_core.findings import Finding
from ascend_core.isa.vocabulary import Array
from ascend_core.machine.core import Machine
from ascend_core.machine.memory import by_round
from ascend_core.machine.pipes import Effect, Guard
from ascend_core.machine.table import Table
from ascend_core.machine.trace import Instruction, Place, Region
from ascend_core.run import Run

_CLEAN, _LEFTOVER = bytes([CLEAN]), bytes([LEFTOVER])
_PADDING = {True: bytes([RANDOM_PADDING]), False: bytes([REPEATED_PADDING])}
# A lost tail, or garbage in an output, follows from these, so they are listed first.
_CAUSES = ("rounded-down",)


class Inspector(Guard):
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.garbage = Garbage(machine)
        self.marks = self.garbage.marks
        self.overflow = Overflow(machine)
        self.regions: list[Region] = []  # that the trace touches

    def compute(
        self, instruction: Instruction, effect: Effect | None, operands: tuple[object, ...]
    ) -> None:
        marks, garbage = self.marks, self.garbage
        if instruction.place is not marks.place:
            marks.switch_to(instruction.place)
        if effect is None:
            self._scalar_work(instruction)
            return
        if garbage.doubtful:
            garbage.settle_doubts()

        written, reads = None, instruction.reads
        if not marks.are_clean(reads):
            written = garbage.follow(instruction, effect, operands)
        self.has_overflowed = False
        effect(*operands)
        # Only now is it known what a Gather reads.
        if instruction.reads is not reads and not marks.are_clean(instruction.reads):
            written = garbage.follow(instruction, effect, operands)
        if written is None:
            marks.fill(instruction.writes, _CLEAN)
        else:
            garbage.write(instruction, written)
        if instruction.padding:
            marks.fill(instruction.padding.accesses, _PADDING[instruction.padding.is_random])
        if self.has_overflowed:
            self.note_overflow(instruction, instruction)

    def _scalar_work(self, instruction: Instruction) -> None:
        if instruction.writes:
            self.marks.fill(instruction.writes, _CLEAN)
        elif not instruction.reads:
            self.garbage.settle_doubts()
            if instruction.call.name == "(end)":
                self.marks.forget_core()
        elif instruction.call.name != "DumpTensor" and not self.marks.are_clean(instruction.reads):
            self.garbage.read_by_scalar(instruction)

    def handed_out_again(self, place: Place, buffer: Region) -> None:
        if self.garbage.has_local_pointers:  # a write through one would leave no sign
            return
        if place is not self.marks.place:
            self.marks.switch_to(place)
        if self.garbage.doubtful:
            self.garbage.settle_doubts()
        size = buffer.end - buffer.start
        self.marks.fill(((buffer, buffer.start, size, 1, size),), _LEFTOVER)

    def overflowed(self, *_: object) -> None:
        self.has_overflowed = True

    def note_overflow(self, instruction: Instruction, original: Instruction) -> None:
        self.has_overflowed = False
        self.overflow.note(instruction, self.garbage.written.get(original))

    def state(self) -> object:
        return self.garbage.unsteady_reads, self.marks.on_chip()

    def stays_clean(self, instruction: Instruction, step: int, rounds: int) -> bool:
        marks = self.marks.in_global(instruction.reads)
        return not any(by_round(each, step, rounds).any() for each in marks)

    def wrote_again(self, instruction: Instruction, step: int, rounds: int) -> None:
        for each in self.marks.in_global(instruction.writes):
            by_round(each, step, rounds).fill(CLEAN)

    def check_trace(self, table: Table) -> None:
        """For a run that got to its end. One that was stopped has its cause already."""
        for finding in self._trace_findings(table):
            self.machine.report.add(finding)

    def _trace_findings(self, table: Table) -> Iterator[Finding]:
        machine, report = self.machine, self.machine.report
        touches, self.regions = table.touches.joined(), table.regions
        # What follows from a mistake in the same tensor would only bury that mistake.
        explained = report.tensors_with("queue-misuse")
        races = find_races(table, touches)
        yield from (each for each in races if each.values["tensor"] not in explained)
        explained |= report.tensors_with("race")
        yield from (
            each for each in self.garbage.findings() if each.values["tensor"] not in explained
        )
        yield from erased_sums(table.originals)
        yield from unwritten_outputs(machine, touches, self.regions)
        if not report.has_errors():
            yield from self.overflow.findings()

    def findings(self, run: Run, rows: Array) -> list[Finding]:
        """With hints, and with rows of the run in place of indices in the trace."""
        report = self.machine.report
        if not report.has_errors():
            for finding in find_hints(run, self.machine, self.regions):
                report.add(finding)
        findings = report.findings()
        for finding in findings:
            finding.rows = tuple(int(rows[index]) for index in finding.rows)
        if any(finding.kind in ("unwritten-output", "uninitialised") for finding in findings):
            findings.sort(key=lambda finding: finding.kind not in _CAUSES)
        return findings
