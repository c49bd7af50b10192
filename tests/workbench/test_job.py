"""A user's own kernel, with a setup that is right, wrong or missing."""

import io

import numpy as np
import pytest

from ascend_core.course.as_files import files_of
from ascend_core.course.trial import try_experiment
from ascend_core.limits import DEFAULT_LIMITS
from ascend_core.workbench.job import run_files
from pages.widgets import ROOT
from tests.course.test_lessons import STEPS

SCALE = b"""
#include "kernel_operator.h"
using namespace AscendC;
struct Tiling { uint32_t totalLength; float factor; };
__global__ __aicore__ void scale(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, Tiling tiling) {
    uint32_t count = tiling.totalLength / GetBlockNum();
    GlobalTensor<float> from, to;
    from.SetGlobalBuffer((__gm__ float*)x + count * GetBlockIdx());
    to.SetGlobalBuffer((__gm__ float*)y + count * GetBlockIdx());
    LocalTensor<float> tile(TPosition::VECCALC, 0, count);
    DataCopy(tile, from, count);
    PipeBarrier<PIPE_ALL>();
    Muls(tile, tile, tiling.factor, count);
    PipeBarrier<PIPE_ALL>();
    DataCopy(to, tile, count);
}
"""
SETUP = """
block_dim = 2
tensors.x = { shape = [4, 16], between = [-3, 3] }
tensors.y = { shape = [64], output = true, expect = "x * factor" }
values = { "tiling.totalLength" = "x.size", "tiling.factor" = 2.5 }
"""


def run(setup="", **data):
    files = {f"{name}.npy": saved(array) for name, array in data.items()}
    return run_files({"scale.cpp": SCALE, "run.toml": setup.encode(), **files}, DEFAULT_LIMITS)


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def test_a_bare_kernel_runs_on_guesses_and_says_so():
    result = run()
    assert result.passed
    assert result.check is None
    assert result.guessed == ["x", "y", "workspace", "tiling.totalLength", "tiling.factor"]
    assert [name for name, each in result.setup.tensors.items() if each.output] == ["y"]


def test_the_output_is_held_to_its_formula():
    assert run(SETUP).passed
    assert run(SETUP).check.elements == 64
    assert run(SETUP.replace("x * factor", "x * 2")).check.wrong == 64
    assert run(SETUP.replace("x * factor", "x * inf")).check.wrong == 64


def test_inputs_and_answers_may_be_files():
    setup = SETUP.replace("between = [-3, 3]", 'file = "x.npy"').replace("x * factor", "y.npy")
    x = np.asfortranarray(np.arange(64, dtype=">f8").reshape(8, 8))
    assert run(setup, x=x, y=x * 2.5).passed
    assert not run(setup, x=x, y=x.T * 2.5).passed
    assert run(setup, x=x).problem.phrase == "no_file"
    assert run(setup, x=x.astype(object), y=x).problem.phrase == "bad_array"


@pytest.mark.parametrize(
    ("old", "new", "phrase"),
    [
        ("block_dim", "blocks", "setup"),
        ("block_dim = 2", "block_dim = 0", "argument"),
        ("block_dim = 2", "chip = '920'", "chip"),
        ("[4, 16]", "[0]", "shape"),
        ("[4, 16]", "[99999999999, 99999999999]", "tensors_too_large"),
        ("[-3, 3]", "[3, nan]", "between"),
        ("between = [-3, 3]", "type = 'real'", "type"),
        ("x.size", "-1", "not_a_number"),
        ("x.size", "1.5", "not_a_number"),
        ("x.size", "x", "not_a_number"),
        ("x * factor", "x[0]", "expected_size"),
        ("x * factor", "x *", "formula"),
    ],
)
def test_a_faulty_setup_is_named(old, new, phrase):
    result = run(SETUP.replace(old, new))
    assert result.problem.phrase == phrase
    assert result.problem.text("zh")
    assert not result.passed


FIRST_USES = {step.experiment.path: step for _, step in reversed(STEPS) if step.experiment}


@pytest.mark.parametrize("step", FIRST_USES.values(), ids=lambda step: step.experiment.path.stem)
def test_a_lesson_kernel_does_the_same_in_the_playground(step):
    settings = step.chosen({})
    files = files_of(step.experiment, settings, DEFAULT_LIMITS)
    result = run_files({name: code.encode() for name, code in files.items()}, DEFAULT_LIMITS)
    outcome = try_experiment(step.experiment, settings)
    assert (result.problem, result.guessed) == (None, [])
    assert result.runs[0].time_us == outcome.run.time_us
    assert result.passed == (outcome.check is not None and outcome.check.wrong == 0)


def test_the_first_wrong_value_is_given_with_the_right_one():
    setup = SETUP.replace("between = [-3, 3]", 'file = "x.npy"').replace("x * factor", "x")
    result = run(setup, x=np.arange(64.0))
    said = "The first wrong one, y[1], is **2.5** and should be **1**. In the input, x[1] = 1."
    assert result.flawed["y"].first.text("en", "y") == said


def test_an_unwritten_element_is_not_said_to_be_computed():
    files = {"a.cpp": SCALE.replace(b"DataCopy(to, tile, count);", b""), "run.toml": SETUP.encode()}
    first = run_files(files, DEFAULT_LIMITS).flawed["y"].first
    assert first.got is None
    assert "unwritten" in first.text("en", "y")


def test_nan_is_right_only_where_it_is_expected():
    x = np.where(np.arange(64) == 5, np.nan, 1.0)
    setup = SETUP.replace("between = [-3, 3]", 'file = "x.npy"')
    assert run(setup, x=x).passed
    assert run(setup.replace("x * factor", "where(isnan(x), 0, x * factor)"), x=x).check.wrong == 1


def test_a_struct_may_be_empty():
    code = b'#include "kernel_operator.h"\nstruct Empty {};\n__global__ void k(Empty none) {}'
    assert run_files({"a.cpp": code}, DEFAULT_LIMITS).passed


def test_a_kernel_pasted_over_a_template_runs_at_its_own_sizes():
    pasted = SCALE.replace(b"tiling.totalLength", b"TOTAL_LENGTH").replace(
        b"struct Tiling",
        b"constexpr int TOTAL_LENGTH = 4 * 24;\nconstexpr int USE_CORE_NUM = 3;\n"
        b"constexpr int32_t BUFFER_NUM = 2;\nstruct Tiling",
    )
    setup = (ROOT / "examples/kernel/run.toml").read_bytes()
    result = run_files({"a.cpp": pasted, "run.toml": setup}, DEFAULT_LIMITS)
    assert result.passed
    assert (result.setup.block_dim, result.setup.tensors["y"].shape) == (3, [96])

    result = run_files(
        {"a.cpp": pasted.replace(b"scale", b"axpy"), "run.toml": setup}, DEFAULT_LIMITS
    )
    assert result.problem.values == {"name": "BUFFER_NUM"}
