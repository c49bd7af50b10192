"""The mask-and-repeat forms, against a plain loop over repeats and lanes."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from ascend_core.isa.forms import Form
from ascend_core.isa.vocabulary import DTYPES
from tests.engine import test_arithmetic as arithmetic
from tests.engine.kernels import Cases

BYTES = 8192  # in each buffer
UNARY = "mask, repeats, {s[0], s[2], s[1], s[3]}"
BINARY = "mask, repeats, {s[0], s[2], s[4], s[1], s[3], s[5]}"
ARGUMENTS = {
    Form.UNARY: f"x, {UNARY}",
    Form.BINARY: f"x, y, {BINARY}",
    Form.WITH_SCALAR: f"x, scalar, {UNARY}",
    Form.FILL: "scalar, mask, repeats, s[0], s[1]",
}
BITS = "y.template ReinterpretCast<uint8_t>()"
# name -> the types of z and of x and y, and the call
CALLS = {
    **{
        f"{name} {type_name}": (type_name, type_name, f"{name}(z, {ARGUMENTS[form]})")
        for (name, type_name), (form, chip) in arithmetic.ROWS.items()
        if chip == "910B1" and type_name in ("half", "float")
    },
    "Add int32_t": ("int32_t", "int32_t", f"Add(z, x, y, {BINARY})"),
    "Copy half": ("half", "half", f"Copy(z, x, {UNARY})"),
    "Copy float": ("float", "float", f"Copy(z, x, {UNARY})"),
    "Cast up": ("float", "half", f"Cast(z, x, RoundMode::CAST_NONE, {UNARY})"),
    "Cast down": ("half", "float", f"Cast(z, x, RoundMode::CAST_NONE, {UNARY})"),
    "Compare": ("uint8_t", "float", f"Compare(z, x, y, CMPMODE::LT, {BINARY})"),
    "ReduceSum": ("float", "float", "ReduceSum(z, x, y, mask, repeats, s[3])"),
    **{
        mode: ("half", "half", f"Select(z, {BITS}, x, {other}, SELMODE::{mode}, {BINARY})")
        for mode, other in [
            ("VSEL_CMPMASK_SPR", "y"),
            ("VSEL_TENSOR_SCALAR_MODE", "scalar"),
            ("VSEL_TENSOR_TENSOR_MODE", "y"),
        ]
    },
}
KERNEL = Cases(
    {
        name: f"""apply<{out}, {source}>(xs, ys, zs, [=](auto z, auto x, auto y, auto scalar) {{
            auto call = [=](auto mask) {{ {call}; }};
            if (kind == 2) SetMaskCount();
            if (kind == 1) call((uint64_t*)bits); else call(*(uint64_t*)bits);
        }});"""
        for name, (out, source, call) in CALLS.items()
    },
    "GM_ADDR xs, GM_ADDR ys, GM_ADDR zs, int kind, GM_ADDR bits, int repeats, uint8_t* s",
    f"""template <class T, class U, class Work>
    void apply(GM_ADDR x, GM_ADDR y, GM_ADDR z, Work work) {{
        auto result = load<T>(z, {BYTES} / sizeof(T));
        auto first = load<U>(x, {BYTES} / sizeof(U)), second = load<U>(y, {BYTES} / sizeof(U));
        work(result, first, second, U({arithmetic.SCALAR}));
        store(z, result, {BYTES} / sizeof(T));
    }}""",
)
LENGTH, BITWISE, COUNTER = range(3)
SOME_BITS = 0x8000_0000_00F0_0001_69A5_0000_FFFF_00A6
STRIDES = (2, 17, 1, 8, 0, 3)  # a block stride and a repeat stride, for z, x and y


class Trial:
    """Runs one call, and works out by itself which elements should take part."""

    def __init__(self, name, kind, mask, repeats=3, strides=STRIDES):
        out, source = (DTYPES[type_name] for type_name in CALLS[name][:2])
        random = np.random.default_rng(0)
        self.x, self.y = random.uniform(1, 9, (2, BYTES // source.itemsize)).astype(source)
        self.z = np.full(BYTES // out.itemsize, 77, out)
        bits = np.array([mask % 2**64, mask >> 64], np.uint64)
        arguments = self.x, self.y, self.z, kind, bits, repeats, np.array(strides, np.uint8)
        self.run = KERNEL.launch(name, *arguments, accesses=True)

        self.width = 256 // max(out.itemsize, source.itemsize)
        if kind == COUNTER:
            self.lanes = [divmod(n, self.width) for n in range(mask)]
        else:
            on = mask if kind == BITWISE else 2**mask - 1
            self.lanes = [(r, n) for r in range(repeats) for n in range(self.width) if on >> n & 1]
        self.at_z = self.places(out, *strides[:2])
        self.at_x, self.at_y = self.places(source, *strides[2:4]), self.places(source, *strides[4:])

    def places(self, dtype, block_stride, repeat_stride):
        per_block = 32 // dtype.itemsize
        return [
            (repeat * repeat_stride + lane // per_block * block_stride) * per_block
            + lane % per_block
            for repeat, lane in self.lanes
        ]

    def assert_wrote(self, values, rtol=0.0):
        expected = np.full_like(self.z, 77)
        expected[self.at_z] = values
        assert_allclose(self.z, expected, rtol=rtol)

    def touched(self, writes):
        """The offsets of the bytes that the vector instruction read, or wrote."""
        table = self.run.accesses
        chosen = (self.run.columns["pipe"][table["row"]] == "V") & (table["writes"] == writes)
        fields = (table[name][chosen] for name in ("offset", "row_bytes", "rows", "pitch"))
        return sorted(
            offset + row * pitch + byte
            for offset, length, rows, pitch in zip(*fields, strict=True)
            for row in range(rows)
            for byte in range(length)
        )


MASKS = pytest.mark.parametrize(("kind", "mask"), [(LENGTH, 37), (BITWISE, SOME_BITS)])
FUNCTIONS = {
    **arithmetic.EXACT,
    **{name: lambda x, y, f=f: f(x) for name, f in arithmetic.TRANSCENDENTAL.items()},
    **{name: lambda x, y, f=f: f(x) for name, f in arithmetic.APPROXIMATE.items()},
    "Copy": lambda x, y: x,
    "Cast": lambda x, y: x,
}


@pytest.mark.parametrize("name", [name for name in CALLS if name.split()[0] in FUNCTIONS])
def test_each_instruction_with_each_kind_of_mask(name):
    family = name.split()[0]
    inexact = dict.fromkeys(arithmetic.APPROXIMATE, 2**-8)
    inexact |= dict.fromkeys(arithmetic.TRANSCENDENTAL, 2**-10)
    for kind, mask in [(LENGTH, 37), (BITWISE, SOME_BITS), (COUNTER, 300)][
        : 3 - (family == "Copy")
    ]:
        trial = Trial(name, kind, mask)
        x, y = trial.x[trial.at_x].astype(float), trial.y[trial.at_y].astype(float)
        trial.assert_wrote(FUNCTIONS[family](x, y), inexact.get(family, 0))


@settings(max_examples=40)
@given(
    st.one_of(
        st.tuples(st.just(LENGTH), st.integers(0, 128)),
        st.tuples(st.just(BITWISE), st.integers(0, 2**128 - 1)),
        st.tuples(st.just(COUNTER), st.integers(0, 700)),
    ),
    st.integers(0, 6),
    st.tuples(st.integers(1, 3), st.integers(0, 30), st.integers(0, 3), st.integers(0, 30)),
)
def test_exactly_the_chosen_bytes_are_read_and_written(mask, repeats, strides):
    trial = Trial("Abs half", *mask, repeats, (*strides, 0, 0))
    trial.assert_wrote(trial.x[trial.at_x])
    for writes, places in [(True, trial.at_z), (False, trial.at_x)]:
        assert trial.touched(writes) == sorted({2 * at + n for at in places for n in (0, 1)})
    assert trial.run.instructions.operations.sum() == len(trial.lanes)


def test_in_counter_mode_copy_counts_each_repeat():
    trial = Trial("Copy float", COUNTER, 100, 3, (1, 20, 1, 13, 0, 0))
    expected = np.full_like(trial.z, 77)
    for repeat in range(3):
        expected[repeat * 160 :][:100] = trial.x[repeat * 104 :][:100]
    assert_array_equal(trial.z, expected)
    assert trial.run.instructions.operations.sum() == 0


def test_compare_heeds_its_sources_strides_but_not_its_mask():
    trial, whole = Trial("Compare", LENGTH, 5), Trial("Compare", LENGTH, 64)
    expected = np.packbits(whole.x[whole.at_x] < whole.y[whole.at_y], bitorder="little")
    assert_array_equal(trial.z, np.r_[expected, np.full(BYTES - len(expected), 77)])


@MASKS
@pytest.mark.parametrize("mode", [name for name in CALLS if name.startswith("VSEL")])
def test_select(mode, kind, mask):
    trial = Trial(mode, kind, mask)
    bits = np.unpackbits(trial.y.view(np.uint8), bitorder="little")
    step = 0 if mode == "VSEL_CMPMASK_SPR" else 128
    chosen = [bits[repeat * step + lane] for repeat, lane in trial.lanes]
    other = arithmetic.SCALAR if "SCALAR" in mode else trial.y[trial.at_y]
    trial.assert_wrote(np.where(chosen, trial.x[trial.at_x], other))


@pytest.mark.parametrize(("kind", "mask"), [(LENGTH, 37), (BITWISE, SOME_BITS), (COUNTER, 300)])
def test_reduce_sum(kind, mask):
    trial = Trial("ReduceSum", kind, mask, 5, (0, 0, 1, 11, 0, 0))
    assert trial.z[0] == pytest.approx(trial.x[trial.at_x].astype(float).sum(), rel=1e-6)
    assert_array_equal(trial.z[1:], 77)
