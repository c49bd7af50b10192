"""One core's part in a launch: its pipes, its buffers, and the bounds of every access."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ascend_core.chips import Chip
from ascend_core.findings import KernelError, Report, error, fatal, warning
from ascend_core.isa.vocabulary import BLOCK, DTYPES, FULL_MASK, Array, round_up
from ascend_core.limits import Limits
from ascend_core.machine.buffers import Allocator, StaticTensor
from ascend_core.machine.memory import GlobalArray, poison
from ascend_core.machine.pipes import Flag, Guard, Pipeline, Watcher
from ascend_core.machine.registers import Registers
from ascend_core.machine.sandbox import Sandbox
from ascend_core.machine.signals import FlagId, Signals
from ascend_core.machine.trace import Access, Allocation, Call, Instruction, Loop, Region
from ascend_core.machine.unit_flags import UnitFlags
from ascend_core.machine.units import Unit, unit_with


@dataclass
class Machine:
    """What the cores of one launch share."""

    chip: Chip
    limits: Limits
    sandbox: Sandbox
    arrays: list[GlobalArray]
    lines: dict[str, list[str]]  # the source, by file
    compute_values: bool
    unit: Unit
    watcher: Watcher | None = None
    guard: Guard = field(default_factory=Guard)
    trace: list[Instruction] = field(default_factory=list)
    loops: list[Loop] = field(default_factory=list)
    report: Report = field(default_factory=Report)
    printed: bytearray = field(default_factory=bytearray)
    signals: Signals = field(default_factory=Signals)
    services: dict[object, object] = field(default_factory=dict)  # what machine/matmul keeps

    @property
    def bookkeeping_cost(self) -> float:
        """A TPipe inside a class keeps the vendor's compiler from optimising that class."""
        return self.chip.member_pipe_cost if self.sandbox.entry.has_member_pipe else 1


class Core(Pipeline):
    def __init__(self, machine: Machine, start: Instruction) -> None:
        super().__init__(start, machine.trace, machine.compute_values)
        self.machine = machine
        self.watcher, self.guard = machine.watcher, machine.guard
        self.chip = machine.chip
        self.queue_call_cycles = self.chip.queue_call_cycles * machine.bookkeeping_cost
        self.memory = machine.sandbox.memory
        self.allocator = Allocator(machine.unit, machine.lines)
        self.regions: dict[int, Region] = {}  # by the key that a tensor carries
        self.foreign: dict[int, Region] = {}  # asked for here, but in the other kind of core
        self.local_keys = 0
        self.poisoned: set[str] = set()  # the memories that this block has asked for
        self.placed: dict[tuple[int, int, int], tuple[int, int]] = {}  # tensors at fixed addresses
        self.queue_buffers: dict[str, int] = defaultdict(int)  # by position
        self.flags: dict[tuple[int, int], Flag] = {}  # the kernel's own, by event and id
        self.unanswered: dict[Flag, list[Call]] = defaultdict(list)  # its sets, or its early waits
        self.taken_event_ids: dict[int, set[int]] = defaultdict(set)
        self.mask, self.is_counting = FULL_MASK, False  # the Vector unit's register, and its mode
        self.is_client = False  # it sends its Matmul calls to a Cube core
        self.scratch_key = 0  # of the region that high-level calls take spare UB from
        self.registers = Registers()
        self.unit_flags = UnitFlags()
        # For each region, the pipes that have used it since the scalar unit last waited for them.
        self.users: dict[Region, dict[str, bool]] = defaultdict(dict)
        self.member = (self.place.unit, self.place.block)
        self.awaits: tuple[Call, FlagId] | None = None  # another core's flag
        self.put_aside: Array | None = None  # the log from that wait on

    @property
    def unit(self) -> str | None:
        return self.place.unit or self.machine.unit.name

    def has(self, memory: str) -> bool:
        return self.place.unit in ("", unit_with(memory))

    def own_allocations(self) -> list[Allocation]:
        return [each for each in self.allocator.allocations if self.has(each.memory)]

    def add_regions(self, regions: list[Region]) -> tuple[int, int]:
        """Make on-chip buffers usable. Returns the address and the key of the first."""
        memory, base = regions[0].memory, regions[0].base
        if memory not in self.poisoned and self.has(memory):
            self.poisoned.add(memory)
            poison(self.memory, base, base + self.chip.capacity(memory))
        first_key = -self.local_keys - 1
        self.local_keys += len(regions)
        if self.allocator.overflow:
            self.regions.clear()  # any use from here on reports the overflow
            return base, first_key
        known = self.regions if self.has(memory) else self.foreign
        known.update((first_key - index, region) for index, region in enumerate(regions))
        return regions[0].start, first_key

    def region(self, call: Call, key: int) -> Region:
        if key not in self.regions:
            self.explain_missing(call, key)
            raise fatal("bad-argument", call.site, "no_memory", name=call.name)
        return self.regions[key]

    def key_at(self, address: int) -> int:
        """The key of the largest on-chip buffer that holds an address, or of none."""
        sizes = {
            key: region.end - region.start
            for key, region in self.regions.items()
            if key < 0 and key != self.scratch_key and region.start <= address < region.end
        }
        return max(sizes, key=sizes.__getitem__, default=0)

    def explain_missing(self, call: Call, key: int) -> None:
        """Raise the reason why a buffer that was asked for is not here, if there is one."""
        self.allocator.check_capacity()
        if region := self.foreign.get(key):
            guard = "ASCEND_IS_AIV" if region.memory == "UB" else "ASCEND_IS_AIC"
            where = {"name": call.name, "tensor": region.name, "memory": region.memory}
            raise fatal(
                "bad-argument", call.site, "foreign_memory", unit=self.unit, guard=guard, **where
            )

    def span(self, call: Call, address: int, key: int, size: int, unit: int = BLOCK) -> Access:
        """`size` bytes side by side. This is `access`, made quick for the commonest case."""
        region = self.regions.get(key)
        if region and region.start <= address <= region.end - size and not address % unit:
            if region.freed_by:
                self._used_after_free(call, region, region.freed_by)
            return (region, address, size, 1, size)
        return self.access(call, address, key, size, 1, size, unit)

    def access(
        self,
        call: Call,
        address: int,
        key: int,
        row_bytes: int,
        rows: int,
        pitch: int,
        unit: int,
        dtype: np.dtype[Any] | None = None,
    ) -> Access:
        """Check that rows of bytes start on a multiple of `unit` and stay inside their region.

        Findings count in elements of `dtype`, which is the call's own unless it is given.
        """
        region = self.region(call, key)
        if key < 0 and region.memory != "UB" and call.name in ("GetValue", "SetValue"):
            where = {"name": call.name, "tensor": region.name, "memory": region.memory}
            raise fatal("bad-argument", call.site, "scalar_cannot_reach", **where)
        end = address + (rows - 1) * pitch + row_bytes
        if address < region.start or end > region.end:
            self._overrun(call, (region, address, row_bytes, rows, pitch), dtype or call.dtype)
        if address % unit:
            raise _misaligned(call, region, address, unit, dtype or call.dtype)
        if region.freed_by:
            self._used_after_free(call, region, region.freed_by)
        return (region, address, row_bytes, rows, pitch)

    def _used_after_free(self, call: Call, region: Region, free: Call) -> None:
        where = {"name": call.name, "tensor": region.name, "other": free.site}
        self.machine.report.add(error("queue-misuse", call.site, "used_after_free", **where))

    def _overrun(self, call: Call, access: Access, dtype: np.dtype[Any]) -> None:
        region, address, row_bytes, rows, pitch = access
        size, end = dtype.itemsize, address + (rows - 1) * pitch + row_bytes
        where = {
            "name": call.name,
            "tensor": region.name,
            "first": (address - region.start) // size,
            "last": (end - 1 - region.start) // size,
            "length": (region.end - region.start) // size,
            "bytes": region.end - region.start,
            "type": next(name for name, each in DTYPES.items() if each == dtype),
            "block": self.place.block,
        }
        if self._is_spare(region, address, end):
            self.machine.report.add(warning("local-overrun", call.site, "spare_overrun", **where))
            return
        if region.memory == "GM" and region.start <= address and end <= round_up(region.end):
            self.machine.report.add(
                warning("global-overrun", call.site, "last_block_overrun", **where)
            )
            return
        needed = (end - region.start) // size
        if region.memory == "GM":
            finding = error("global-overrun", call.site, "global_overrun", **where)
        elif address == region.start and round_up(needed) == region.end - region.start:
            finding = error(
                "local-overrun", call.site, "local_overrun_in_bytes", needed=needed, **where
            )
        else:
            finding = error("local-overrun", call.site, "local_overrun", **where)
        if rows > 1 and call.name.startswith("DataCopy"):
            finding.sequel = "overrun_by_stride"
            finding.values |= {"pitch": pitch // size, "step": BLOCK // size}
        raise KernelError([finding])

    def _is_spare(self, region: Region, address: int, end: int) -> bool:
        """The padding of whole fractals often runs past a static tensor, into unused memory."""
        if not (isinstance(region, StaticTensor) and region.memory in ("L0A", "L0B", "L0C", "BT")):
            return False
        is_inside = region.start <= address < region.end
        fits = end <= region.base + self.chip.capacity(region.memory)
        is_taken = any(each.start < end and each.end > region.end for each in self.regions.values())
        return is_inside and fits and not is_taken

    def view(self, access: Access, dtype: np.dtype[Any]) -> Array:
        """The first row of an access as an array, without copying it."""
        return np.ndarray(access[2] // dtype.itemsize, dtype, self.memory, access[1])


def _misaligned(
    call: Call, region: Region, address: int, unit: int, dtype: np.dtype[Any]
) -> KernelError:
    where = {"name": call.name, "tensor": region.name, "unit": unit}
    if region.start % unit:
        place = {"offset": region.start - region.base, "memory": region.memory}
        return fatal("misaligned", call.site, "misaligned_buffer", **place, **where)
    offset, step = address - region.start, max(1, unit // dtype.itemsize)
    return fatal("misaligned", call.site, "misaligned", offset=offset, step=step, **where)
