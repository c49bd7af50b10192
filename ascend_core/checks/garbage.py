"""Follows data that nothing wrote, from the instruction that first reads it to where it matters.

Computing on garbage is normal in padding lanes. It is a mistake only if it is still in an output
when the kernel ends, or if GetValue hands it to the kernel's own code.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ascend_core.checks.marks import (
    BYTE,
    CLEAN,
    FIRST_ORIGIN,
    LEFTOVER,
    RANDOM_PADDING,
    REPEATED_PADDING,
    UNWRITTEN,
    Marks,
)
from ascend_core.checks.spread import spread
from ascend_core.findings import Finding, error, warning
from ascend_core.isa.forms import Form
from ascend_core.isa.vocabulary import BLOCK, DTYPES, Array
from ascend_core.machine.core import Machine
from ascend_core.machine.memory import GlobalArray, holds_poison, rows
from ascend_core.machine.pipes import Effect
from ascend_core.machine.trace import Access, Call, Instruction, OpCall, Region

# Leftovers and repeated padding are the same on every run, so a kernel could rely on them.
REASONS = {
    UNWRITTEN: (error, "unwritten"),
    RANDOM_PADDING: (error, "random_padding"),
    LEFTOVER: (warning, "leftover"),
    REPEATED_PADDING: (warning, "repeated_padding"),
}
CHOOSE_BY_VALUE = ("Select", "Gather", "Gatherb", "GatherMask")
SELECT_BY_COUNT = (Form.SELECT, Form.SELECT_SCALAR)
MOST_REMEMBERED = 128
LAST_MARK = 255


@dataclass
class Origin:
    """A read of garbage that no instruction had read before."""

    reader: Instruction
    region: Region
    reason: int
    first: int  # elements of the region
    last: int

    def finding(self, ending: str, **values: object) -> Finding:
        """`ending` is "output" or "scalar": where the garbage got to."""
        (severity, reason), call = REASONS[self.reason], self.reader.call
        if isinstance(self.region, GlobalArray) and self.reason == UNWRITTEN:
            reason = "atomic" if call.atomic else "fresh_output"
        elif call.name == "Mmad" and self.region.memory == "L0C":
            reason = "accumulator"
        values |= {"name": call.written_name, "tensor": self.region.name}
        found = severity("uninitialised", call.site, f"garbage_{reason}", **values)
        found.values |= {"first": self.first, "last": self.last}
        found.sequel, found.rows = f"garbage_in_{ending}", (self.reader.index,)
        return found


def _outline(operand: object) -> object:
    """What decides where an operand's values go: not the values, but shapes, sizes and modes."""
    if isinstance(operand, np.ndarray):
        return operand.shape, operand.strides
    return None if isinstance(operand, np.generic) else operand


def _itemsize(call: Call, region: Region) -> int:
    """Of what a call reads. T is the type that it writes, and U that of a source which differs."""
    converts = isinstance(call, OpCall) and (call.op.pairs or call.name in ("Cast", "Fixpipe"))
    is_other = converts or region.memory in ("L0A", "L0B")
    return DTYPES[call.other_type_name if is_other else call.type_name].itemsize


class Garbage:
    def __init__(self, machine: Machine) -> None:
        self.marks = Marks(machine.chip)
        self.memory = machine.sandbox.memory
        sources = (line for lines in machine.lines.values() for line in lines)
        self.has_local_pointers = any(
            "__ubuf__" in line or "GetPhyAddr" in line for line in sources
        )
        # How many reads of garbage might go otherwise in a loop's next round: those that reach
        # global memory, and those that go by values.
        self.unsteady_reads = 0
        self.written: dict[Instruction, list[Array]] = {}  # the marks, while they are remembered
        self.origins: dict[int, Origin] = {}  # by mark
        self.doubtful: list[Instruction] = []  # see `read_by_scalar`
        self._mark_of: dict[tuple[object, ...], int] = {}
        self._remembered: dict[tuple[object, ...], list[Array]] = {}
        self._scalar_findings: list[Finding] = []
        self._stored_in: set[GlobalArray] = set()
        self._read_back: set[Region] = set()

    def follow(
        self, instruction: Instruction, effect: Effect, operands: tuple[object, ...]
    ) -> list[Array]:
        """The marks that an instruction which reads garbage is about to write."""
        accesses = instruction.reads + instruction.writes
        chooses = instruction.call.name in CHOOSE_BY_VALUE
        self.unsteady_reads += chooses or any(access[0].memory == "GM" for access in accesses)
        # In a loop, the same lanes are garbage tile after tile.
        key = (
            instruction.call,
            *map(_outline, operands),
            *(access[2:] for access in accesses),
            *(self.marks.view(access).tobytes() for access in instruction.reads),
            self._choices(instruction) if chooses else None,
        )
        if key not in self._remembered:
            if len(self._remembered) == MOST_REMEMBERED:
                self._remembered.clear()
                self.written.clear()
                self.unsteady_reads += 1
            marks = [self._with_origins(instruction, access) for access in instruction.reads]
            if "Reduce" in instruction.call.name and "Sum" not in instruction.call.name:
                self._forgive_repeats(marks)
            self._remembered[key] = spread(
                self.memory, instruction, partial(effect, *operands), marks
            )
        self.written[instruction] = self._remembered[key]
        return self._remembered[key]

    def _choices(self, instruction: Instruction) -> bytes:
        """The mask or the offsets, which such an instruction reads first."""
        chooser, *sources = instruction.reads
        if isinstance(call := instruction.call, OpCall) and call.op.form in SELECT_BY_COUNT:
            # Only the bits for lanes of garbage matter, and the rest change from tile to tile.
            marks = np.max(
                [self.marks.view(each)[0, :: call.dtype.itemsize] for each in sources], 0
            )
            lanes, bits = np.packbits(marks, bitorder="little"), rows(self.memory, chooser, BYTE)[0]
            return bytes(np.resize(bits, len(lanes)) & lanes)
        beside = (each for each in instruction.reads if each[0] is chooser[0])
        return b"".join(rows(self.memory, each, BYTE).tobytes() for each in beside)

    def _forgive_repeats(self, marks: list[Array]) -> None:
        """Copies of one of a row's elements change neither its maximum nor its minimum."""
        copies = [mark for mark, each in self.origins.items() if each.reason == REPEATED_PADDING]
        for read in marks:
            read[np.isin(read, copies)] = CLEAN

    def write(self, instruction: Instruction, written: list[Array]) -> None:
        for access, marks in zip(instruction.writes, written, strict=True):
            self.marks.view(access)[...] = marks
            if isinstance(access[0], GlobalArray):
                self._stored_in.add(access[0])

    def read_by_scalar(self, instruction: Instruction) -> None:
        """A loop of GetValue is one instruction, and so is a SetValue in the same loop.

        The SetValue may come later in the trace, yet write each element just before it is read.
        Only the loop's first read, at one end or the other, is sure to be in its place.
        """
        marks = self.marks.view(instruction.reads[0])
        if marks[0, 0] and marks[-1, 0]:
            self._report_scalar(instruction)
        else:
            self.doubtful.append(instruction)

    def settle_doubts(self) -> None:
        while self.doubtful:
            self._report_scalar(self.doubtful.pop(0))

    def _report_scalar(self, instruction: Instruction) -> None:
        if mark := self._with_origins(instruction, instruction.reads[0]).max():
            origin = self.origins[mark]
            finding = origin.finding("scalar", other=instruction.call.site)
            if origin.reader.call is instruction.call:
                finding.sequel = ""
            self._scalar_findings.append(finding)

    def _with_origins(self, reader: Instruction, access: Access) -> Array:
        """The marks of a read, where garbage that is read for the first time gets its own."""
        region, marks = access[0], self.marks.view(access).copy()
        if (marks >= FIRST_ORIGIN).any():
            self._read_back.add(region)
        call = reader.call
        # A plain pointer writes with no instruction, but it does replace the poison. So does a
        # SetValue later in the same loop, which must not hide a GetValue from us.
        if call.name != "GetValue" or region.memory == "GM" or self.has_local_pointers:
            is_fresh = holds_poison(self.memory, access)
            marks[(marks == UNWRITTEN) & ~is_fresh] = CLEAN
            marks[(marks == LEFTOVER) & is_fresh] = UNWRITTEN

        for reason in REASONS:
            row, column = np.nonzero(marks == reason)
            if len(row):
                key = (call, region.name, reason)
                mark = self._mark_of.setdefault(
                    key, min(FIRST_ORIGIN + len(self.origins), LAST_MARK)
                )
                offsets = access[1] - region.start + row * access[4] + column
                size = _itemsize(call, region)
                first, last = int(offsets[0]) // size, int(offsets[-1]) // size
                self.origins.setdefault(mark, Origin(reader, region, reason, first, last))
                marks[row, column] = mark
        return marks

    def findings(self) -> Iterator[Finding]:
        yield from self._scalar_findings
        for array in self.marks.of_arrays:
            # An array that hands garbage on, and is not said to be an output, is a workspace.
            if array in self._stored_in and (array.is_output or array not in self._read_back):
                yield from self._left_in(array)

    def _left_in(self, region: GlobalArray) -> Iterator[Finding]:
        size, marks = region.array.itemsize, np.frombuffer(self.marks.of_arrays[region], BYTE)
        elements = marks[: region.array.nbytes : size]
        for mark in np.unique(elements[elements >= FIRST_ORIGIN]).tolist():
            spoilt = np.flatnonzero(elements == mark)
            counts = {"spoilt": len(spoilt), "at": int(spoilt[0])}
            finding = self.origins[mark].finding("output", output=region.name, **counts)
            # A sum is often copied out with the rest of its block, and nobody reads that rest.
            if not (region.is_output or marks[spoilt * size // BLOCK * BLOCK].any()):
                finding.severity = "warning"
            yield finding
