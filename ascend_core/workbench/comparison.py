"""Finds the elements of a run's outputs that are too far from the expected ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import prod

import numpy as np

from ascend_core.isa.vocabulary import Array
from ascend_core.run import Run

# The vendor's usual accuracy bars, used here as both the absolute and the relative tolerance.
# bfloat16 has three bits fewer than half, so we allow it eight times as much.
TOLERANCES = {"float16": 1e-3, "float32": 1e-4, "bfloat16": 8e-3}
CHUNK = 1 << 18  # elements compared at a time, so that the temporaries stay in the cache


@dataclass(frozen=True)
class Check:
    elements: int
    wrong: int
    largest_error: float


@dataclass(frozen=True)
class WrongElements:
    """Which elements of an output differ from NumPy's. As bits, they are light to send and keep."""

    shape: tuple[int, ...]
    itemsize: int
    bits: bytes
    first: tuple[list[int], float, float] | None = None  # its index, its value, and the right one

    @property
    def mask(self) -> Array:
        flat = np.unpackbits(np.frombuffer(self.bits, np.uint8), count=prod(self.shape))
        return flat.view(bool).reshape(self.shape)


def judge(
    run: Run, outputs: Mapping[str, Array], expected: Mapping[str, Array]
) -> tuple[Check | None, dict[str, WrongElements]]:
    """The check of a finished run, or None if it had an error; and the outputs that are flawed."""
    has_error = any(finding.severity == "error" for finding in run.findings)
    check = None if has_error else _compare_all(outputs, expected)
    return check, {} if check and not check.wrong else _flawed_outputs(run, outputs, expected)


def _compare_all(arrays: Mapping[str, Array], expected: Mapping[str, Array]) -> Check:
    checks = [_compare(arrays[name], values) for name, values in expected.items()]
    return Check(
        sum(check.elements for check in checks),
        sum(check.wrong for check in checks),
        max((check.largest_error for check in checks), default=0),
    )


def _flawed_outputs(
    run: Run, outputs: Mapping[str, Array], expected: Mapping[str, Array]
) -> dict[str, WrongElements]:
    """The outputs that have wrong elements, or that an error names. Not all need be expected."""
    named = {each.values.get("tensor") for each in run.findings if each.severity == "error"}
    flawed = {}
    for name, array in outputs.items():
        wrong = np.zeros(array.size, bool)
        if name in expected and array.size:
            wrong = np.concatenate([mask for mask, _ in _differences(array, expected[name])])
        if wrong.any() or (name in named and array.size):
            first = _first(array, expected[name], int(wrong.argmax())) if wrong.any() else None
            bits = np.packbits(wrong).tobytes()
            flawed[name] = WrongElements(array.shape, array.itemsize, bits, first)
    return flawed


def _first(result: Array, expected: Array, at: int) -> tuple[list[int], float, float]:
    index = list(map(int, np.unravel_index(at, result.shape)))
    return index, float(result.flat[at]), float(np.broadcast_to(expected, result.shape).flat[at])


def _compare(result: Array, expected: Array) -> Check:
    parts = [(np.count_nonzero(mask), error) for mask, error in _differences(result, expected)]
    largest = max((error for _, error in parts), default=0.0)
    return Check(result.size, int(sum(wrong for wrong, _ in parts)), largest)


def _differences(result: Array, expected: Array) -> Iterator[tuple[Array, float]]:
    """For each chunk: which elements are wrong, and the largest error."""
    tolerance = TOLERANCES.get(result.dtype.name, 0)
    got, wanted = result.ravel(), np.broadcast_to(expected, result.shape).ravel()
    for start in range(0, got.size, CHUNK):
        reference = wanted[start : start + CHUNK]
        with np.errstate(invalid="ignore"):  # an infinity is right where one is expected
            errors = np.abs(got[start : start + CHUNK] - reference)
        if not np.isfinite(errors).all():
            errors[got[start : start + CHUNK] == reference] = 0
        wrong = ~(errors <= tolerance * (1 + np.nan_to_num(np.abs(reference), posinf=0)))
        yield wrong, float(np.nan_to_num(errors.max(), nan=np.inf, posinf=np.inf))
