"""What instructions compute, where NumPy has no function that already says it.

Like a NumPy ufunc, each takes its inputs and then the array to write into.
"""

from collections.abc import Callable

import numpy as np

from ascend_core.isa import casts
from ascend_core.isa.vocabulary import REPEAT, Array

RECIPROCAL_BITS = 9


def copy(source: Array, out: Array) -> None:
    out[...] = source


def copy_padded(rows: Array, padding: Array, left: int, out: Array) -> None:
    end = left + rows.shape[1]
    out[:, :left] = out[:, end:] = padding
    out[:, left:end] = rows


def maximum(left: Array, right: Array, out: Array) -> None:
    np.maximum(left, right, out=out)  # unlike np.add, it wants `out` by name


def minimum(left: Array, right: Array, out: Array) -> None:
    np.minimum(left, right, out=out)


def relu(source: Array, out: Array) -> None:
    np.maximum(source, 0, out=out)


def leaky_relu(source: Array, slope: Array, out: Array) -> None:
    out[...] = np.where(source < 0, source * slope, source)


def _store(exact: Array, out: Array) -> None:
    """A fused instruction rounds once, at its end."""
    if out.dtype.kind == "f":
        out[...] = exact
    else:
        casts.cast(exact, "RINT", out)


def add_relu(left: Array, right: Array, out: Array) -> None:
    _store(np.maximum(np.add(left, right, dtype=np.float64), 0), out)


def sub_relu(left: Array, right: Array, out: Array) -> None:
    _store(np.maximum(np.subtract(left, right, dtype=np.float64), 0), out)


def mul_cast(left: Array, right: Array, out: Array) -> None:
    _store(np.multiply(left, right, dtype=np.float64), out)


def axpy(source: Array, before: Array, factor: Array, out: Array) -> None:
    """`before` is what `out` held, here and below."""
    mul_add_dst(source, factor, before, out)


def mul_add_dst(left: Array, right: Array, before: Array, out: Array) -> None:
    out[...] = np.multiply(left, right, dtype=np.float64) + before


def fused_mul_add(factor: Array, term: Array, before: Array, out: Array) -> None:
    mul_add_dst(factor, before, term, out)


def mul_add_relu(factor: Array, term: Array, before: Array, out: Array) -> None:
    fused_mul_add(factor, term, before, out)
    relu(out, out)


def shift_left(source: Array, bits: Array, out: Array) -> None:
    """The docs say that a signed number keeps its sign bit."""
    sign = source.dtype.type(np.iinfo(source.dtype).min)
    out[...] = source << bits & ~sign | source & sign


def shift_right(source: Array, bits: Array, out: Array, rounds: bool = False) -> None:
    last_lost = source >> bits - 1 & 1 if rounds and bits and source.dtype.kind == "i" else 0
    out[...] = (source >> bits) + last_lost


def indices(first: Array, places: Array, out: Array) -> None:
    out[...] = first + places.astype(np.float64 if out.dtype.kind == "f" else np.int64)


def reciprocal(source: Array, out: Array) -> None:
    """The device's Reciprocal is documented to be inexact; how inexact is our assumption."""
    fraction, exponent = np.frexp(1 / source.astype(np.float64))
    out[...] = np.ldexp(np.rint(np.ldexp(fraction, RECIPROCAL_BITS)), exponent - RECIPROCAL_BITS)


def reciprocal_root(source: Array, out: Array) -> None:
    reciprocal(np.sqrt(source, dtype=np.float64), out)


_COMPARISONS: dict[str, Callable[[Array, Array], Array]] = {
    "LT": np.less,
    "GT": np.greater,
    "EQ": np.equal,
    "LE": np.less_equal,
    "GE": np.greater_equal,
    "NE": np.not_equal,
}


def compare(left: Array, right: Array, mode: str, out: Array) -> None:
    out[:] = np.packbits(_COMPARISONS[mode](left, right), bitorder="little")


def select(mask: Array, if_set: Array, if_clear: Array, out: Array) -> None:
    # In mode 0 the mask covers one repeat, and every repeat uses it again.
    chosen = np.resize(np.unpackbits(mask, bitorder="little"), len(out))
    out[:] = np.where(chosen, if_set, if_clear)


def _tree_sum(rows: Array) -> Array:
    """Add neighbours until one number is left in each row, rounding at every step."""
    while rows.shape[1] > 1:
        rows = rows[:, 0::2] + rows[:, 1::2]
    return rows[:, 0]


def _repeat_sums(source: Array) -> Array:
    lanes = REPEAT // source.itemsize
    padded = np.zeros(len(source) + -len(source) % lanes, source.dtype)
    padded[: len(source)] = source
    return _tree_sum(padded.reshape(-1, lanes))


def reduce_sum(source: Array, scratch: Array | None, out: Array) -> None:
    """A tree within each repeat. Across repeats: in order, or, given scratch, a tree again."""
    sums = _repeat_sums(source)
    if scratch is None:
        out[0] = np.cumsum(sums, dtype=np.float32)[-1]  # np.sum would add in pairs
        return
    scratch[: len(sums)] = sums[: len(scratch)]
    while len(sums) > 1:
        sums = _repeat_sums(sums)
    out[0] = sums[0]


def reduce_rows(rows: Array, kind: str) -> tuple[Array, Array]:
    """Each row's sum, maximum or minimum; and for the last two, its first place in the row."""
    if kind == "SUM":
        return _tree_sum(rows), np.zeros(len(rows), np.int64)
    places = rows.argmax(axis=1) if kind == "MAX" else rows.argmin(axis=1)
    return rows[np.arange(len(rows)), places], places


def gather(source: Array, places: Array, out: Array) -> None:
    out[...] = source[places].reshape(out.shape)


def transpose(source: Array, out: Array) -> None:
    """Swaps the last two axes."""
    out[...] = source.swapaxes(-1, -2).reshape(out.shape)
