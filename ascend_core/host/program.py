"""Whole programs: main() runs in the sandbox, and launches its kernels through ACL."""

import posixpath
import struct
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ascend_core.chips import DEFAULT_CHIP, Chip, find_chip
from ascend_core.compiler.build import Survey, compile_limits, for_chip, survey
from ascend_core.compiler.searching import (
    ENTRY,
    MAIN,
    choose_main,
    files_with,
    first_match,
    outermost,
)
from ascend_core.compiler.sources import (
    SOURCE_SUFFIXES,
    UNIT_SUFFIXES,
    Files,
    Source,
    check_sizes,
    open_source,
    read_folder,
    with_headers,
)
from ascend_core.compiler.toolchain import SourceUnit
from ascend_core.findings import Finding, KernelError, Site, warning
from ascend_core.host import libc, platform
from ascend_core.host.aclnn import Aclnn, called_operators
from ascend_core.host.build import build_host, check_count, host_unit
from ascend_core.host.device import Device
from ascend_core.host.files import Folder
from ascend_core.host.generated import with_generated
from ascend_core.host.launches import Launcher
from ascend_core.host.operator import HOST_CODE
from ascend_core.host.process import HostModule, Process, open_process
from ascend_core.kernel import macros_from
from ascend_core.limits import DEFAULT_LIMITS, Limits
from ascend_core.run import Run


@dataclass(eq=False)
class ProgramResult:
    exit_code: int
    stdout: str = field(repr=False)  # with stderr and the kernels' text, as a terminal shows them
    runs: list[Run]  # one for each launch, in order
    findings: list[Finding]  # the host's and the kernels'
    files: dict[str, bytes] = field(repr=False)  # those that it wrote
    sources: dict[str, str] = field(repr=False)


def run_program(
    path: Source,
    *,
    main: str | None = None,
    defines: Mapping[str, object] | None = None,
    chip: str | Chip = DEFAULT_CHIP,
    inputs: Files | None = None,
    arguments: Sequence[str] = (),
    accesses: bool = False,
    limits: Limits = DEFAULT_LIMITS,
    progress: Callable[[str], object] = lambda stage: None,
) -> ProgramResult:
    """Compile and run a file, a folder or files in memory. Raises KernelError on any error.

    The program can open the data files that come with it, and `inputs`. `progress` is told
    "compile" and then "run". An exit code that is not 0 is the program's own affair, not an error.
    """
    files, only = open_source(path, limits)
    main = only or choose_main(files, outermost(files, MAIN), main, "no_main")
    given = {
        **(inputs_beside(path, limits) if only else _data_files(files, main)),
        **(inputs or {}),
    }
    check_sizes({f"{name} ": len(data) for name, data in given.items()}, limits)

    progress("compile")
    chip, macros = find_chip(chip), macros_from(defines)
    operators = called_operators(files, main, defines, limits)
    names = check_count(_units(files, main, bool(operators)))
    sources = dict(pair for name in names for pair in with_headers(files, name, limits).items())
    if first_match(sources, r"\bSOC_VERSION\b"):  # the samples' build files all define it
        macros = (("SOC_VERSION", f'"Ascend{chip.name}"'), *macros)
    built = with_generated(files, sources, operators)
    units = tuple(
        for_chip(host_unit(tuple(with_headers(built, name, limits).items()), macros), chip)
        for name in names
    )
    surveys = [_survey(unit, limits) for unit in units if first_match(dict(unit.sources), ENTRY)]
    entries = {name: entry for found in surveys for name, entry in found.entries.items()}
    is_watched = any(found.is_watched for found in surveys)
    wasm, warnings = build_host(units, is_watched, compile_limits(limits))

    progress("run")
    module = HostModule(wasm, first_match(sources, MAIN) or Site(main, 1))
    with open_process(module, limits) as process:
        process.report.add_copies(warnings)
        folder, device = Folder(process, given), Device(process, sources)
        process.handlers |= libc.handlers(process, folder) | platform.handlers(chip, process.report)
        process.handlers |= device.handlers() | Aclnn(device, operators, chip, accesses).handlers()
        process.handlers |= Launcher(device, wasm, entries, chip, accesses).handlers()
        # A program sends its tiling data itself, so nothing here needs to know the struct.
        process.handlers |= dict.fromkeys(("register tiling", "tiling layout"), lambda *_: None)
        exit_code = _run_main(process, [posixpath.basename(main), *arguments])
        for task in device.streams.tasks[-1:]:
            process.report.add(warning("race", task.site, "never_synchronised"))
        device.streams.finish()
    written = {name: bytes(data) for name, data in folder.written.items()}
    findings = process.findings()
    for run in process.runs:  # an operator's own files
        sources |= run.sources
    return ProgramResult(exit_code, process.stdout, process.runs, findings, written, sources)


def _units(files: Files, main: str, calls_operators: bool) -> list[str]:
    """`main`, and every other file to compile that is not another program or an operator."""
    others = {*outermost(files, MAIN), *files_with(files, MAIN)}
    linked = [name for name in outermost(files, "") if name.endswith(UNIT_SUFFIXES)]
    if calls_operators:
        others |= {*outermost(files, f"{ENTRY}|{HOST_CODE}")}
        linked = [name for name in linked if name.startswith(posixpath.dirname(main))]
    return [main, *(name for name in linked if name not in others and name != main)]


def inputs_beside(path: Source, limits: Limits) -> dict[str, bytes]:
    """The vendor's samples keep a program's data in a folder named `input`."""
    if isinstance(path, Mapping) or not (folder := Path(path).with_name("input")).is_dir():
        return {}
    return {f"input/{name}": data for name, data in read_folder(folder, limits).items()}


def _data_files(files: Files, main: str) -> dict[str, bytes]:
    """By their own names, and as seen from the folder of `main`."""
    data = {name: files[name] for name in files if not name.endswith(SOURCE_SUFFIXES)}
    folder = posixpath.dirname(main) + "/"
    return {name.removeprefix(folder): content for name, content in data.items()}


def _survey(unit: SourceUnit, limits: Limits) -> Survey:
    try:
        return survey(unit, compile_limits(limits))
    except KernelError as stop:
        if stop.findings[0].kind == "limit":
            raise
        return Survey({}, False, frozenset())  # compiling it will explain better


def _run_main(process: Process, arguments: list[str]) -> int:
    try:
        process.enter("asc_start")
        texts = [process.allocate(f"{text}\0".encode()) for text in arguments]
        table = process.allocate(struct.pack(f"<{len(texts) + 1}I", *texts, 0))
        return process.enter("asc_main", len(texts), table) % 256
    except libc.ExitError as stop:
        return stop.code % 256
