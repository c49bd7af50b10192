"""Runs a user's files, whichever of the three shapes they have."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from msgspec.structs import replace

from ascend_core.compiler.searching import files_with, shape_of
from ascend_core.compiler.sources import Files
from ascend_core.findings import Finding, KernelError
from ascend_core.host.call import OperatorRun
from ascend_core.host.operator import load_operator
from ascend_core.host.process import HostError
from ascend_core.host.program import run_program
from ascend_core.isa.vocabulary import Array
from ascend_core.kernel import load_kernel
from ascend_core.limits import Limits
from ascend_core.machine.arguments import output
from ascend_core.parameters import Parameter
from ascend_core.run import Run
from ascend_core.workbench import guesses
from ascend_core.workbench.comparison import Arrays, Check, WrongElements, judge
from ascend_core.workbench.errors import InputError, refusal
from ascend_core.workbench.expressions import calculate
from ascend_core.workbench.setup import ABSENT, SETUP_FILE, Formula, Setup, TensorSetup, read_setup
from ascend_core.workbench.tensors import expected_values, make_tensors


@dataclass
class Result:
    """It is filled in as the run goes, so that a failure keeps all that came before it."""

    shape: str = "kernel"
    setup: Setup = field(default_factory=Setup)  # with a value for every argument
    guessed: list[str] = field(default_factory=list)  # the arguments that the user gave none for
    problem: InputError | None = None
    findings: list[Finding] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    check: Check | None = None
    flawed: dict[str, WrongElements] = field(default_factory=dict)
    outputs: dict[str, str] = field(default_factory=dict)  # a few values of each
    stdout: str = ""
    exit_code: int | None = None
    tiling: dict[str, object] = field(default_factory=dict)
    written: dict[str, bytes] = field(default_factory=dict)  # a program's files

    @property
    def guesses(self) -> str:
        tensors, values = self.setup.tensors, self.setup.values
        return ", ".join(
            f"{name} = {tensors[name].type}{tensors[name].shape}"
            if name in tensors
            else f"{name} = {values[name]}"
            for name in self.guessed
        )

    @property
    def has_error(self) -> bool:
        return any(finding.severity == "error" for finding in self.findings)

    @property
    def passed(self) -> bool:
        is_wrong = self.check is not None and self.check.wrong > 0
        return not (self.problem or self.has_error or is_wrong or self.exit_code)


def run_files(files: Files, limits: Limits, seed: int = 0) -> Result:
    """Never raises for what is wrong with the files, or with their run.toml."""
    result = Result()
    try:
        result.shape = shape_of(files)
        result.setup = read_setup(files.get(SETUP_FILE, b""))
        if (name := result.setup.only_for) and not files_with(files, rf"\b{re.escape(name)}\b"):
            result.setup = Setup(result.setup.chip)
        _RUNNERS[result.shape](result, files, limits, seed)
    except KernelError as failure:
        result.findings = failure.findings
        if result.findings[0].kind == "compile":
            result.problem = _clashing_define(result.setup, files)
        if isinstance(failure, HostError):
            result.runs, result.stdout = failure.runs, failure.stdout
        elif failure.run:
            result.runs, result.stdout = [failure.run], failure.run.stdout
    except InputError as problem:
        result.problem = problem
    except (TypeError, ValueError) as cause:  # as the library refuses an argument or a define
        result.problem = refusal("argument", cause=str(cause))
    return result


def _clashing_define(setup: Setup, files: Files) -> InputError | None:
    """A macro turns `constexpr int N = 2` into `constexpr int 2 = 2`: a baffling error."""
    with suppress(KernelError):
        for name in setup.defines:
            if files_with(files, rf"\bconst(?:expr)?\s[\w\s:]{{0,80}}\b{re.escape(name)}\s*="):
                return refusal("clashing_define", name=name)
    return None


def _run_kernel(result: Result, files: Files, limits: Limits, seed: int) -> None:
    setup = result.setup
    entry = setup.entry or None
    kernel = load_kernel(files, defines=setup.defines, entry=entry, chip=setup.chip, limits=limits)
    parameters = kernel.parameters(setup.chip)
    numbers = [
        name
        for each in parameters
        if each.kind != "pointer" and each.dtype is not None
        for name in guesses.fields_of(each.name, each.dtype)
    ]
    shape, blocks = guesses.sizes_in("\n".join(dict(kernel.sources).values()))
    if blocks and not setup.tensors and setup.block_dim == Setup().block_dim:
        setup.block_dim = blocks
    tensors = guesses.guess_tensors([each for each in parameters if each.kind == "pointer"], shape)
    setup = _complete(result, tensors, {name: guesses.guess_value(name) for name in numbers})

    arrays = make_tensors(setup.tensors, files, limits, seed)
    names = _with_values(arrays, setup.values)
    expected = _expected(setup, arrays, names, files)
    outputs = {name: arrays[name] for name, each in setup.tensors.items() if each.output}
    inputs = {name: array for name, array in arrays.items() if name not in outputs}
    arguments = [_argument(each, setup, names) for each in parameters]
    try:
        run = kernel.launch(*arguments, block_dim=setup.block_dim, chip=setup.chip, accesses=True)
    except KernelError as failure:
        if failure.run and failure.run.finished:
            _, result.flawed = judge(failure.run, outputs, expected, inputs)
        raise
    _finish(result, run, outputs, expected, inputs)


def _complete(
    result: Result, tensors: Mapping[str, TensorSetup], values: Mapping[str, Formula]
) -> Setup:
    """The code says which arguments there are, and the setup what they are, where it can."""
    given = result.setup
    result.guessed = [name for name in tensors if name not in given.tensors]
    result.guessed += [name for name in values if name not in given.values]
    result.setup = replace(
        given,
        tensors={name: given.tensors.get(name, guess) for name, guess in tensors.items()},
        values={name: given.values.get(name, guess) for name, guess in values.items()},
    )
    return result.setup


def _with_values(arrays: Arrays, values: Mapping[str, Formula]) -> dict[str, Any]:
    """Each value's formula may use the tensors, and the values before it."""
    names: dict[str, Any] = dict(arrays)
    for name, formula in values.items():
        names[name] = calculate(formula, names)
        names.setdefault(name.rpartition(".")[2], names[name])
    return names


def _argument(parameter: Parameter, setup: Setup, names: Mapping[str, Any]) -> object:
    name = parameter.name
    if name in setup.tensors:
        return output(names[name]) if setup.tensors[name].output else names[name]
    if parameter.dtype is None:
        raise refusal("unknown_struct", name=name, type=parameter.type_name)
    record = np.zeros((), parameter.dtype)
    for path in guesses.fields_of(name, parameter.dtype):
        place = record
        for part in path.split(".")[1:]:
            place = place[part]
        try:
            with np.errstate(all="ignore"):
                place[...] = np.asarray(names[path])
            is_kept = place.dtype.kind == "f" or np.all(place == np.asarray(names[path]))
        except ValueError:
            is_kept = False
        if not is_kept:
            raise refusal("not_a_number", name=path, formula=setup.values[path])
    return record[()] if record.dtype.names is not None else record.item()


def _expected(
    setup: Setup, outputs: Arrays, names: Mapping[str, Any], files: Files
) -> dict[str, Array]:
    return {
        name: expected_values(name, tensor.expect, outputs[name].size, names, files).reshape(
            outputs[name].shape
        )
        for name, tensor in setup.tensors.items()
        if tensor.output and tensor.expect
    }


def _finish(result: Result, run: Run, outputs: Arrays, expected: Arrays, inputs: Arrays) -> None:
    result.runs, result.findings, result.stdout = [run], run.findings, run.stdout
    result.outputs = {
        name: np.array2string(array, threshold=12, edgeitems=3, precision=4)
        for name, array in outputs.items()
    }
    if expected:
        result.check, result.flawed = judge(run, outputs, expected, inputs)


def _run_operator(result: Result, files: Files, limits: Limits, seed: int) -> None:
    wanted = result.setup.entry or None
    operator = load_operator(files, name=wanted, defines=result.setup.defines, limits=limits)
    setup = _complete(result, *guesses.for_operator(operator))
    inputs = {
        name: each for name, each in setup.tensors.items() if name in guesses.inputs_of(operator)
    }
    arrays = make_tensors(
        {name: each for name, each in inputs.items() if each.file != ABSENT}, files, limits, seed
    )
    words = {each.name: setup.values[each.name] for each in operator.attrs if each.type == "String"}
    names = _with_values(
        arrays, {key: setup.values[key] for key in setup.values if key not in words}
    )
    declared = [name for name in setup.tensors if name not in inputs]
    attrs = {each.name: np.asarray((names | words)[each.name]).tolist() for each in operator.attrs}
    try:
        run = operator.run(*map(arrays.get, inputs), attrs=attrs, chip=setup.chip, accesses=True)
    except KernelError as failure:
        if isinstance(failure.run, OperatorRun) and failure.run.finished:
            made = dict(zip(declared, failure.run.outputs, strict=False))
            _, result.flawed = judge(failure.run, made, {}, {})
        raise

    result.tiling = {"block_dim": run.block_dim, "tiling_key": run.tiling_key}
    result.tiling |= {"workspace_bytes": run.workspace_bytes, **run.template_arguments}
    result.tiling |= {name: np.asarray(value).tolist() for name, value in run.tiling.items()}
    outputs = dict(zip(declared, run.outputs, strict=True))
    for name, array in outputs.items():  # the host code has the last word on these
        inferred = {"type": guesses.type_name(array.dtype), "shape": list(array.shape)}
        setup.tensors[name] = replace(setup.tensors[name], output=True, **inferred)
    _finish(result, run, outputs, _expected(setup, outputs, names, files), arrays)


def _run_program(result: Result, files: Files, limits: Limits, seed: int) -> None:
    setup = _complete(result, {}, {})
    main = setup.entry or None
    ran = run_program(
        files, main=main, defines=setup.defines, chip=setup.chip, accesses=True, limits=limits
    )
    result.runs, result.findings, result.stdout = ran.runs, ran.findings, ran.stdout
    result.exit_code, result.written = ran.exit_code, ran.files


_RUNNERS = {"kernel": _run_kernel, "operator": _run_operator, "program": _run_program}
