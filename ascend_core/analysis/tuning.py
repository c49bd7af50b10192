"""Tries a kernel at other settings."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from math import isnan, nan
from typing import Any, NamedTuple

from ascend_core.findings import Finding, KernelError
from ascend_core.run import Run

FEW = 4


class Trial(NamedTuple):
    settings: dict[str, Any]
    time_us: float  # NaN if it did not run, or gave wrong values
    error: Finding | None = None


class Untried(Trial):
    """Nothing is known of these settings, because the simulator was too busy or died."""


def attempt(launch: Callable[..., Run], settings: dict[str, Any]) -> Trial:
    try:
        return Trial(settings, launch(**settings).time_us)
    except KernelError as failure:
        return Trial(settings, nan, next(f for f in failure.findings if f.severity == "error"))


def grid(options: Mapping[str, Iterable[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(options, values, strict=True)) for values in product(*options.values())]


def sweep(launch: Callable[..., Run], /, **options: Iterable[Any]) -> list[Trial]:
    """Call `launch` with every combination of `options`, as keyword arguments."""
    return [attempt(launch, settings) for settings in grid(options)]


def neighbours(
    settings: Mapping[str, Any], options: Mapping[str, Sequence[Any]]
) -> list[dict[str, Any]]:
    """Changes to one setting each: its nearest options to double and to half.

    Among a few small numbers, such as buffer counts, they are one more and one fewer.
    """
    changes = []
    for name, offered in options.items():
        now = settings[name]
        for wanted in (now + 1, now - 1) if max(offered) <= FEW else (now * 2, now / 2):
            if (value := min(offered, key=lambda each: abs(each - wanted))) != now:
                changes.append({name: value})
    return changes


def fastest(trials: Iterable[Trial]) -> Trial | None:
    ran = (trial for trial in trials if not isnan(trial.time_us))
    return min(ran, key=lambda trial: trial.time_us, default=None)
