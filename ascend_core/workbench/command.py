"""`ascend-lab run PATH`."""

import argparse
import sys
from pathlib import Path
from threading import Timer

from msgspec.structs import replace

from ascend_core.analysis.exports import chrome_trace
from ascend_core.compiler.searching import shape_of
from ascend_core.compiler.sources import Files, open_source
from ascend_core.findings import KernelError
from ascend_core.host.program import inputs_beside
from ascend_core.limits import DEFAULT_LIMITS
from ascend_core.text import say
from ascend_core.workbench import report
from ascend_core.workbench.errors import InputError, refusal
from ascend_core.workbench.job import Result, run_files
from ascend_core.workbench.packing import safe_name, unpack
from ascend_core.workbench.setup import SETUP_FILE, read_defines, read_setup, write_setup

PASSED, FAILED, BAD_INPUT = 0, 1, 2


def run_command(options: argparse.Namespace) -> int:
    path: Path = options.path
    notice = Timer(1, print, [say(options.lang, "lab.running")], {"file": sys.stderr})
    if sys.stderr.isatty():
        notice.start()
    try:
        result = run_files(_with_setup(read_path(path), options), DEFAULT_LIMITS)
    except KernelError as failure:
        result = Result(findings=failure.findings)
    except InputError as problem:
        result = Result(problem=problem)
    except OSError as cause:
        result = Result(problem=refusal("unreadable", name=cause.filename, cause=cause.strerror))
    finally:
        notice.cancel()

    unknown = read_defines(options.values).keys() - result.setup.values.keys()
    if unknown and result.runs and not result.problem:
        names = ", ".join(result.setup.values) or "-"
        result.problem = refusal("no_such_value", name=min(unknown), names=names)
    if options.blocks is not None and result.shape != "kernel" and not result.problem:
        result.problem = refusal("host_chooses_blocks")

    folder = path if path.is_dir() or path.suffix == ".zip" else path.parent
    prefix = "" if folder == Path() else f"{folder.as_posix()}/"
    language = options.lang
    print(
        report.as_json(result, language)
        if options.json
        else _harmless(report.as_text(result, language, prefix))
    )
    try:
        if options.trace and result.runs:
            options.trace.write_text(chrome_trace(result.runs[-1]), encoding="utf-8")
        for name, data in result.written.items() if options.output else ():
            (options.output / safe_name(name)).parent.mkdir(parents=True, exist_ok=True)
            (options.output / safe_name(name)).write_bytes(data)
        if options.html:
            options.html.write_text(report.as_html(result, language, path.name), encoding="utf-8")
    except (OSError, InputError) as cause:
        print(f"error: {cause}", file=sys.stderr)
        return BAD_INPUT

    warned = options.strict and any(each.severity == "warning" for each in result.findings)
    return BAD_INPUT if result.problem else PASSED if result.passed and not warned else FAILED


def read_path(path: Path) -> Files:
    """A folder, a zip, or one file with the headers that it includes."""
    if path.suffix.lower() == ".zip":
        return unpack([(path.name, path.read_bytes())], DEFAULT_LIMITS)
    files = open_source(path, DEFAULT_LIMITS)[0]
    is_lone_program = path.is_file() and shape_of(files) == "program"
    return {**files, **inputs_beside(path, DEFAULT_LIMITS)} if is_lone_program else files


def _with_setup(files: Files, options: argparse.Namespace) -> Files:
    """The setup is the one named, or among the files, or beside them; the options override it."""
    beside = options.setup or options.path.parent / SETUP_FILE
    is_lone_file = options.path.is_file() and options.path.suffix.lower() != ".zip"
    if options.setup or (is_lone_file and beside.exists()):
        setup = read_setup(beside.read_bytes())
        named = (name for each in setup.tensors.values() for name in (each.file, each.expect))
        data = {name: beside.parent / name for name in named if name.endswith(".npy")}
        files = {**files, **{name: file.read_bytes() for name, file in data.items()}}
    else:
        setup = read_setup(files.get(SETUP_FILE, b""))

    given = {"chip": options.chip, "block_dim": options.blocks, "entry": options.entry}
    setup = replace(
        setup,
        **{name: value for name, value in given.items() if value is not None},
        defines=setup.defines | read_defines(options.defines),
        values=setup.values | read_defines(options.values),
    )
    return {**files, SETUP_FILE: write_setup(setup).encode()}


def _harmless(words: str) -> str:
    """What a kernel prints must not steer the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in words)
