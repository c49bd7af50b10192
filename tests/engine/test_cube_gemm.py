"""What must hold for the lab's three GEMM kernels, whatever the sizes, tiles, buffers and cores."""

from math import ceil

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import ascend_core as ac
from tests.engine.cube import numbers, product
from tests.engine.kernels import LAB, mistakes

ROUNDING_US = 1e-9  # times are sums of doubles

awkward = st.sampled_from([1, 2, 15, 16, 17, 31, 33, 63, 65])
tiles = st.tuples(*[st.sampled_from([16, 32, 48, 64])] * 3)
builds = st.sampled_from(
    [{"BUFFER_NUM": 1}, {"BUFFER_NUM": 2}, {"BUFFER_NUM": 1, "L1_BUFFER_NUM": 4}]
)


def sizes(most):
    return st.tuples(*[awkward | st.integers(1, most)] * 3)


def launch(name, size, tile=(), defines=None, cores=1):
    """Run a kernel, and see that its product is exact."""
    m, n, k = size
    a, b, c = numbers(m, k), numbers(k, n, seed=1), np.zeros((m, n), np.float32)
    kernel = ac.load_kernel(LAB / f"{name}.cpp", defines=defines or {})
    run = kernel.launch(a, b, ac.output(c), m, n, k, *tile, block_dim=cores)
    assert mistakes(run) == []
    assert_array_equal(c, product(a, b))
    return run


@settings(max_examples=40)
@given(sizes(140), tiles, builds, st.integers(1, 24))
@example((17, 1, 40), (16, 16, 32), {"BUFFER_NUM": 1}, 1)  # the last tile is a single row
@example((129, 257, 65), (128, 256, 64), {"BUFFER_NUM": 2}, 3)  # L0B and L0C are full
def test_cube_is_right_and_moves_what_its_tiling_implies(size, tile, defines, cores):
    (m, n, k), run = size, launch("gemm", size, tile, defines, cores)
    down, across, deep = (ceil(whole / part) for whole, part in zip(size, tile, strict=True))
    moved = run.instructions.groupby("pipe")["bytes"].sum()
    assert moved["MTE2"] == 2 * (m * k * across + k * n * down)
    assert moved["FIX"] == 4 * m * n
    assert (run.columns["name"] == "Mmad").sum() == down * across * deep


@settings(max_examples=40)
@given(sizes(100), tiles, builds)
def test_each_stage_waits_for_the_one_before_and_for_its_buffer(size, tile, defines):
    jobs = launch("gemm", size, tile, defines).instructions.query("tile >= 0")
    start, end = (
        jobs.pivot_table(column, "tile", "pipe", how)
        for column, how in (("start_us", "min"), ("end_us", "max"))
    )
    assert (start["M"] >= end["MTE1"] - ROUNDING_US).all()
    assert (end["MTE1"] > end["MTE2"]).all()
    assert (start["FIX"] - end["M"]).min() >= -ROUNDING_US
    assert not (start["M"] < end["FIX"].shift(1) - ROUNDING_US).any()
    assert not (start["MTE1"] < end["M"].shift(defines["BUFFER_NUM"]) - ROUNDING_US).any()


@pytest.mark.parametrize("name", ["gemm_vector", "gemm_scalar"])
@settings(max_examples=15)
@given(sizes(70), st.integers(1, 48))
def test_vector_and_scalar_are_right(name, size, cores):
    assert launch(name, size, cores=cores).unit == "Vector"


def test_l1_can_have_its_own_number_of_buffers():
    run = launch("gemm", (64, 64, 64), (64, 64, 64), {"BUFFER_NUM": 1, "L1_BUFFER_NUM": 4})
    assert [run.used(memory) // 1024 for memory in ("L1", "L0A", "L0B", "L0C")] == [64, 8, 8, 16]
