"""Loading a kernel and launching it."""

import gc
import numbers
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from ascend_core.checks.inspector import Inspector
from ascend_core.chips import DEFAULT_CHIP, Chip, find_chip
from ascend_core.compiler.build import Program, build, for_chip
from ascend_core.compiler.searching import ENTRY, choose_main, outermost
from ascend_core.compiler.sources import Pairs, Source, open_source, with_headers
from ascend_core.compiler.toolchain import SourceUnit
from ascend_core.findings import KernelError
from ascend_core.isa.vocabulary import VECTOR
from ascend_core.limits import DEFAULT_LIMITS, Limits
from ascend_core.machine.arguments import Placer, pass_arguments, return_results
from ascend_core.machine.core import Machine
from ascend_core.machine.execute import execute
from ascend_core.machine.sandbox import open_sandbox
from ascend_core.machine.scalar import ValuesNeededError
from ascend_core.machine.table import Table
from ascend_core.machine.trace import discard
from ascend_core.machine.units import RelaunchError, Unit
from ascend_core.parameters import Parameter, describe
from ascend_core.run import Run
from ascend_core.timing.accesses import FirstValues, list_accesses
from ascend_core.timing.timeline import timeline

MOST_BLOCKS = 65535


@dataclass(frozen=True)
class Kernel:
    sources: Pairs = field(repr=False)  # (name, text), the main file first
    defines: Pairs
    entry: str | None
    limits: Limits = field(repr=False)

    def program(self, chip: Chip) -> Program:
        return build(
            for_chip(SourceUnit(self.sources, self.defines), chip), self.entry, self.limits
        )

    def parameters(self, chip: str | Chip = DEFAULT_CHIP) -> list[Parameter]:
        """What `launch` must be given, in order."""
        return describe(self, find_chip(chip))

    def launch(
        self,
        *arguments: object,
        block_dim: int = 1,
        chip: str | Chip = DEFAULT_CHIP,
        values: bool = True,
        tiling_key: int = 0,
        accesses: bool = False,
    ) -> Run:
        """Run on `block_dim` blocks, and update the array arguments in place.

        With `values=False` the arrays are left as they are, and only the timing is worked out.
        With `accesses=True` the run also lists the bytes that each instruction read and wrote.
        Raises KernelError if the run has a finding of severity `error`.
        """
        place = partial(pass_arguments, values=arguments, limits=self.limits)
        return self.launch_with(place, block_dim, chip, values, tiling_key, accesses)

    def launch_with(
        self,
        place: Placer,
        block_dim: int,
        chip: str | Chip,
        values: bool,
        tiling_key: int,
        accesses: bool,
    ) -> Run:
        """As `launch`, for a caller that puts the arguments into the sandbox itself."""
        _check_whole("block_dim", block_dim, 1, MOST_BLOCKS)
        _check_whole("tiling_key", tiling_key, 0, 2**64 - 1)
        tiling_key = (int(tiling_key) + 2**63) % 2**64 - 2**63  # the same bits, as a signed word
        chip = find_chip(chip)
        unit, compute = Unit.of(self.program(chip).entry, chip, block_dim), values
        with _collector_paused():
            while True:  # a run may show that it must start again in another way
                try:
                    run = self._run(place, replace(unit), tiling_key, accesses, compute, values)
                    break
                except ValuesNeededError:
                    compute = True
                except RelaunchError as relaunch:
                    unit = relaunch.unit
        if any(finding.severity == "error" for finding in run.findings):
            raise KernelError(run.findings, run)
        return run

    def _run(
        self,
        place: Placer,
        unit: Unit,
        tiling_key: int,
        accesses: bool,
        compute: bool,
        keep: bool,
    ) -> Run:
        chip = unit.chip
        lines = {name: text.split("\n") for name, text in self.sources}
        program = self.program(chip)
        with open_sandbox(program, self.limits.run_seconds) as sandbox:
            arrays = place(sandbox)
            machine = Machine(chip, self.limits, sandbox, arrays, lines, compute, unit)
            machine.report.add_copies(program.warnings)
            first_values = FirstValues(sandbox.memory)
            if accesses and compute:
                machine.watcher = first_values.note
            machine.guard = inspector = Inspector(machine)
            allocations, finished = execute(machine, tiling_key)
            del machine.guard  # it refers back to the machine, and keeps the whole run alive
            table = Table(machine.trace, machine.loops)
            if finished:
                inspector.check_trace(table)
            if keep:
                return_results(sandbox, arrays)
        columns, rows, shared_busy_us = timeline(table, chip)
        run = Run(
            chip=chip,
            entry=sandbox.entry.name,
            unit=unit.name or VECTOR,
            time_us=float(columns["end_us"].max()),
            shared_busy_us=shared_busy_us,
            findings=[],
            stdout=machine.printed.decode(),
            sources=dict(self.sources),
            allocations=allocations,
            columns=columns,
            accesses=list_accesses(table, rows, first_values.written) if accesses else {},
            parameters=sandbox.entry.parameters,
            finished=finished,
        )
        run.findings = inspector.findings(run, rows)
        discard(table.originals)
        return run


def load_kernel(
    path: Source,
    *,
    main: str | None = None,
    defines: Mapping[str, object] | None = None,
    entry: str | None = None,
    chip: str | Chip = DEFAULT_CHIP,
    limits: Limits = DEFAULT_LIMITS,
) -> Kernel:
    """Compile an Ascend C file, or raise KernelError.

    Given a folder or files in memory, it takes `main`, or else the file with a __global__ entry.
    `defines` are macros, as with -D. `entry` picks one of several __global__ functions. `chip`
    matters only to source that tests __NPU_ARCH__: a launch on another chip compiles it again.
    """
    if entry is not None and not re.fullmatch(r"[\w:]+(<[\w:<>, -]*>)?", entry):
        raise ValueError(f"{entry!r} is not the name of a function.")
    files, only = open_source(path, limits)
    main = only or choose_main(files, outermost(files, ENTRY), main, "no_entry")
    sources = tuple(with_headers(files, main, limits).items())
    kernel = Kernel(sources, macros_from(defines), entry, limits)
    kernel.program(find_chip(chip))
    return kernel


def macros_from(defines: Mapping[str, object] | None) -> Pairs:
    return tuple(_macro(name, value) for name, value in (defines or {}).items())


def _macro(name: str, value: object) -> tuple[str, str]:
    text = str(int(value) if isinstance(value, bool | np.bool_) else value)
    if not re.fullmatch(r"[A-Za-z_]\w*", name) or not text.isprintable() or len(text) > 1000:
        raise ValueError(f"The define {name!r} needs a C identifier and one short line of text.")
    return name, text


def _check_whole(name: str, value: object, least: int, most: int) -> None:
    if not isinstance(value, numbers.Integral) or not least <= int(value) <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r}.")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A run makes millions of objects that all stay in use; searching them for garbage is waste."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
