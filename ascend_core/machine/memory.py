"""Where global memory and the on-chip memories lie in the sandbox, and what fills them at first."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided

from ascend_core.compiler.layouts import Layout
from ascend_core.isa.vocabulary import Array, round_up
from ascend_core.limits import MIB
from ascend_core.machine.sandbox import HISTORY_BASE, MOST_TOUCHES, PROGRAM_BYTES, TOUCH_BYTES
from ascend_core.machine.trace import Access, Region

# Memory that nobody has written holds this, which is NaN both as half and as float.
POISON = 0x7FFD7FFD

# Each on-chip memory has an address range of its own, so that a stray write lands on nothing.
LOCAL_BASES = {
    memory: PROGRAM_BYTES + mib * MIB
    for memory, mib in {"UB": 1, "L1": 3, "L0A": 6, "L0B": 7, "L0C": 8, "BT": 9}.items()
}
ARGUMENTS_BASE = PROGRAM_BYTES + 12 * MIB
LIBRARY_BASE = HISTORY_BASE + MOST_TOUCHES * TOUCH_BYTES  # global memory that Matmul keeps
LIBRARY_BYTES = 72 * MIB
GLOBAL_BASE = LIBRARY_BASE + LIBRARY_BYTES
GAPS_BYTES = 256 * MIB  # shared out between the arrays


@dataclass(slots=True, eq=False, kw_only=True)
class GlobalArray(Region):
    array: Array  # the caller's
    is_output: bool = False
    is_fresh: bool = False  # the words of it that still hold poison are unwritten
    is_written: bool = False
    used_as: np.dtype[Any] | None = None  # by its first SetGlobalBuffer
    layout: Layout | None = None  # if it was read as tiling data


def lay_out(arrays: list[GlobalArray]) -> int:
    """Give each array its addresses, and return where global memory ends.

    Wide gaps keep a pointer that has run off one array from passing for a pointer into the next.
    """
    gap = round_up(GAPS_BYTES // (len(arrays) + 1), 4096)
    address = GLOBAL_BASE + gap
    for region in arrays:
        region.base = region.start = address
        region.end = address + region.array.nbytes
        address = round_up(region.end, 4096) + gap
    return address


def poison(memory: Array, start: int, end: int) -> None:
    memory[start : round_up(end)].view(np.uint32).fill(POISON)


def holds_poison(memory: Array, access: Access) -> Array:
    """For each byte of an access, whether the two bytes that it is one of are still poison."""
    _, address, row_bytes, _, pitch = access
    if (address | row_bytes | pitch) % 2:  # single bytes
        return np.isin(rows(memory, access, np.dtype("u1")), list(POISON.to_bytes(4, "little")))
    return np.asarray(rows(memory, access, np.dtype("u2")) == POISON & 0xFFFF).repeat(2, axis=1)


def poisoned(shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    """A new array that nobody has written."""
    return np.ndarray(
        shape, dtype, np.full(math.prod(shape) * dtype.itemsize // 4 + 1, POISON, "<u4")
    )


def contents(memory: Array, region: GlobalArray) -> Array:
    """The sandbox's copy of an array."""
    dtype = region.array.dtype.newbyteorder("<")
    return np.ndarray(region.array.shape, dtype, memory, region.start)


def rows(memory: Array, access: Access, dtype: np.dtype[Any]) -> Array:
    """The bytes of an access as a matrix, without copying them."""
    _, address, row_bytes, count, pitch = access
    shape = (count, row_bytes // dtype.itemsize)
    return np.ndarray(shape, dtype, memory, address, (pitch, dtype.itemsize))


def by_round(view: Array, step: int, rounds: int) -> Array:
    """A view as it is in each of the next rounds of a loop, which must stay inside its array."""
    return as_strided(view, (1 + rounds, *view.shape), (step, *view.strides))[1:]
