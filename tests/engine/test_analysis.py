"""What is said about a run agrees with the run."""

import json
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

import ascend_core as ac
from ascend_core.analysis.buffers import buffer_uses
from ascend_core.analysis.tuning import neighbours
from ascend_core.analysis.verdict import floors
from ascend_core.course.experiment import load_experiment
from ascend_core.course.trial import try_experiment
from ascend_core.text import LANGUAGES
from tests.engine.kernels import LAB


def lab(name, **wanted):
    experiment = load_experiment(LAB / f"{name}.toml")
    return try_experiment(experiment, experiment.settings(wanted)).run


def add(tile=1024, buffers=1, cores=1, length=16384, **options):
    kernel = ac.load_kernel(LAB / "add.cpp", defines={"DTYPE": "half", "BUFFER_NUM": buffers})
    x = (np.arange(length) % 2000).astype(np.float16)
    arrays = x, np.ones_like(x), np.empty_like(x)
    return kernel.launch(*arrays, length, tile, block_dim=cores, **options)


@settings(max_examples=40)
@given(
    some.sampled_from(["add", "swish", "gemm", "gemm_vector"]),
    some.fixed_dictionaries(
        {
            "buffers": some.integers(1, 2),
            "cores": some.integers(1, 48),
            "tile": some.sampled_from([256, 2048, 8192]),
            "length": some.integers(1, 200_000),
            "m": some.integers(1, 300),
            "k": some.integers(1, 40),
        }
    ),
)
def test_the_path_is_unbroken_and_no_floor_is_above_the_run(name, wanted):
    run = lab(name, **wanted)
    path = run.instructions.iloc[ac.critical_path(run)]
    assert path["name"].iloc[0] == "(start)"
    assert path["end_us"].iloc[-1] == run.time_us
    assert np.allclose(path["start_us"].iloc[1:], path["end_us"].iloc[:-1])
    assert sum(ac.time_spent(run).values()) == pytest.approx(run.time_us)
    assert max(floors(run).values()) <= run.time_us * (1 + 1e-9)
    assert ac.roofline(run).rate <= ac.roofline(run).ceiling
    assert all(ac.verdict(run).text(language) for language in LANGUAGES)


def test_the_path_passes_through_blocks_that_take_turns_on_a_core():
    run = add(cores=3, chip="310B")
    assert set(run.instructions["block"][ac.critical_path(run)]) == {0, 1, 2}


@pytest.mark.parametrize(
    ("name", "wanted", "bounds", "cause"),
    [
        ("add", {"length": 16}, {"launch"}, None),
        ("add", {"tile": 256, "cores": 1}, {"MTE2"}, "latency"),
        ("add", {"tile": 16384, "cores": 48, "length": 2**24, "buffers": 2}, {"HBM", "L2"}, None),
        ("swish", {"tile": 16384, "cores": 1, "length": 2**21, "buffers": 2}, {"V"}, None),
        ("swish", {"tile": 24576, "cores": 1, "length": 2**21}, {"V"}, "MTE2"),
        ("add_scalar", {}, {"S"}, None),
    ],
)
def test_the_verdict_names_the_bound_and_the_cause_of_the_rest(name, wanted, bounds, cause):
    found = ac.verdict(lab(name, **wanted))
    assert found.bound in bounds
    assert found.cause == cause


def test_advice_is_the_best_setting_tried_and_only_if_it_helps():
    trials = ac.sweep(add, tile=[1024, 2048, 65536], buffers=[1, 2])
    assert [each.error.kind for each in trials if each.error] == ["capacity"] * 2
    better = ac.verdict(add(), trials).better
    assert better.time_us == add(**better.settings).time_us == np.nanmin([t[1] for t in trials])
    assert f"{better.time_us:.2f} µs" in str(ac.verdict(add(), trials))
    assert "no setting" in str(ac.verdict(add(**better.settings), trials))


def test_neighbours_are_double_and_half_within_the_options():
    options = {"tile": [128, 256, 384, 512], "buffers": [1, 2, 3]}
    changes = neighbours({"tile": 256, "buffers": 1}, options)
    assert changes == [{"tile": 512}, {"tile": 128}, {"buffers": 2}]
    assert neighbours({"buffers": 2}, {"buffers": [1, 2, 3, 4]}) == [{"buffers": 3}, {"buffers": 1}]


def test_lines_and_waits_add_up_to_the_instructions():
    run = add()
    adds = run.instructions.query("name == 'Add'")
    (line,) = (each for each in ac.line_times(run) if each.pipe == "V")
    assert (line.site.line, line.calls) == (adds["line"].iloc[0], 16)
    assert line.time_us == pytest.approx((adds["end_us"] - adds["start_us"]).sum())

    waiting = [each for each in ac.waits(run) if each.name == "Add"]
    assert sum(each.time_us for each in waiting) == pytest.approx(adds["wait_us"].sum())
    assert "DataCopy(y" in run.sources["add.cpp"].split("\n")[waiting[0].cause_site.line - 1]


def test_add_does_one_operation_for_six_bytes_and_gemm_many():
    assert ac.roofline(add()).operations_per_byte == pytest.approx(1 / 6)
    cube = ac.roofline(lab("gemm", m=128, n=128, k=128, cores=1))
    assert cube.operations_per_byte == 2 * 128 / (2 + 2 + 4)
    assert cube.peak_rate == pytest.approx(2 * 16**3 * 1850)
    assert ac.roofline(lab("gemm_scalar")) is None


def test_a_buffer_has_the_values_of_its_time_not_the_last_ones():
    run = add(tile=512, buffers=2, length=2048, accesses=True)
    uses = buffer_uses(run, 0, 0, run.time_us)
    assert [use.values for use in uses["inQueueX[1]"]] == [
        ["512", "513", "514", "515"],
        None,
        ["1536", "1537", "1538", "1539"],
        None,
    ]
    assert [(use.pipe, use.tile) for use in uses["outQueueZ[0]"][:2]] == [("V", 0), ("MTE3", 0)]
    assert uses["outQueueZ[0]"][0].values == ["1", "2", "3", "4"]

    last_write = uses["inQueueX[1]"][2]
    assert buffer_uses(run, 0, last_write.end_us, run.time_us)["inQueueX[1]"][0] == last_write


def test_the_trace_has_each_instruction_on_a_named_lane_with_no_overlap():
    run = add(buffers=2, cores=2)
    events = json.loads(ac.chrome_trace(run))["traceEvents"]
    names = {
        (each["pid"], each["tid"]): each["args"]["name"]
        for each in events
        if each["name"] == "thread_name"
    }
    slices = [each for each in events if each["ph"] == "X"]
    assert [names[s["pid"], s["tid"]] for s in slices if s["name"] == "Add"] == ["VECTOR"] * 16
    for lane in names:
        own = [each for each in slices if (each["pid"], each["tid"]) == lane]
        assert all(round(a["ts"] + a["dur"], 3) <= b["ts"] for a, b in pairwise(own))


def test_the_tables_use_the_profilers_columns():
    run = add(cores=2)
    table = ac.pipe_utilization(run)
    assert table[["block_id", "sub_block_id"]].values.tolist() == [[0, "vector0"], [1, "vector0"]]
    assert table["aiv_vec_time(us)"].mean() == pytest.approx(run.busy["V"] * run.time_us, 1e-4)
    ratios = table["aiv_mte2_time(us)"] / table["aiv_time(us)"]
    assert np.allclose(table["aiv_mte2_ratio"], ratios, atol=1e-5)
    assert ac.pipe_utilization(lab("gemm"))["aic_cube_ratio"].between(0.01, 1).all()
    about = ac.op_basic_info(run).iloc[0]
    assert (about["Op Name"], about["Block Dim"]) == (run.entry, 2)
    assert about["Task Duration(us)"] == pytest.approx(run.time_us)
