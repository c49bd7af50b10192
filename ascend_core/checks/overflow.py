"""The first instruction that overflows half.

An infinity is not always a mistake: x / (1 + inf) is rightly 0. So this is a warning only if an
array that the kernel wrote ends up with values that are not finite, and otherwise a hint.
"""

from collections.abc import Iterator

import numpy as np

from ascend_core.checks.marks import CLEAN
from ascend_core.findings import Finding, hint, warning
from ascend_core.isa.vocabulary import DTYPES, Array
from ascend_core.machine.core import Machine
from ascend_core.machine.memory import contents, rows
from ascend_core.machine.trace import Instruction

HALF = DTYPES["half"]
LARGEST = int(np.finfo(HALF).max)


class Overflow:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.first: Instruction | None = None
        self.elements = 0  # that overflowed in it
        self.times = 0  # that its call overflowed

    def note(self, instruction: Instruction, marks: list[Array] | None) -> None:
        """NumPy saw an overflow in this instruction. `marks` are of the garbage that it wrote."""
        if self.first:
            self.times += instruction.call is self.first.call
        elif instruction.call.dtype == HALF and instruction.writes:
            values = rows(self.machine.sandbox.memory, instruction.writes[0], HALF)
            is_clean = marks is None or marks[0][:, :: HALF.itemsize] == CLEAN
            if elements := int((_is_lost(instruction, values) & is_clean).sum()):
                self.first, self.elements, self.times = instruction, elements, 1

    def findings(self) -> Iterator[Finding]:
        if not self.first:
            return
        call, memory = self.first.call, self.machine.sandbox.memory
        lost = {
            region.name: int(_is_lost(self.first, contents(memory, region)).sum())
            for region in self.machine.arrays
            if region.is_written and region.array.dtype.kind == "f"
        }
        output = max(lost, key=lost.__getitem__, default="")
        if call.within and not lost.get(output):
            return  # our own expansion of a high-level call has allowed for it
        severity, sequel = (warning, "in_output") if lost.get(output) else (hint, "absorbed")
        finding = severity(
            "precision",
            call.site,
            "half_saturated" if call.name == "Cast" else "half_overflow",
            name=call.written_name,
            elements=self.elements,
            largest=LARGEST,
            output=output,
            lost=lost.get(output, 0),
        )
        finding.sequel, finding.count = f"overflow_{sequel}", self.times
        finding.rows = (self.first.index,)
        yield finding


def _is_lost(overflow: Instruction, values: Array) -> Array:
    """A Cast stops at the largest half. Other instructions go on to infinity."""
    is_saturated = overflow.call.name == "Cast" and abs(values) == LARGEST
    return np.asarray(~np.isfinite(values) | is_saturated)
