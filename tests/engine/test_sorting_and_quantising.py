"""Sorting, quantising, and the last few of the high-level calls, against NumPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from tests.engine.bench import Bench, assert_starts_with
from tests.engine.kernels import error_from, mistakes

SORT = """auto pairs = local<T>(2048), spare = local<T>(2048); LocalTensor<T> scores;
    Concat(scores, x, spare, a[0] * 2);
    Sort<T, true>(pairs, scores, y, spare, a[0]);
    Extract(z, zb[4096].ReinterpretCast<uint32_t>(), pairs, a[0])"""
MERGE = """uint16_t lengths[] = {uint16_t(a[0]), uint16_t(a[1]), uint16_t(a[2]), uint16_t(a[3])};
    MrgSort(z, {x, x[16], x[32], x[48]}, {lengths, bool(a[6]), uint16_t(a[4]), uint16_t(a[5])})"""
TIGHT = "local<uint8_t>(a[0])"
BENCH = Bench(
    {
        **{f"runs {T} {T} uint32_t": "Sort32(z, x, y, 2)" for T in ("half", "float")},
        **{f"sort {T} {T} uint32_t": SORT for T in ("half", "float")},
        "merge float": MERGE,
        "quant int8_t float": f"AscendQuant(z, x, {TIGHT}, 2.0f, 0.5f, 992)",
        "by column int8_t half": f"AscendQuant(z, x, {TIGHT}, y, y[160], 160, 160, 800)",
        "dequant half int32_t float": f"AscendDequant(z, x, y, {TIGHT}, {{5, 200, 196}})",
        "folded float int32_t float": "AscendDequant(z, x, y, {1, 24, 8})",
        "by one float int32_t": "AscendDequant(z, x, 0.5f, {2, 16, 16})",
        "anti half int8_t half": f"""x.SetSize(960); AntiQuantShapeInfo shape{{2, 160, 2, 160}};
            AscendAntiQuant<int8_t, half, false>(z, x, y, y[320], {TIGHT}, 6, shape)""",
        **{
            f"deep {T}": """DeepNormTiling t{{1, 3, 32, 32}};
            DeepNorm(z, local<T>(16), local<T>(16), x, x[96], y, y[32], T(2), T(0.5), t)"""
            for T in ("half", "float")
        },
        "adjust float": "z.SetValue(48, AdjustSoftMaxRes(z, x, 0x3f800000, -1.0f, {3, 16, 3, 16}))",
        "operators float": "z.SetSize(8); z = x + y; z = z * x; z = z - y; z = z / y",
    }
)


@pytest.fixture(autouse=True)
def nothing_is_wrong():
    BENCH.run = None
    yield
    assert not BENCH.run or mistakes(BENCH.run) == []


@pytest.mark.parametrize("type_name", ["half", "float"])
def test_each_32_are_sorted_into_pairs(type_name, random):
    scores = random.integers(-9, 9, (2, 32))
    z = BENCH(f"runs {type_name} {type_name} uint32_t", scores, np.arange(64))
    order = (np.argsort(-scores, kind="stable") + np.array([[0], [32]])).ravel()
    assert_array_equal(z[:: 8 // z.itemsize][:64], scores.ravel()[order])
    assert_array_equal(z.view("u4")[1:128:2], order)
    BENCH.check_accesses()


@pytest.mark.parametrize("count", [32, 96, 160, 512])
@pytest.mark.parametrize("type_name", ["half", "float"])
def test_a_full_sort_is_stable(type_name, count, random):
    scores = random.integers(-50, 50, count)
    z = BENCH(f"sort {type_name} {type_name} uint32_t", scores, np.arange(count), [count // 32])
    assert_array_equal(z[:count], -np.sort(-scores))
    assert_array_equal(z.view("u4")[1024:][:count], np.argsort(-scores, kind="stable"))


def test_merging_some_lists_and_in_repeats(random):
    lists = np.repeat(-np.sort(random.integers(0, 99, (8, 8))), 2, axis=1)
    z = BENCH("merge float", lists, a=[8, 3, 5, 8, 0b111, 1, 0])
    assert_starts_with(z, -np.sort(-np.r_[lists[0], lists[1, :6], lists[2, :10]]))
    BENCH.check_accesses()
    z = BENCH("merge float", lists, a=[8, 8, 8, 8, 0b1111, 2, 0])
    assert_starts_with(z, -np.sort(-lists.reshape(2, 64)))


@pytest.mark.parametrize(
    ("numbers", "word"),
    [
        ([8, 8, 8, 8, 5, 1, 0], "validBit"),
        ([8, 8, 8, 4, 15, 2, 0], "end to end"),
        ([8, 8, 8, 8, 15, 1, 1], "ifExhaustedSuspension"),
    ],
)
def test_a_merge_that_cannot_be_made(numbers, word):
    assert word in error_from(BENCH, "merge float", a=numbers).message


@pytest.mark.parametrize("scratch", [1024, 8192])
def test_quantising(scratch, random):
    x = random.integers(-400, 400, 992) / 4
    z = BENCH("quant int8_t float", x, a=[scratch])
    assert_starts_with(z, np.clip(np.rint(2 * x + 0.5), -128, 127))

    x, (scale, offset) = random.integers(-9, 9, (5, 160)), random.integers(-8, 8, (2, 160)) / 4
    z = BENCH("by column int8_t half", x, [scale, offset], [scratch])
    assert_starts_with(z, np.rint(x * scale + offset))


@pytest.mark.parametrize("scratch", [1024, 8192])
def test_dequantising(scratch, random):
    x, scale = random.integers(-99, 99, (5, 200)), random.integers(-8, 8, 196) / 4
    z = BENCH("dequant half int32_t float", x, scale, [scratch])
    assert_starts_with(z, np.pad(x[:, :196] * scale, [(0, 0), (0, 12)], constant_values=77))

    x, factors = random.integers(-9, 9, (2, 3, 160)), random.integers(-8, 8, (2, 2, 1, 160)) / 4
    z = BENCH("anti half int8_t half", x, factors, [scratch])
    assert_starts_with(z, (x + factors[0]) * factors[1])


def test_one_row_is_folded_and_one_scale_serves_all():
    x = np.arange(32)
    assert_starts_with(BENCH("folded float int32_t float", x, x), x[:24] * (x[:24] % 8))
    assert_starts_with(BENCH("by one float int32_t", x), x / 2)


@pytest.mark.parametrize(("type_name", "tolerance"), [("half", 2e-3), ("float", 2e-6)])
def test_deep_norm(type_name, tolerance, random):
    inputs, (beta, gamma) = random.integers(-9, 9, (2, 3, 32)), random.integers(-2, 3, (2, 32))
    z, x = BENCH(f"deep {type_name}", inputs, [beta, gamma]), 2 * inputs[0] + inputs[1]
    normed = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 0.5)
    assert_allclose(z[:96].reshape(3, 32), normed * gamma + beta, tolerance, tolerance)


def test_rows_with_the_given_maximum_are_overwritten():
    z = BENCH("adjust float", np.repeat([1, 2, 1], 8))
    assert_starts_with(z, [*np.repeat([-1, 77, -1], 16), 1])


def test_operators_work_on_all_of_the_destination_at_the_callers_line():
    x = np.arange(8.0)
    assert_starts_with(BENCH("operators float", x, [2] * 8), ((x + 2) * x - 2) / 2)
    columns = BENCH.run.columns
    assert set(columns["line"][columns["pipe"] == "V"]) == {BENCH.line("operators float")}
