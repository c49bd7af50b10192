"""The device's memory, as a program sees it through ACL."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ascend_core.findings import Site, fatal, warning
from ascend_core.host.process import TOP_ADDRESS, Handler, Process
from ascend_core.host.streams import Streams
from ascend_core.isa.vocabulary import Array, round_up
from ascend_core.limits import MIB
from ascend_core.machine.memory import POISON, poisoned

MOST_ALLOCATIONS = 1000
GAP_BYTES = 16 * MIB  # keeps a pointer that has run off one allocation out of the next
KINDS = ("HOST_TO_HOST", "HOST_TO_DEVICE", "DEVICE_TO_HOST", "DEVICE_TO_DEVICE")


@dataclass(eq=False)
class Allocation:
    name: str
    start: int
    data: Array

    @property
    def end(self) -> int:
        return self.start + len(self.data)


class Device:
    def __init__(self, process: Process, sources: Mapping[str, str]) -> None:
        self.process, self.sources = process, sources
        self.streams = Streams(process)
        self.allocations: list[Allocation] = []  # by address
        self._pinned: dict[int, int] = {}  # the size of each aclrtMallocHost

    def handlers(self) -> dict[str, Handler]:
        return {
            **self.streams.handlers(),
            "aclrtMalloc": self._malloc,
            "asc_aclrtFree": self._free,
            "aclrtMallocHost": self._malloc_host,
            "asc_aclrtFreeHost": self._free_host,
            **dict.fromkeys(("aclrtMemcpy", "aclrtMemcpyAsync"), self._memcpy),
            **dict.fromkeys(("aclrtMemset", "aclrtMemsetAsync"), self._memset),
        }

    def find(self, address: int) -> Allocation | None:
        return next((each for each in self.allocations if each.start <= address <= each.end), None)

    def _malloc(self, site: Site, out: int, size: int) -> None:
        self.streams.check(site, 0)
        if size == 0:
            raise fatal("bad-argument", site, "empty_allocation")
        total = size + sum(len(each.data) for each in self.allocations)
        most = self.process.heap_bytes
        gap = GAP_BYTES // (1 + len(self.allocations) // 16)
        start, index = round_up(self.process.device_base + gap, 4096), 0
        for other in self.allocations:  # the first space that is wide enough
            if start + size + gap > other.start:
                start, index = round_up(other.end + gap, 4096), index + 1
        if total > most or start + size > TOP_ADDRESS or len(self.allocations) == MOST_ALLOCATIONS:
            raise fatal(
                "limit", site, "device_memory_limit", mib=most // MIB, most=MOST_ALLOCATIONS
            )
        line = self.sources.get(site.file, "").split("\n")[site.line - 1 : site.line]
        named = re.search(r"&\s*\(?(\w+)", "".join(line))
        data = poisoned((size,), np.dtype(np.uint8))
        self.allocations.insert(
            index, Allocation(named[1] if named else "aclrtMalloc", start, data)
        )
        self.process.store_pointer(out, start)

    def _free(self, site: Site, address: int) -> None:
        allocation = self.find(address)
        if allocation and allocation.start == address:
            self.allocations.remove(allocation)
        elif address:
            self.process.report.add(
                warning("bad-argument", site, "not_allocated", name="aclrtMalloc")
            )

    def _malloc_host(self, site: Site, out: int, size: int) -> None:
        if size == 0:
            raise fatal("bad-argument", site, "empty_allocation")
        address = self.process.enter("malloc", size if size < 2**31 else size - 2**32)
        self._pinned[address] = size
        self.process.store_pointer(out, address)

    def _free_host(self, site: Site, address: int) -> None:
        if self._pinned.pop(address, None):
            self.process.enter("free", address)
        elif address:
            finding = warning("bad-argument", site, "not_allocated", name="aclrtMallocHost")
            self.process.report.add(finding)

    def bytes_at(self, site: Site, address: int, size: int) -> Array:
        """On either side."""
        if address < self.process.device_base:
            if size > self._pinned.get(address, size):
                sizes = {"size": size, "room": self._pinned[address]}
                raise fatal(
                    "global-overrun", site, "copy_too_long", tensor="aclrtMallocHost", **sizes
                )
            return self.process.view(address, size)
        if (allocation := self.find(address)) is None:
            raise fatal("global-overrun", site, "not_device_memory")
        if address + size > allocation.end:
            sizes = {"size": size, "room": allocation.end - address}
            raise fatal("global-overrun", site, "copy_too_long", tensor=allocation.name, **sizes)
        return allocation.data[address - allocation.start :][:size]

    def _memset(
        self, site: Site, to: int, room: int, value: int, size: int, stream: int | None = None
    ) -> None:
        if size > room:
            raise fatal(
                "bad-argument", site, "copy_too_long", tensor="maxCount", size=size, room=room
            )
        if stream is not None:
            self.streams.check(site, stream)
        self.bytes_at(site, to, size).fill(value % 256)

    def _memcpy(
        self,
        site: Site,
        to: int,
        room: int,
        start: int,
        size: int,
        kind: int,
        stream: int | None = None,
    ) -> None:
        if size > room:
            raise fatal(
                "bad-argument", site, "copy_too_long", tensor="destMax", size=size, room=room
            )
        if stream is not None:
            self.streams.check(site, stream)
        from_device, to_device = (each >= self.process.device_base for each in (start, to))
        actual = KINDS[2 * from_device + to_device]
        if kind < len(KINDS) and KINDS[kind] != actual:  # the runtime goes by the addresses
            names = {"given": KINDS[kind], "actual": actual}
            self.process.report.add(warning("bad-argument", site, "copy_kind", **names))
        data = self.bytes_at(site, start, size)
        if from_device:
            self.streams.check_is_ready(site, range(start, start + size), stream)
        if from_device and not to_device:
            self._check_is_written(site, start, data)
        self.bytes_at(site, to, size)[:] = data

    def _check_is_written(self, site: Site, start: int, data: Array) -> None:
        skipped = -start % 4
        unwritten = data[skipped:][: max(len(data) - skipped, 0) // 4 * 4].view("<u4") == POISON
        if unwritten.any() and (allocation := self.find(start)):
            first = start - allocation.start + skipped + 4 * int(unwritten.argmax())
            counts = {"missing": 4 * int(unwritten.sum()), "size": len(data), "first": first}
            finding = warning(
                "unwritten-output", site, "copied_unwritten", tensor=allocation.name, **counts
            )
            self.process.report.add(finding)
