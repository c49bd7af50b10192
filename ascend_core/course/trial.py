"""Runs an experiment at one setting, and checks its outputs against NumPy."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ascend_core.analysis.tuning import Trial, attempt
from ascend_core.course.as_files import project_of
from ascend_core.course.experiment import Experiment, Settings
from ascend_core.course.formulas import evaluate
from ascend_core.findings import Finding, KernelError
from ascend_core.isa.vocabulary import BLOCK, Array
from ascend_core.kernel import load_kernel
from ascend_core.limits import DEFAULT_LIMITS, Limits
from ascend_core.machine.arguments import output
from ascend_core.run import Run
from ascend_core.workbench.comparison import Check, WrongElements, judge
from ascend_core.workbench.expressions import widened
from ascend_core.workbench.job import run_files
from ascend_core.workbench.tensors import random_tensor


@dataclass(frozen=True)
class Outcome:
    findings: list[Finding]
    run: Run | None = None  # as far as it got
    check: Check | None = None  # None if the run had an error
    largest_tile: int | None = None  # that would fit, when this one overflows the UB
    tensors: dict[str, Array] = field(default_factory=dict)  # if the experiment keeps them
    flawed: dict[str, WrongElements] = field(default_factory=dict)  # by the kernel's own names


def try_experiment(
    experiment: Experiment, settings: Settings, limits: Limits = DEFAULT_LIMITS
) -> Outcome:
    if experiment.is_operator:
        return _try_operator(experiment, settings, limits)
    values: dict[str, Any] = experiment.constants | settings
    arrays = {name: _array(experiment, name, settings) for name in experiment.tensors}
    try:
        run = _launch(experiment, values, arrays, limits)
    except KernelError as failure:
        if failure.run and failure.run.finished:
            run = failure.run
        else:
            overflowed = failure.run and failure.findings[0].phrase == "memory_overflow"
            largest = _largest_tile(experiment, values, arrays, limits) if overflowed else None
            return Outcome(failure.findings, failure.run, largest_tile=largest)

    formulas = {name: each.expect for name, each in experiment.tensors.items() if each.expect}
    exact = {name: widened(array) for name, array in arrays.items() if name not in formulas}
    in_kernel = dict(zip(experiment.arguments, run.parameters, strict=False))
    outputs = {in_kernel.get(name, name): arrays[name] for name in formulas}
    expected = [evaluate(formula, values | exact) for formula in formulas.values()]
    inputs = {in_kernel.get(name, name): arrays[name] for name in exact}
    check, flawed = judge(run, outputs, dict(zip(outputs, expected, strict=True)), inputs)
    kept = arrays if experiment.keep_values and check else {}
    return Outcome(run.findings, run, check, tensors=kept, flawed=flawed)


def _try_operator(experiment: Experiment, settings: Settings, limits: Limits) -> Outcome:
    """It runs as the reader's own project would in the playground."""
    files = {name: code.encode() for name, code in project_of(experiment, settings).items()}
    result = run_files(files, limits)
    if result.problem:
        raise ValueError(f"{experiment.path.name}: {result.problem.text('en')}")
    return Outcome(
        result.findings, next(iter(result.runs), None), result.check, flawed=result.flawed
    )


def time_experiment(
    experiment: Experiment, settings: Settings, limits: Limits = DEFAULT_LIMITS
) -> Trial:
    """The time alone, which is much quicker to get than the values."""
    arrays = {name: _array(experiment, name, settings) for name in experiment.tensors}
    return attempt(
        lambda **chosen: _launch(experiment, experiment.constants | chosen, arrays, limits, False),
        settings,
    )


def _array(experiment: Experiment, name: str, settings: Settings) -> Array:
    tensor, (shape, dtype) = experiment.tensors[name], experiment.layout(name, settings)
    if tensor.expect:
        return np.empty(shape, dtype)
    return random_tensor(name, shape, dtype, experiment.range_of(name, settings))


def _launch(
    experiment: Experiment,
    values: dict[str, Any],
    arrays: dict[str, Array],
    limits: Limits,
    in_full: bool = True,
) -> Run:
    defines = {name: evaluate(formula, values) for name, formula in experiment.defines.items()}
    kernel = load_kernel(experiment.source, defines=defines, entry=experiment.entry, limits=limits)
    tensors = {
        name: output(array) if experiment.tensors[name].expect else array
        for name, array in arrays.items()
    }
    arguments = [evaluate(formula, values | tensors) for formula in experiment.arguments]
    blocks = evaluate(experiment.block_dim, values)
    return kernel.launch(
        *arguments, block_dim=blocks, chip=values["chip"], values=in_full, accesses=in_full
    )


def _largest_tile(
    experiment: Experiment, values: dict[str, Any], arrays: dict[str, Array], limits: Limits
) -> int | None:
    """The UB's use rises in a straight line with the tile, so two overflowing runs fix the line."""
    if "tile" not in values:
        return None
    tile, uses = values["tile"], []
    for size in (tile, 2 * tile):
        try:
            _launch(experiment, values | {"tile": size}, arrays, limits)
        except KernelError as failure:
            if failure.run:
                uses.append(failure.run.used("UB") - failure.run.chip.capacity("UB"))
    if len(uses) < 2 or uses[1] <= uses[0]:
        return None
    per_block = BLOCK // min(array.itemsize for array in arrays.values())
    fits = tile - uses[0] * tile / (uses[1] - uses[0])
    return int(fits // per_block * per_block) if fits >= per_block else None
