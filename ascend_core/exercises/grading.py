"""Grades an answer: right on every case, safe, within the rules, and for some, fast."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from time import monotonic

from ascend_core.compiler.searching import code_of
from ascend_core.compiler.sources import SOURCE_SUFFIXES, Files, decode
from ascend_core.exercises.cases import cases_for, setup_for
from ascend_core.exercises.exercise import Case, Exercise, load_exercises
from ascend_core.findings import Finding, KernelError, Site, error
from ascend_core.host.call import OperatorRun
from ascend_core.limits import Limits
from ascend_core.run import Run
from ascend_core.workbench.job import Result, run_files
from ascend_core.workbench.setup import SETUP_FILE, Setup, write_setup

MEDALS = ("bronze", "silver", "gold")
GOLD_MARGIN = 1.1  # times our solution's time


@dataclass(frozen=True)
class Grade:
    failure: str | None  # why it fails, as named in `_failure`; or "slow"
    case: Case  # the smallest that failed, or else the example
    result: Result
    cases: int
    solution_us: float = 0
    targets: dict[str, float] = field(default_factory=dict)  # the time for each medal

    @property
    def passed(self) -> bool:
        return self.failure is None

    @property
    def time_us(self) -> float | None:
        """On the example, if the answer is right."""
        return self.result.runs[0].time_us if self.failure in (None, "slow") else None

    @property
    def medal(self) -> str | None:
        won = [name for name, most in self.targets.items() if (self.time_us or 1e99) <= most]
        return won[-1] if won else None


def grade(exercise: Exercise, files: Files, seed: int, limits: Limits) -> Grade:
    """`seed` chooses the values and the random cases. All the cases share one time limit."""
    cases = cases_for(exercise, seed)
    if findings := _forbidden(exercise, files):
        return Grade("error", exercise.example, Result(findings=findings), len(cases))

    deadline = monotonic() + limits.compile_seconds + limits.run_seconds
    for case in cases:
        setup = setup_for(exercise, case)
        result = _run(files, setup, seed, limits)
        if monotonic() > deadline and not result.has_error:
            site = Site(next(iter(files)), 1)
            result.findings = [error("limit", site, "run_time_limit", seconds=limits.run_seconds)]
        if failure := _failure(exercise, setup, result):
            return Grade(failure, case, result, len(cases))
        if case == exercise.example:
            example = result
    if exercise.all_cores and not _every_core_wrote(example.runs[0]):
        return Grade("idle", exercise.example, example, len(cases))

    solution_us, targets = standards(exercise.folder, limits)
    right = Grade(None, exercise.example, example, len(cases), solution_us, targets)
    return replace(right, failure="slow") if targets and not right.medal else right


def grade_folder(folder: Path, texts: Mapping[str, str], seed: int, limits: Limits) -> Grade:
    """`grade`, with arguments that are light to send to a worker."""
    return grade(load_exercises(folder.parent)[folder.name], as_bytes(texts), seed, limits)


def as_bytes(texts: Mapping[str, str]) -> Files:
    return {name: text.encode(errors="replace") for name, text in texts.items()}


def _run(files: Files, setup: Setup, seed: int, limits: Limits) -> Result:
    return run_files({**files, SETUP_FILE: write_setup(setup).encode()}, limits, seed)


@lru_cache(maxsize=64)
def standards(folder: Path, limits: Limits) -> tuple[float, dict[str, float]]:
    """Our solution's time, and the medals: even steps, as ratios, from the starter's to gold."""
    exercise = load_exercises(folder.parent)[folder.name]
    setup = setup_for(exercise, exercise.example)

    def time_of(texts: Mapping[str, str]) -> float:
        return _run(as_bytes(texts), setup, 0, limits).runs[0].time_us

    ours = time_of(exercise.files())
    if exercise.kind != "fast":
        return ours, {}
    slowest, gold = time_of(exercise.files(exercise.starter)), GOLD_MARGIN * ours
    steps = enumerate(MEDALS, 1)
    return ours, {medal: slowest * (gold / slowest) ** (step / 3) for step, medal in steps}


def _forbidden(exercise: Exercise, files: Files) -> list[Finding]:
    try:
        sources = {
            name: decode(name, files[name]) for name in files if name.endswith(SOURCE_SUFFIXES)
        }
    except KernelError as failure:
        return failure.findings
    return [
        error("compile", Site(file, number), "forbidden", name=name)
        for file, source in sources.items()
        for number, line in enumerate(code_of(source).split("\n"), 1)
        for name in (*exercise.forbid, "GetPhyAddr")
        if re.search(rf"\b{name}\b", line)
    ][:3]


def _failure(exercise: Exercise, setup: Setup, result: Result) -> str | None:
    arguments = result.setup.tensors.keys(), result.setup.values.keys()
    if arguments != (setup.tensors.keys(), setup.values.keys()) or result.shape == "program":
        return "signature"
    if result.setup.tensors != setup.tensors or _misshapen(setup, result):
        return "shape"
    if result.has_error:
        is_pointer = exercise.kind == "fast" and result.findings[0].phrase == "crash_address"
        return "pointer" if is_pointer else "error"
    if result.problem:
        return "error"
    if not result.passed:
        return "wrong"
    warned = {each.kind for each in result.findings if each.severity == "warning"} - {"precision"}
    if warned:
        return "refused" if warned == {"compile"} else "unsafe"
    (run,) = result.runs
    if not set(exercise.require) <= set(run.columns["name"]):
        return "unused"
    return None if _outputs_were_timed(setup, run) else "pointer"


def _misshapen(setup: Setup, result: Result) -> bool:
    """A wrong InferShape often makes a right kernel fail, and then the host is to blame."""
    wanted = [tensor.shape for tensor in setup.tensors.values() if tensor.output]
    return any(
        [list(array.shape) for array in run.outputs] != wanted
        for run in result.runs
        if isinstance(run, OperatorRun)
    )


def _every_core_wrote(run: Run) -> bool:
    stores = run.accesses["row"][run.stores]
    return len(set(run.columns["core"][stores])) == run.cores


def _outputs_were_timed(setup: Setup, run: Run) -> bool:
    """What goes through a plain pointer takes no simulated time, and escapes the checks."""
    accesses = run.accesses
    sizes = accesses["rows"] * accesses["row_bytes"]
    return all(
        sizes[run.stores & (accesses["tensor"] == name)].sum() >= tensor.nbytes
        for name, tensor in setup.tensors.items()
        if tensor.output
    )
