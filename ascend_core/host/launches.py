"""Carries out a program's <<<…>>>: the same module runs again, as a kernel, on device memory."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from ascend_core.chips import Chip
from ascend_core.compiler.build import Program
from ascend_core.compiler.entries import Entry, entries_named
from ascend_core.findings import KernelError, Site, fatal
from ascend_core.host.device import GAP_BYTES, Device
from ascend_core.host.process import Handler
from ascend_core.host.streams import Task
from ascend_core.kernel import MOST_BLOCKS, Kernel
from ascend_core.machine.arguments import LARGEST_STRUCT_BYTES
from ascend_core.machine.memory import ARGUMENTS_BASE, GlobalArray, contents, poison
from ascend_core.machine.sandbox import Sandbox
from ascend_core.run import Run

_RUNS_TO_ITS_END = {"race", "uninitialised", "unwritten-output"}  # so the program can go on


@dataclass(frozen=True)
class _BuiltKernel(Kernel):
    built: Program

    def program(self, chip: Chip) -> Program:
        return self.built


@dataclass
class Launcher:
    device: Device
    wasm: bytes
    entries: Mapping[str, Entry]
    chip: Chip
    accesses: bool

    def handlers(self) -> dict[str, Handler]:
        return {"launch": self._launch, "argument count": _wrong_count}

    def _launch(
        self,
        site: Site,
        name: str,
        blocks: int,
        stream: int,
        packet: int,
        size: int,
        *pointers: int,
    ) -> None:
        device, process = self.device, self.device.process
        device.streams.check(site, stream)
        if not 1 <= blocks <= MOST_BLOCKS:
            raise fatal("bad-argument", site, "block_count", count=blocks, most=MOST_BLOCKS)
        if size > LARGEST_STRUCT_BYTES:
            raise fatal("limit", site, "arguments_limit", most=LARGEST_STRUCT_BYTES)
        entry = self._entry(site, name)
        names = self._names(site, entry, pointers)
        arguments = process.view(packet, size).copy()

        def place(sandbox: Sandbox) -> list[GlobalArray]:
            """Each allocation has the address that the program knows it by."""
            arrays = [
                GlobalArray(
                    names.get(each.start, each.name),
                    "GM",
                    each.start,
                    each.end,
                    each.start,
                    array=each.data,
                    is_fresh=True,
                )
                for each in device.allocations
            ]
            sandbox.reserve((arrays[-1].end if arrays else process.device_base) + GAP_BYTES)
            for region in arrays:
                poison(sandbox.memory, region.end // 32 * 32, region.end)
                contents(sandbox.memory, region)[...] = region.array
            sandbox.memory[ARGUMENTS_BASE:][:size] = arguments
            return arrays

        # The entry's file goes first, as a run's sources have it.
        sources = tuple(sorted(device.sources.items(), key=lambda pair: pair[0] != entry.site.file))
        kernel = _BuiltKernel(sources, (), None, process.limits, Program(entry, self.wasm))
        launch = partial(kernel.launch_with, place, blocks, self.chip, True, 0, self.accesses)
        run_on_stream(device, site, stream, launch)

    def _entry(self, site: Site, written: str) -> Entry:
        name = re.sub(r"\s|<.*|^::", "", written, flags=re.DOTALL)
        matches = entries_named(self.entries, name)
        assigned = re.compile(rf"\b{re.escape(name)}\s*=")
        if not matches and any(map(assigned.search, self.device.sources.values())):
            raise fatal("unsupported", site, "unsupported_name", name="<<<…>>> on a variable")
        if not matches:
            raise fatal("compile", site, "not_an_entry", name=name[:100])
        return matches[0]

    def _names(self, site: Site, entry: Entry, pointers: tuple[int, ...]) -> dict[int, str]:
        """What the kernel calls each allocation that it is given."""
        names: dict[int, str] = {}
        for index, pointer in enumerate(pointers):
            name = entry.parameters[index] if index < len(entry.parameters) else str(index + 1)
            if allocation := self.device.find(pointer):
                names.setdefault(allocation.start, name)
            elif pointer:
                raise fatal("bad-argument", site, "host_pointer_in_launch", name=name)
        return names


def _wrong_count(site: Site, name: str, given: int, wanted: int) -> None:
    raise fatal("compile", site, "launch_arguments", name=name, given=given, wanted=wanted)


def run_on_stream(device: Device, site: Site, stream: int, launch: Callable[[], Run]) -> None:
    """Launch now, and leave a task for the host to wait for."""
    process = device.process
    # The limit is for all of a program's launches together.
    if sum(len(run.columns["name"]) for run in process.runs) > process.limits.instructions:
        raise fatal("limit", site, "instruction_limit", most=process.limits.instructions)
    before = [allocation.data.copy() for allocation in device.allocations]
    try:
        run = launch()
    except KernelError as stop:
        if stop.run is None:
            raise
        run = stop.run

    changed = []
    for allocation, old in zip(device.allocations, before, strict=True):
        if (differs := allocation.data != old).any():
            first, last = int(differs.argmax()), int(differs[::-1].argmax())
            changed.append(range(allocation.start + first, allocation.end - last))
    device.streams.tasks.append(Task(site, {stream}, changed, run.stdout.encode()))
    process.runs.append(run)
    if any(f.severity == "error" and f.kind not in _RUNS_TO_ITS_END for f in run.findings):
        device.streams.finish()
        raise KernelError([])  # the run has the findings
