"""Bitwise, fused and rearranging instructions, against NumPy."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from tests.engine.bench import Bench, assert_starts_with
from tests.engine.kernels import error_from, only

LISTS = """uint64_t to[16], from[16];
    for (int n = 0; n < 16; n++) to[n] = z.GetPhyAddr(n * a[0]), from[n] = x.GetPhyAddr(n * a[1]);
    TransDataTo5HD<T>(to, from, {a[2] > 0, a[3] > 0, a[4], a[5], a[6]})"""
PICK = "uint64_t kept; GatherMask(z, x, {}, a[1], a[2], {{1, a[3], a[4], a[5]}}, kept); a[6] = kept"
BENCH = Bench(
    {
        "And uint16_t": "And(z, x, y, 300)",
        "Or int16_t": "Or(z, x, y, 100, 3, {})",
        "And int32_t": "And(z, x, y, 300)",
        "Not int16_t": "Not(z, x, 300)",
        **{f"left {each}": "ShiftLeft(z, x, T(a[0]), 3)" for each in ("int16_t", "uint16_t")},
        **{f"right {each}": "ShiftRight(z, x, T(a[0]), 3)" for each in ("int32_t", "uint32_t")},
        "rounded int16_t": "ShiftRight(z, x, T(5), 3, 1, {}, a[0])",
        "indices int32_t": "CreateVecIndex(z, -5, 300)",
        "masked indices half": "CreateVecIndex(z, T(1), 2, 2, 1, 1)",
        "Compares uint8_t float": "Compares(z, x, 0.5f, CMPMODE::GT, 128)",
        "CompareScalar uint8_t float": "CompareScalar(z, x, 0.5f, CMPMODE::GT, 64, 2, {})",
        "Axpy float half": "Axpy(z, x, half(3), 300)",
        "masked Axpy float half": "Axpy(z, x, half(3), 64, 4, {1, 1, 8, 4})",
        "Axpy half float": "Axpy(z, x, 3.0f, 300)",
        "MulAddDst half": "MulAddDst(z, x, y, 300)",
        "dot float": "MulAddDst(z, x, y, 64, 4, {1, 1, 1, 0, 8, 8})",
        "MulCast int8_t half": "MulCast(z, x, y, 300)",
        "AddReluCast half float": "AddReluCast(z, x, y, 300)",
        "SubReluCast int8_t int16_t": "SubReluCast(z, x, y, 300)",
        "scaled half int32_t": "SetDeqScale(half(0.25)); Cast(z, x, RoundMode::CAST_NONE, 300)",
        "Brcb float": "Brcb(z, x, 2, {a[0], a[1]})",
        "Brcb bfloat16_t": "Brcb(z, x, 2, {1, 8})",
        "Brcb in place float": "Brcb(z, z, 2, {1, 8})",
        "Gather half half uint32_t": "Gather(z, x, y, a[0], a[1])",
        "masked Gather float float uint32_t": "Gather(z, x, y, 0, 3, 2, 1)",
        "unwritten Gather float float uint32_t": "Gather(z, local<T>(64), y, 0, 2)",
        "Gatherb uint32_t": "Gatherb(z, x, y, 1, {1, 8})",
        "fixed float": PICK.format("uint8_t(a[0])"),
        "pattern float float uint32_t": PICK.format("y"),
        "square half": "Transpose(z, x)",
        "channels float float uint8_t": "Transpose(z, x, y, {2, 3, 4, 6, TransposeType(a[0])})",
        **{f"lists {each}": LISTS for each in ("int8_t", "half", "float")},
        "tensor lists half": """LocalTensor<T> to[16], from[16];
            for (int n = 0; n < 16; n++) to[n] = z[n * 16], from[n] = x[n * 16];
            TransDataTo5HD(to, from, {})""",
    }
)
X, Y = np.random.default_rng(0).integers(-20, 20, (2, 300))


def test_bitwise():
    assert_starts_with(BENCH("And uint16_t", X, Y), X & Y)
    assert_starts_with(BENCH("Not int16_t", X), ~X)
    assert_array_equal(BENCH("Or int16_t", X, Y)[128:229], [*(X | Y)[128:228], 77])


def test_and_counts_16_bit_elements_even_of_a_wider_type():
    assert_starts_with(BENCH("And int32_t", X, Y), (X & Y)[:150])
    assert only(BENCH.run.findings).kind == "rounded-down"


@pytest.mark.parametrize(
    ("name", "x", "bits", "expected"),
    [
        ("left uint16_t", [0xAAAA, 1, 3], 1, [0x5554, 2, 6]),
        ("left int16_t", [0xAAAA - 2**16, 0x4001, -3], 1, [0xD554 - 2**16, 2, -6]),
        ("right uint32_t", [2**31, 7, 1], 2, [2**29, 1, 0]),
        ("right int32_t", [-(2**31), -7, 7], 2, [-(2**29), -2, 1]),
        ("right int32_t", [-(2**31), -7, 7], 32, [-1, -1, 0]),
        ("rounded int16_t", [17, 15, 48], False, [0, 0, 1]),
        ("rounded int16_t", [17, 15, 48], True, [1, 0, 2]),
    ],
)
def test_shifts(name, x, bits, expected):
    assert_starts_with(BENCH(name, x, a=[bits]), expected)


def test_indices():
    assert_starts_with(BENCH("indices int32_t"), np.arange(-5, 295))
    assert_starts_with(BENCH("masked indices half"), [1, 2, *[77] * 14, 129, 130])


@pytest.mark.parametrize("name", ["Compares", "CompareScalar"])
def test_comparing_with_a_scalar(name):
    bits = np.packbits(X[:128] > 0.5, bitorder="little")
    assert_starts_with(BENCH(f"{name} uint8_t float", X), bits)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Axpy float half", 3 * X + 77),
        ("masked Axpy float half", 3 * X[:256] + 77),
        ("MulAddDst half", X * Y + 77),
        ("dot float", (X * Y)[:256].reshape(4, 64).sum(axis=0) + 77),
        ("MulCast int8_t half", np.clip(X * Y, -128, 127)),
        ("AddReluCast half float", np.maximum(X + Y, 0)),
        ("SubReluCast int8_t int16_t", np.maximum(X - Y, 0)),
        ("scaled half int32_t", X / 4),
        ("Brcb bfloat16_t", np.repeat(X[:16], 16)),
    ],
)
def test_fused_and_converting(name, expected):
    assert_starts_with(BENCH(name, X, Y), expected)
    BENCH.check_accesses()


def test_brcb_fills_a_block_with_each_element():
    blocks = BENCH("Brcb float", X, a=(2, 1)).reshape(-1, 8)
    assert_array_equal(blocks[:17].T, [[*X[:16].reshape(2, 8).T.ravel(), 77]] * 8)
    BENCH.check_accesses()


def test_gather_takes_offsets_in_bytes_and_reads_only_those(random):
    picks = random.integers(0, 250, 150)
    assert_starts_with(BENCH("Gather half half uint32_t", X, picks * 2, (6, 150)), X[picks + 3])
    assert set(np.flatnonzero(BENCH.touched("x", False)) // 2) == set(picks + 3)
    BENCH.check_accesses()
    z = BENCH("masked Gather float float uint32_t", X, picks * 4)
    assert_starts_with(z, [*X[picks[:3]], *[77] * 5, *X[picks[64:67]]])
    z = BENCH("Gatherb uint32_t", np.arange(64), np.arange(8)[::-1] * 32)
    assert_starts_with(z, np.arange(64).reshape(8, 8)[::-1])


@pytest.mark.parametrize(
    ("pattern", "part"), [(1, np.s_[::2]), (2, np.s_[1::2]), (5, np.s_[2::4]), (7, np.s_[:])]
)
def test_gather_mask_with_a_fixed_pattern(pattern, part):
    assert_starts_with(BENCH("fixed float", X, a=(pattern, False, 0, 2, 8, 0)), X[:128][part])
    assert BENCH.arguments[3][6] == len(X[:128][part])
    BENCH.check_accesses()


def test_gather_mask_with_a_pattern_of_its_own_in_counter_mode():
    z = BENCH("pattern float float uint32_t", X, [0b101, 0, 0b1100000], (0, True, 70, 2, 10, 0))
    assert_starts_with(z, X[[0, 2, 69, 80, 82, 149]])
    BENCH.check_accesses()


def test_transposes():
    x = np.arange(256)
    assert_starts_with(BENCH("square half", x), x.reshape(16, 16).T)
    assert_starts_with(BENCH("tensor lists half", x), x.reshape(16, 16).T)
    for code, shape in [(11, (2, 3, 24)), (12, (2, 24, 3))]:
        z = BENCH("channels float float uint8_t", x, a=[code])
        assert_starts_with(z, x[:144].reshape(shape).swapaxes(1, 2))


@pytest.mark.parametrize(("type_name", "width"), [("half", 16), ("float", 8)])
def test_trans_data_turns_channels_first_into_channels_last(type_name, width):
    x = np.arange(16 * 3 * width)
    z = BENCH(f"lists {type_name}", x, a=(width, 3 * width, 0, 0, 3, 16, 1))
    assert_starts_with(z, x.reshape(16, -1).T)
    BENCH.check_accesses()


def test_trans_data_moves_half_blocks_of_bytes_and_a_lone_repeat_starts_a_stride_on(random):
    x = random.integers(-99, 99, (17, 32))
    z = BENCH("lists int8_t", x, a=(32, 32, False, True, 1, 0, 1)).reshape(-1, 32)
    assert_array_equal(z[:16], np.hstack([x[1:, 16:].T, np.full((16, 16), 77)]))
    BENCH.check_accesses()


@pytest.mark.parametrize(
    ("name", "y", "a", "kind", "word"),
    [
        ("left int16_t", [], [17], "bad-argument", "16"),
        ("Axpy half float", [], [], "compile", "half → float"),
        ("Brcb in place float", [], [], "overlap", "in place"),
        ("Brcb float", [], [0, 8], "bad-argument", "dstBlkStride"),
        ("Gather half half uint32_t", [0, 1], [0, 2], "misaligned", "bytes"),
        ("Gather half half uint32_t", [0, 8192], [0, 2], "local-overrun", "8,192"),
        ("unwritten Gather float float uint32_t", [0, 8], [], "uninitialised", "Gather"),
        ("fixed float", [], [8, 0, 0, 1, 8, 0], "bad-argument", "src1Pattern"),
        ("channels float float uint8_t", [], [10], "bad-argument", "16-bit"),
        ("lists half", [], [16, 16, 0, 0, 17, 16, 1], "local-overrun", "zBuffer"),
    ],
)
def test_mistakes(name, y, a, kind, word):
    finding = error_from(BENCH, name, y=y, a=a)
    assert (finding.kind, finding.line) == (kind, BENCH.line(name))
    assert word in finding.message
