"""What a run leaves behind for the checks and the timing to read."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ascend_core.findings import Site
from ascend_core.isa.table import Op
from ascend_core.isa.vocabulary import Array


@dataclass(slots=True, eq=False)
class Region:
    """Bytes that an access must stay inside: an array in global memory, or an on-chip buffer."""

    name: str
    memory: str  # "GM", "UB", ...
    start: int
    end: int
    base: int = 0  # where its memory starts; messages count addresses from there
    number: int = 0  # which of its queue's buffers it is
    freed_by: Call | None = None  # until AllocTensor hands it out again


# Evenly spaced rows of bytes: (region, address, bytes in a row, rows, bytes from row to row).
# A plain tuple, because a run makes millions of them.
Access = tuple[Region, int, int, int, int]


@dataclass(slots=True, eq=False)
class Call:
    """A call in the kernel's source. Every time that it runs shares this one object."""

    name: str
    site: Site
    pipe: str = "S"
    type_name: str = "uint8_t"  # the template's T
    other_type_name: str = "uint8_t"  # the template's U
    dtype: np.dtype[Any] = field(default_factory=lambda: np.dtype("uint8"))
    link: str = ""  # its way to or from global memory
    bypasses_l2: bool = False
    within: str = ""  # the high-level call that it is a step of
    atomic: str = ""  # "Add", "Max" or "Min", if it combines with what global memory holds

    @property
    def written_name(self) -> str:
        """As the kernel has it."""
        return self.within or self.name

    @property
    def data_type(self) -> str:
        """The type that it works on. Mmad's speed goes by its inputs, not by its result."""
        return self.other_type_name if self.pipe == "M" else self.type_name


@dataclass(slots=True, eq=False, kw_only=True)
class OpCall(Call):
    """A call that has a row in the instruction table."""

    op: Op

    def __post_init__(self) -> None:
        self.link = self.op.link


AnyCall = TypeVar("AnyCall", bound=Call)


@lru_cache(maxsize=256)
def on_pipe(call: AnyCall, pipe: str) -> AnyCall:
    return replace(call, pipe=pipe)


@dataclass(slots=True, eq=False)
class Place:
    """One core's part in one block of a launch. All its instructions share this one object."""

    group: int  # which of the launch's `block_dim` blocks
    block: int  # what GetBlockIdx returns: two Vector cores of one block count as two
    unit: str  # "Cube" or "Vector"
    core: int = 0  # the physical core; no Cube core has the same number as a Vector core


NOWHERE = Place(0, 0, "")


class Padding(NamedTuple):
    """Bytes that DataCopyPad fills with no value of the kernel's choosing."""

    accesses: tuple[Access, ...]
    is_random: bool  # or else, copies of each row's first element


@dataclass(slots=True, eq=False)
class Instruction:
    """Work on one pipe. It starts once it has been issued and all that it waits for has ended."""

    call: Call
    cycles: float = 0
    reads: tuple[Access, ...] = ()
    writes: tuple[Access, ...] = ()
    transferred: int = 0  # bytes to or from global memory
    operations: int = 0  # of arithmetic: one for each element, or two for each multiply-add
    padding: Padding | None = None

    place: Place = NOWHERE
    index: int = 0  # its place in the trace, which is after everything that it waits for
    # The scalar unit issues it `issue_cycles` after `anchor`, its own latest instruction, ends.
    anchor: Instruction | None = None
    issue_cycles: float = 0
    waits: tuple[Wait, ...] = ()


Wait = tuple[Instruction, Call]  # for what, and the call that asked for the wait


class Loop(NamedTuple):
    """A round of instructions that the trace lists `again` more times, as the same objects."""

    start: int
    again: int
    steps: list[int]  # for each, how far it moves on in global memory from round to round
    issue_cycles: float  # and how much later each round is issued


def discard(trace: list[Instruction]) -> None:
    """Free a trace now. It is full of cycles, which the garbage collector is slow to find."""
    for instruction in trace:
        instruction.reads = instruction.writes = instruction.waits = ()


@dataclass(frozen=True)
class Allocation:
    """What one InitBuffer, or one tensor at a fixed address, takes of an on-chip memory."""

    name: str
    position: str
    memory: str
    offset: int
    count: int
    bytes_each: int
    site: Site

    @property
    def end(self) -> int:
        return self.offset + self.count * self.bytes_each


def bytes_used(allocations: list[Allocation], memory: str) -> int:
    return max((each.end for each in allocations if each.memory == memory), default=0)


Thing = TypeVar("Thing", bound=Hashable)


def numbered(things: Sequence[Thing]) -> tuple[Array, list[Thing]]:
    """A number for each, and the distinct things that the numbers stand for."""
    number_of = {thing: number for number, thing in enumerate(dict.fromkeys(things))}
    return np.fromiter(map(number_of.__getitem__, things), np.int64, len(things)), list(number_of)
