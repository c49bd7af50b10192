"""The WebAssembly instance that a kernel runs in. It can reach its own memory and nothing else."""

import os
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
import wasmtime

from ascend_core.compiler.build import Program
from ascend_core.compiler.entries import source_name
from ascend_core.compiler.layouts import text_at
from ascend_core.compiler.toolchain import STACK_BYTES
from ascend_core.findings import KernelError, Site, fatal
from ascend_core.isa.vocabulary import TYPE_NAMES, Array
from ascend_core.limits import MIB

PAGE_BYTES = 65536
PROGRAM_BYTES = 16 * MIB  # for the kernel's stack, constants and global variables

# The words of `Shared` in compiler/include/asc/log.h.
USED, ANSWER, IDENTITY, REPLAYS, REPLAYS_BEFORE, TOUCHES, HISTORY, LOG = 0, 1, 3, 9, 10, 11, 12, 13
LOG_WORDS = 1 << 15
# Where compiler/include/asc/history.h keeps its touches.
HISTORY_BASE, MOST_TOUCHES, TOUCH_BYTES = PROGRAM_BYTES + 16 * MIB, 1 << 20, 16

# wasmtime's Python binding is not thread safe. A program's sandbox is open while its kernel's is.
_ONE_AT_A_TIME = threading.RLock()
_FRAME = re.compile(r"^\s+at (.+?):(\d+)(?::\d+)?$", re.MULTILINE)


class BlockedError(Exception):
    """The core must wait for another. Raising this from a replay stops its code."""


class Identity(NamedTuple):
    """What a core can ask about itself."""

    block: int
    blocks: int
    tiling_key: int
    is_cube: bool
    sub_blocks: int
    group: int


class Past(NamedTuple):
    """What a core's code needs in order to run again to where it was stopped."""

    replays: int = 0
    touches: int = 0
    history: bytes = b""


@cache
def _engine() -> wasmtime.Engine:
    os.environ["WASMTIME_BACKTRACE_DETAILS"] = "1"  # the only way to ask for lines in a trap
    config = wasmtime.Config()
    config.epoch_interruption = True
    return wasmtime.Engine(config)


@lru_cache(maxsize=32)
def _module(wasm: bytes) -> wasmtime.Module:
    return wasmtime.Module(_engine(), wasm)


class Sandbox:
    def __init__(self, program: Program, seconds: float) -> None:
        self.entry = program.entry
        self.latest_site = program.entry.site  # of the calls replayed so far
        self.seconds = seconds
        self.deadline = time.monotonic() + seconds
        self.on_replay: Callable[[], None] = lambda: None
        self._has_returned = False
        self.store = wasmtime.Store(_engine())
        self.store.set_epoch_deadline(1)
        self.store.set_limits(memory_size=PROGRAM_BYTES)

        module = _module(program.wasm)
        if len(module.imports) != 1:
            raise fatal("compile", self.entry.site, "foreign_import")
        replay = wasmtime.Func(self.store, wasmtime.FuncType([], []), lambda: self.on_replay())
        try:
            instance = wasmtime.Instance(self.store, module, [replay])
        except wasmtime.WasmtimeError:
            raise fatal("limit", self.entry.site, "data_limit", mib=PROGRAM_BYTES // MIB) from None
        self.exports: Any = instance.exports(self.store)
        self.reserve(PROGRAM_BYTES)
        self._variables = slice(self._address("__global_base"), self._address("__data_end"))
        self._initial_variables = self.memory[self._variables].copy()

    def _address(self, symbol: str) -> int:
        return int(self.exports[symbol].value(self.store))

    def reserve(self, size: int) -> None:
        """Grow the memory to `size` bytes, and no further. Untouched pages cost nothing."""
        memory = self.exports["memory"]
        pages = -(-size // PAGE_BYTES)
        self.store.set_limits(memory_size=pages * PAGE_BYTES)
        memory.grow(self.store, pages - memory.size(self.store))
        self.memory: Array = np.frombuffer(memory.get_buffer_ptr(self.store), np.uint8)
        start = self._address("asc_shared")
        self.shared = self.memory[start : start + 8 * (LOG + LOG_WORDS)].view(np.int64)

    def signature(self) -> list[tuple[str, int]]:
        """The type and the size in bytes of each of the entry's parameters."""
        words = self.memory[self._address("asc_signature") :].view(np.uint32)
        count = int(words[0])
        types, sizes = words[1 : 1 + 2 * count].reshape(2, count).tolist()
        return [(TYPE_NAMES[code], size) for code, size in zip(types, sizes, strict=True)]

    def text_at(self, address: int, longest: int = 32768) -> str:
        return text_at(self.memory, address, longest)

    def take_log(self) -> Array:
        words = self.shared[LOG : LOG + int(self.shared[USED])].copy()
        self.shared[USED] = 0
        return words

    def answer(self, *words: int) -> None:
        self.shared[ANSWER : ANSWER + len(words)] = words

    def run_block(self, identity: Identity, arguments: int, past: Past) -> None:
        """Run the entry from fresh global variables, and have the calls after `past` replayed."""
        if past.touches > MOST_TOUCHES:
            raise fatal("limit", self.latest_site, "history_limit", most=MOST_TOUCHES)
        answer = self.shared[ANSWER:IDENTITY].tolist()  # to the call at which it was stopped
        self.memory[self._variables] = self._initial_variables
        self.shared[ANSWER:LOG] = *answer, *identity, 0, past.replays, 0, HISTORY_BASE
        self.memory[HISTORY_BASE:][: len(past.history)] = np.frombuffer(past.history, np.uint8)
        self._has_returned = False
        try:
            self.exports["asc_launch"](self.store, arguments)
        except BlockedError:
            self.exports["__stack_pointer"].set_value(self.store, STACK_BYTES)
            raise
        except wasmtime.Trap as trap:
            # A mistake that is still in the log came first, and may be the trap's cause.
            with suppress(BlockedError):
                self.on_replay()
            raise self.explain(trap) from None
        self._has_returned = True
        self.on_replay()

    def past(self) -> Past | None:
        """How far the code that was just stopped had got; None if it had nothing left to do."""
        if self._has_returned:
            return None
        touches = int(self.shared[TOUCHES])
        history = self.memory[HISTORY_BASE:][: min(touches, MOST_TOUCHES) * TOUCH_BYTES]
        return Past(int(self.shared[REPLAYS]), touches, history.tobytes())

    def explain(self, trap: wasmtime.Trap) -> KernelError:
        frames = ((source_name(path), int(line)) for path, line in _FRAME.findall(trap.message))
        site = next((Site(file, line) for file, line in frames if file and line), None)
        if trap.trap_code == wasmtime.TrapCode.INTERRUPT:
            # Optimised code may have no line. The loop's latest call is then the best guess.
            return fatal("limit", site or self.latest_site, "run_time_limit", seconds=self.seconds)
        site = site or self.entry.site
        if trap.trap_code == wasmtime.TrapCode.MEMORY_OUT_OF_BOUNDS:
            return fatal("crash", site, "crash_address")
        if trap.trap_code == wasmtime.TrapCode.INTEGER_OVERFLOW:
            return fatal("crash", site, "crash_division")
        if trap.trap_code == wasmtime.TrapCode.STACK_OVERFLOW:
            return fatal("crash", site, "crash_stack")
        return fatal("crash", site, "crash_trap")


@contextmanager
def open_sandbox(program: Program, seconds: float) -> Iterator[Sandbox]:
    """A sandbox whose code is interrupted after `seconds`. Its memory is gone on leaving."""
    with _ONE_AT_A_TIME:
        sandbox = Sandbox(program, seconds)
        alarm = threading.Timer(seconds, _engine().increment_epoch)
        alarm.start()
        try:
            yield sandbox
        finally:
            alarm.cancel()
            alarm.join()
            sandbox.store.close()
            del sandbox.on_replay  # it refers back to the sandbox, and keeps the whole run alive
