"""What must hold for the lab's kernels, whatever the length, tile, buffers, cores and chip."""

from typing import NamedTuple

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal

import ascend_core as ac
from ascend_core.chips import CHIPS, Chip
from ascend_core.isa.vocabulary import DTYPES
from tests.engine.kernels import LAB, mistakes

ROUNDING_US = 1e-9  # times are sums of doubles
BETA = 1.5
# kernel -> loads in a tile, and vector instructions in a tile
STAGES = {"add": (2, 1), "swish": (1, 4)}


class Setup(NamedTuple):
    name: str
    type_name: str
    buffers: int
    length: int
    tile: int
    blocks: int
    chip: Chip


@st.composite
def setups(draw, names=tuple(STAGES)):
    name = draw(st.sampled_from(names))
    # Each pair is one compile, so not every type meets every number of buffers.
    builds = [("half", 1), ("half", 2), ("float", 3), ("float", 4)]
    if name == "add":
        builds += [("int16_t", 2), ("int32_t", 1)]
    tile, blocks = 16 * draw(st.integers(1, 240)), draw(st.integers(1, 60))
    tiles = draw(st.integers(0, min(8 * blocks, 150)))
    length = tiles * tile + draw(st.integers(1, tile))
    chip = CHIPS[draw(st.sampled_from(["910B1", "910B4", "310B"]))]
    return Setup(name, *draw(st.sampled_from(builds)), length, tile, blocks, chip)


def launch(setup):
    """The inputs, the output, and the run."""
    defines = {"DTYPE": setup.type_name, "BUFFER_NUM": setup.buffers}
    kernel = ac.load_kernel(LAB / f"{setup.name}.cpp", defines=defines)
    x, y = (
        np.random.default_rng(0).uniform(-6, 6, (2, setup.length)).astype(DTYPES[setup.type_name])
    )
    z = np.zeros_like(x)
    first = (x, y, ac.output(z)) if setup.name == "add" else (x, ac.output(z), BETA)
    run = kernel.launch(*first, setup.length, setup.tile, block_dim=setup.blocks, chip=setup.chip)
    return x, y, z, run


def spans(rows, pipe, each=1):
    """The starts and the ends on a pipe, with `each` instructions to a row."""
    chosen = rows[rows["pipe"] == pipe]
    return chosen.start_us.to_numpy().reshape(-1, each), chosen.end_us.to_numpy().reshape(-1, each)


def in_order(ends, starts):
    return (ends <= starts + ROUNDING_US).all()


@settings(max_examples=40)
@given(setups(["add"]))
def test_add_equals_numpy(setup):
    x, y, z, run = launch(setup)
    assert_array_equal(z, x + y)
    assert mistakes(run) == []


@settings(max_examples=40)
@given(setups(["swish"]))
def test_swish_equals_numpy(setup):
    x, _, z, run = launch(setup)
    exact = x.astype(float) / (1 + np.exp(-BETA * x.astype(float)))
    # Rounding beta * x, which is below 16, costs up to 4 eps after Exp; the later steps, 4 more.
    info = np.finfo(z.dtype)
    assert_allclose(z, exact, rtol=8 * float(info.eps), atol=float(info.smallest_subnormal))
    assert mistakes(run) == []


@settings(max_examples=40)
@given(setups())
def test_no_stage_starts_before_its_data_or_its_buffer_is_ready(setup):
    """The dependencies here come from reading the kernels, not from the scheduler."""
    loads, steps = STAGES[setup.name]
    ahead = setup.buffers
    for _, rows in launch(setup)[-1].instructions.groupby("block"):
        load_start, load_end = spans(rows, "MTE2", loads)
        compute_start, compute_end = spans(rows, "V", steps)
        store_start, store_end = spans(rows, "MTE3")
        assert len(load_start) == len(compute_start) == len(store_start)
        assert in_order(load_end, compute_start[:, :1])
        assert in_order(compute_end, store_start)
        assert in_order(compute_end[:-ahead, -1:], load_start[ahead:])
        assert in_order(store_end[:-ahead], compute_start[ahead:, -1:])


@settings(max_examples=40)
@given(setups())
def test_no_pipe_overlaps_itself_and_recorded_waits_are_true(setup):
    run = launch(setup)[-1]
    rows = run.instructions
    assert in_order(rows.start_us, rows.end_us)
    assert run.time_us == rows.end_us.max()
    for _, lane in rows.groupby(["core", "pipe"]):
        assert in_order(lane.end_us.to_numpy()[:-1], lane.start_us.to_numpy()[1:])

    waiting = rows[rows.waited_for >= 0]
    causes = rows.iloc[waiting.waited_for]
    assert_allclose(causes.end_us, waiting.start_us)
    assert_array_equal(causes.block, waiting.block)
    assert_array_equal(rows.wait_us > 0, rows.waited_for >= 0)


@settings(max_examples=40)
@given(setups())
def test_nothing_works_faster_than_its_rate(setup):
    x, _, _, run = launch(setup)
    rows, chip = run.instructions, setup.chip
    duration = rows.end_us - rows.start_us
    for pipe, gb_per_s, arrays in [
        ("MTE2", chip.load_gb_per_s, STAGES[setup.name][0]),
        ("MTE3", chip.store_gb_per_s, 1),
    ]:
        chosen = rows["pipe"] == pipe
        assert rows.bytes[chosen].sum() == arrays * x.nbytes
        assert in_order(rows.bytes[chosen] / (gb_per_s * 1000), duration[chosen])
    vector_cycles = duration[rows["pipe"] == "V"].sum() * chip.clock_mhz
    assert vector_cycles >= STAGES[setup.name][1] * x.nbytes / 256

    # From any copy's start to any copy's end, the copies in between fit the L2's bandwidth.
    copies = rows[rows.bytes > 0].sort_values("end_us")
    starts, ends = copies.start_us.to_numpy()[:, None], copies.end_us.to_numpy()
    moved = np.cumsum((starts <= starts.T) * copies.bytes.to_numpy(), axis=1)
    assert in_order(moved / (chip.l2_gb_per_s * 1000), np.maximum(ends - starts, 0))
    # Stores may stay in the L2, but every byte that is loaded has come from the HBM by then.
    loads = copies[copies["pipe"] == "MTE2"]
    flowing_us = loads.end_us - loads.start_us.min()
    assert in_order(loads.bytes.cumsum() / (chip.memory_gb_per_s * 1000), flowing_us)


@settings(max_examples=10)
@given(setups())
def test_every_run_is_the_same(setup):
    (*_, first_z, first), (*_, second_z, second) = launch(setup), launch(setup)
    assert first_z.tobytes() == second_z.tobytes()
    assert_frame_equal(first.instructions, second.instructions, check_exact=True)
