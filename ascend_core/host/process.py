"""Host code running in a sandbox. All that it can reach is the handlers that it is given here."""

import re
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import wasmtime

from ascend_core.compiler.build import Program
from ascend_core.compiler.entries import Entry, source_name
from ascend_core.findings import Finding, KernelError, Report, Site, fatal
from ascend_core.isa.table import OPS
from ascend_core.isa.vocabulary import CRASHES, DTYPES, RUNTIME_CALLS, TYPE_NAMES, Array, round_up
from ascend_core.limits import KIB, MIB, Limits
from ascend_core.machine.printing import formatted
from ascend_core.machine.sandbox import MOST_TOUCHES, PROGRAM_BYTES, TOUCHES, Sandbox, open_sandbox
from ascend_core.run import Run

TEXT, LIST = -1, -2  # as in include/asc_host/call.h
_CALL_NAMES = (*RUNTIME_CALLS, *(op.name for op in OPS))
LONGEST_LIST = 4096
LARGEST_HEAP_BYTES = 1024 * MIB  # device memory must fit above it, in 32 bits
TOP_ADDRESS = 2**32 - 256 * MIB  # of device memory; handles lie above it

# Given the site and the call's arguments, it returns the answer. Bytes are answered by address.
Handler = Callable[..., int | float | bytes | None]


class HostError(KernelError):
    """A KernelError that also has what was printed before it, and the kernels that had run."""

    def __init__(self, findings: list[Finding], stdout: str, runs: list[Run]) -> None:
        super().__init__(findings, runs[-1] if runs else None)
        self.args = (findings, stdout, runs)  # so that it can be pickled
        self.stdout = stdout
        self.runs = runs


class Process:
    def __init__(self, sandbox: Sandbox, limits: Limits) -> None:
        self.sandbox = sandbox
        self.limits = limits
        self.report = Report()
        self.printed = bytearray()
        self.runs: list[Run] = []
        self.heap_bytes = min(limits.global_memory_bytes, LARGEST_HEAP_BYTES)
        # Every address from here on is in device memory, where host code cannot go.
        self.device_base = round_up(PROGRAM_BYTES + self.heap_bytes, 256 * MIB)
        self.handlers: dict[str, Handler] = {"grow": self._grow}
        self._sites: dict[int, Site | None] = {}
        self._unplaced: KernelError | None = None  # from a call that did not know its line
        sandbox.on_replay = self._replay
        sandbox.shared[TOUCHES] = MOST_TOUCHES  # host code is never run again, so needs no history

    @property
    def site(self) -> Site:
        """The latest of the user's lines to have called Python."""
        return self.sandbox.latest_site

    @property
    def stdout(self) -> str:
        return self.printed.decode(errors="replace")

    def findings(self) -> list[Finding]:
        """Its own, and those of the kernels that it has launched."""
        everything = Report()
        for run in self.runs:
            for finding in run.findings:
                everything.add(replace(finding))
        for finding in self.report.findings():
            everything.add(replace(finding, is_in_host=True))
        return everything.findings()

    def enter(self, export: str, *arguments: int) -> int:
        try:
            answer = self.sandbox.exports[export](self.sandbox.store, *arguments)
        except wasmtime.Trap as trap:
            self._replay()  # a call that is still in the log came first
            raise self._explain(trap) from None
        self._replay()
        return int(answer or 0) % 2**32

    def view(self, address: int, size: int) -> Array:
        """Bytes of the host's memory."""
        if address >= self.device_base:
            raise fatal("crash", self.site, "device_pointer_on_host")
        if size and not 0 < address <= address + size <= len(self.sandbox.memory):
            raise fatal("crash", self.site, "crash_address" if address else "crash_null_pointer")
        return self.sandbox.memory[address : address + size]

    def store(self, address: int, data: bytes) -> None:
        self.view(address, len(data))[:] = np.frombuffer(data, np.uint8)

    def store_pointer(self, address: int, pointer: int) -> None:
        self.store(address, pointer.to_bytes(4, "little"))

    def allocate(self, data: bytes) -> int:
        address = self.enter("malloc", len(data))
        self.store(address, data)
        return address

    def print(self, text: bytes) -> None:
        if len(self.printed) + len(text) > self.limits.printed_bytes:
            kib = self.limits.printed_bytes // KIB
            raise fatal("limit", self.site, "host_printed_limit", kib=kib)
        self.printed += text

    def format(self, form: str, words: list[int]) -> bytes:
        return formatted(self.sandbox, self.report, self.site, form, words, 32).encode()

    def _grow(self, site: Site, end: int) -> int:
        if end > PROGRAM_BYTES + self.heap_bytes:
            raise fatal("limit", site, "host_memory_limit", mib=self.heap_bytes // MIB)
        self.sandbox.reserve(max(round_up(end, MIB), len(self.sandbox.memory)))
        return round_up(end, MIB)

    def _replay(self) -> None:
        # Host calls are answered at once, so the log holds one. Anything else is an error.
        if not (words := self.sandbox.take_log().tolist()):
            return
        try:
            head, site_word, *arguments = words
            self.sandbox.latest_site = self._site(site_word) or self.site
            name = _CALL_NAMES[head >> 24 & 0xFFFF]
            if name == "Host":
                try:
                    self._answer(*arguments)
                except KernelError as stop:
                    if self._site(site_word):
                        raise
                    self._unplaced = stop
                    self.sandbox.answer(0, True)
            elif name == "printf":
                self.print(self.format(self.sandbox.text_at(arguments[0]), arguments[1:]))
            elif name == "Crash":
                text = self.sandbox.text_at(arguments[1], 200)
                cause = "host_trap" if CRASHES[arguments[0]] == "trap" else CRASHES[arguments[0]]
                raise fatal("crash", self.site, f"crash_{cause}", text=text)
            else:
                raise fatal("compile", self.site, "kernel_call_on_host", name=name)
        except (IndexError, KeyError, OverflowError, TypeError, ValueError) as cause:
            raise fatal("crash", self.site, "crash_host_log") from cause

    def _site(self, word: int) -> Site | None:
        if word not in self._sites:
            file = source_name(self.sandbox.text_at(word >> 32, 1024))
            self._sites[word] = Site(file, word & 0xFFFFFFFF) if file else None
        return self._sites[word]

    def _answer(self, name_address: int, address: int, count: int) -> None:
        name = self.sandbox.text_at(name_address, 64)
        if name not in self.handlers:
            raise fatal("unsupported", self.site, "host_lacks", name=name)
        pairs = struct.iter_unpack("<qq", self.view(address, 16 * min(count, 256)).tobytes())
        answer = self.handlers[name](self.site, *(self._value(*pair) for pair in pairs))
        if isinstance(answer, bytes):
            answer = self.allocate(answer)
        elif isinstance(answer, float):
            answer = struct.unpack("<q", struct.pack("<d", answer))[0]
        self.sandbox.answer((int(answer or 0) + 2**63) % 2**64 - 2**63, False)

    def _value(self, kind: int, word: int) -> Any:
        if kind == TEXT:
            return self.sandbox.text_at(word, 4096)
        if kind <= LIST:
            dtype, count = DTYPES[TYPE_NAMES[LIST - kind]], min(word >> 32, LONGEST_LIST)
            return self.view(word & 0xFFFFFFFF, count * dtype.itemsize).view(dtype).tolist()
        if TYPE_NAMES[kind] in ("half", "bfloat16_t", "float", "double"):
            return struct.unpack("<d", struct.pack("<q", word))[0]
        return word % 2**64 if TYPE_NAMES[kind] == "uint64_t" else word

    def _explain(self, trap: wasmtime.Trap) -> KernelError:
        stop = self.sandbox.explain(trap)
        finding = stop.findings[0]
        if self._unplaced:
            cause = self._unplaced.findings[0]
            return KernelError([replace(cause, file=finding.file, line=finding.line)])
        fault = re.search(r"wasm address 0x([0-9a-f]+)", trap.message)
        # An overflowing stack goes below zero, which is the very top.
        if fault and self.device_base <= int(fault[1], 16) < TOP_ADDRESS:
            finding.phrase = "device_pointer_on_host"
        finding.phrase = _HOST_PHRASES.get(finding.phrase, finding.phrase)
        return stop


_HOST_PHRASES = {"run_time_limit": "host_time_limit", "crash_trap": "crash_host_trap"}


class HostModule(NamedTuple):
    wasm: bytes
    site: Site  # takes the blame for what has no line of its own


@contextmanager
def open_process(module: HostModule, limits: Limits) -> Iterator[Process]:
    """On leaving, raises HostError if there has been any error."""
    entry = Entry("host", (), module.site, False, None, False)
    with open_sandbox(Program(entry, module.wasm), limits.run_seconds) as sandbox:
        process = Process(sandbox, limits)
        try:
            yield process
        except KernelError as stop:
            for finding in stop.findings:
                process.report.add(finding)
    findings = process.findings()
    if any(finding.severity == "error" for finding in findings):
        raise HostError(findings, process.stdout, process.runs)
