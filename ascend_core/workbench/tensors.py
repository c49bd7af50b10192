"""Makes the tensors that a setup describes, and checks the outputs against what it expects."""

import io
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from ascend_core.isa.vocabulary import DTYPES, Array
from ascend_core.limits import MIB, Limits
from ascend_core.workbench.errors import refusal
from ascend_core.workbench.expressions import calculate, widened
from ascend_core.workbench.setup import TensorSetup

MOST_DIMENSIONS = 8


def make_tensors(
    setups: Mapping[str, TensorSetup], files: Mapping[str, bytes], limits: Limits, seed: int = 0
) -> dict[str, Array]:
    room, arrays = limits.global_memory_bytes, {}
    for name, setup in setups.items():
        if setup.type not in DTYPES:
            raise refusal("type", name=name, type=setup.type, types=", ".join(DTYPES))
        dtype = DTYPES[setup.type]
        if setup.file and not setup.output:
            arrays[name] = _converted(name, load_array(setup.file, files), dtype)
            continue
        if len(setup.shape) > MOST_DIMENSIONS or min(setup.shape, default=1) < 1:
            raise refusal("shape", name=name, most=MOST_DIMENSIONS)
        room -= setup.nbytes
        if room < 0:
            raise refusal("tensors_too_large", mib=limits.global_memory_bytes // MIB)
        arrays[name] = np.zeros(setup.shape, dtype) if setup.output else _random(name, setup, seed)
    return arrays


def _random(name: str, setup: TensorSetup, seed: int) -> Array:
    low, high = setup.between
    if not -1e30 < low <= high < 1e30:
        raise refusal("between", name=name)
    return random_tensor(name, setup.shape, DTYPES[setup.type], setup.between, seed)


def random_tensor(
    name: str, shape: list[int], dtype: np.dtype[Any], between: tuple[float, float], seed: int = 0
) -> Array:
    """A prime number of values, repeated: quick, and no two tiles or rows come out alike."""
    values = np.random.default_rng(zlib.crc32(name.encode()) + seed).uniform(*between, 65_537)
    if dtype.kind in "ub":
        values = values.clip(0)
    return np.resize((values.round() if dtype.kind in "iub" else values).astype(dtype), shape)


def load_array(name: str, files: Mapping[str, bytes]) -> Array:
    if name not in files:
        raise refusal("no_file", name=name)
    try:
        array: Array = np.lib.format.read_array(io.BytesIO(files[name]), allow_pickle=False)
    except (ValueError, EOFError, MemoryError, OverflowError) as cause:
        raise refusal("bad_array", name=name, cause=str(cause)) from None
    if array.dtype.kind not in "biuf":
        raise refusal("bad_array", name=name, cause=str(array.dtype))
    return array


def _converted(name: str, array: Array, dtype: np.dtype[Any]) -> Array:
    if array.dtype.kind == "f" and dtype.kind in "iub":
        raise refusal("file_type", name=name, given=array.dtype.name, wanted=dtype.name)
    return np.ascontiguousarray(array, dtype)


def expected_values(
    name: str, expect: str, size: int, names: Mapping[str, Any], files: Mapping[str, bytes]
) -> Array:
    """Flat, with `size` elements. `names` hold the inputs as they were before the run."""
    if expect.endswith(".npy"):
        values = load_array(expect, files)
    else:
        exact = {
            key: widened(each) if isinstance(each, np.ndarray) else each
            for key, each in names.items()
        }
        values = np.asarray(calculate(expect, exact))
    if values.size not in (1, size):
        raise refusal("expected_size", name=name, expected=values.size, size=size)
    return np.broadcast_to(widened(values).ravel(), size)
