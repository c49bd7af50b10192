"""Finds the elements of a run's outputs that are too far from the expected ones."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import prod

import numpy as np

from ascend_core.isa.vocabulary import Array
from ascend_core.machine.memory import poisoned
from ascend_core.run import Run
from ascend_core.text import say

# The vendor's usual accuracy bars, used here as both the absolute and the relative tolerance.
# bfloat16 has three bits fewer than half, so we allow it eight times as much.
TOLERANCES = {"float16": 1e-3, "float32": 1e-4, "bfloat16": 8e-3}
CHUNK = 1 << 18  # elements compared at a time, so that the temporaries stay in the cache
MOST_INPUTS_SHOWN = 3

Arrays = Mapping[str, Array]


@dataclass(frozen=True)
class Check:
    elements: int
    wrong: int
    largest_error: float


@dataclass(frozen=True)
class WrongValue:
    index: list[int]
    got: float | None  # None if it is unwritten, or made from something that was
    right: float
    inputs: dict[str, float]  # at the same index, in the inputs of the same shape

    def text(self, language: str, tensor: str, plain: Callable[[str], str] = str) -> str:
        """`plain` keeps a name from being read as Markdown."""
        phrase = "flaws.first_unwritten" if self.got is None else "flaws.first"
        element = plain(f"{tensor}{self.index}")
        words = say(language, phrase, element=element, got=self.got, right=self.right)
        given = ", ".join(f"{name}{self.index} = {x:.6g}" for name, x in self.inputs.items())
        return (
            say(language, "flaws.with_inputs", first=words, given=plain(given)) if given else words
        )


@dataclass(frozen=True)
class WrongElements:
    """Which elements of an output differ from NumPy's. As bits, they are light to send and keep."""

    shape: tuple[int, ...]
    itemsize: int
    bits: bytes
    first: WrongValue | None = None

    @property
    def mask(self) -> Array:
        flat = np.unpackbits(np.frombuffer(self.bits, np.uint8), count=prod(self.shape))
        return flat.view(bool).reshape(self.shape)


def judge(
    run: Run, outputs: Arrays, expected: Arrays, inputs: Arrays
) -> tuple[Check | None, dict[str, WrongElements]]:
    """The check of a finished run, or None if it had an error; and the outputs that are flawed."""
    has_error = any(finding.severity == "error" for finding in run.findings)
    check = None if has_error else _compare_all(outputs, expected)
    is_right = check and not check.wrong
    return check, {} if is_right else _flawed_outputs(run, outputs, expected, inputs)


def _compare_all(arrays: Arrays, expected: Arrays) -> Check:
    checks = [_compare(arrays[name], values) for name, values in expected.items()]
    return Check(
        sum(check.elements for check in checks),
        sum(check.wrong for check in checks),
        max((check.largest_error for check in checks), default=0),
    )


def _flawed_outputs(
    run: Run, outputs: Arrays, expected: Arrays, inputs: Arrays
) -> dict[str, WrongElements]:
    """The outputs that have wrong elements, or that an error names. Not all need be expected."""
    named = {each.values.get("tensor") for each in run.findings if each.severity == "error"}
    flawed = {}
    for name, array in outputs.items():
        wrong = np.zeros(array.size, bool)
        if name in expected and array.size:
            wrong = np.concatenate([mask for mask, _ in _differences(array, expected[name])])
        if wrong.any() or (name in named and array.size):
            first = (
                _first(array, expected[name], inputs, int(wrong.argmax())) if wrong.any() else None
            )
            bits = np.packbits(wrong).tobytes()
            flawed[name] = WrongElements(array.shape, array.itemsize, bits, first)
    return flawed


def _first(result: Array, expected: Array, inputs: Arrays, at: int) -> WrongValue:
    is_unwritten = result.flat[at : at + 1].tobytes() == poisoned((1,), result.dtype).tobytes()
    alike = [name for name, array in inputs.items() if array.shape == result.shape]
    return WrongValue(
        list(map(int, np.unravel_index(at, result.shape))),
        None if is_unwritten and result.itemsize > 1 else float(result.flat[at]),
        float(np.broadcast_to(expected, result.shape).flat[at]),
        {name: float(inputs[name].flat[at]) for name in alike[:MOST_INPUTS_SHOWN]},
    )


def _compare(result: Array, expected: Array) -> Check:
    parts = [(np.count_nonzero(mask), error) for mask, error in _differences(result, expected)]
    largest = max((error for _, error in parts), default=0.0)
    return Check(result.size, int(sum(wrong for wrong, _ in parts)), largest)


def _differences(result: Array, expected: Array) -> Iterator[tuple[Array, float]]:
    """For each chunk: which elements are wrong, and the largest error."""
    tolerance = TOLERANCES.get(result.dtype.name, 0)
    got, wanted = result.ravel(), np.broadcast_to(expected, result.shape).ravel()
    for start in range(0, got.size, CHUNK):
        values, reference = got[start : start + CHUNK], wanted[start : start + CHUNK]
        with np.errstate(invalid="ignore"):
            errors = np.abs(values - reference)
        if not np.isfinite(errors).all():  # an infinity or a NaN is right where one is expected
            errors[(values == reference) | (np.isnan(values) & np.isnan(reference))] = 0
        wrong = ~(errors <= tolerance * (1 + np.nan_to_num(np.abs(reference), posinf=0)))
        yield wrong, float(np.nan_to_num(errors.max(), nan=np.inf, posinf=np.inf))
