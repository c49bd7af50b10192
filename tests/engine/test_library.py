"""The high-level API, against NumPy. Its expansions must raise no finding of their own."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ascend_core.isa.library import ROUTINES
from ascend_core.isa.vocabulary import DTYPES
from tests.engine.bench import Bench, assert_starts_with
from tests.engine.kernels import error_from, only

erf = np.vectorize(math.erf)


def gelu(x):
    return x / 2 * (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x**3)))


# The arguments between dst and the count, the range of x, and the function of x and y.
MATHS = {
    "Sigmoid": ("x", (-9, 9), lambda x, y: 1 / (1 + np.exp(-x))),
    "Silu": ("x", (-9, 9), lambda x, y: x / (1 + np.exp(-x))),
    "Gelu": ("x", (-4, 9), lambda x, y: gelu(x)),
    "FasterGelu": ("x", (-6, 9), lambda x, y: x / (1 + np.exp(-1.702 * x))),
    "SwiGLU": ("x, y, 2.0f", (-9, 9), lambda x, y: x * y / (1 + np.exp(-2 * y))),
    "GeGLU": ("x, y", (-9, 9), lambda x, y: x * gelu(y)),
    "ReGlu": ("x, y", (-9, 9), lambda x, y: x * np.maximum(y, 0)),
    **{
        name: ("x", bounds, lambda x, y, function=function: function(x))
        for name, bounds, function in [
            ("Tanh", (-50, 50), np.tanh),
            ("Sinh", (-9, 9), np.sinh),
            ("Cosh", (-9, 9), np.cosh),
            ("Sin", (-65504, 65504), np.sin),
            ("Cos", (-65504, 65504), np.cos),
            ("Tan", (-9, 9), np.tan),
            ("Asin", (-1, 1), np.arcsin),
            ("Acos", (-1, 1), np.arccos),
            ("Atan", (-50, 50), np.arctan),
            ("Asinh", (-999, 999), np.arcsinh),
            ("Acosh", (1, 999), np.arccosh),
            ("Atanh", (-0.99, 0.99), np.arctanh),
            ("Erf", (-5, 5), erf),
            ("Erfc", (-5, 5), np.vectorize(math.erfc)),
            ("Log", (0.01, 99), np.log),
            ("Log2", (0.01, 99), np.log2),
            ("Log10", (0.01, 99), np.log10),
            ("Floor", (-9, 9), np.floor),
            ("Ceil", (-9, 9), np.ceil),
            ("Round", (-2.5, 6.5), np.rint),
            ("Trunc", (-9, 9), np.trunc),
            ("Frac", (-9, 9), lambda x: x - np.trunc(x)),
            ("Sign", (-1, 1), np.sign),
            ("Exp<T, 10>", (-9, 9), np.exp),
        ]
    },
    "Power": ("x, y", (0.1, 9), lambda x, y: x**y),
    "Power<T>": ("x, T(3)", (-9, 9), lambda x, y: x**3),
    "Power<T, false>": ("T(2), x", (-9, 9), lambda x, y: 2**x),
    "Fmod": ("x, y", (-9, 9), np.fmod),
    "ClampMin": ("x, T(1)", (-9, 9), lambda x, y: np.maximum(x, 1)),
    "ClampMax": ("x, T(1)", (-9, 9), lambda x, y: np.minimum(x, 1)),
}
FLOATS = ("half", "float")
TYPES = pytest.mark.parametrize("type_name", FLOATS)
COUNT = 301
ELEMENTS = Bench(
    {
        **{
            f"{name} {each}": f"{name}(z, {arguments}, uint32_t(a[0]))"
            for name, (arguments, _, _) in MATHS.items()
            for each in FLOATS
        },
        "Swish float": "Swish(z, x, 301, 2.0f)",
        "Xor int16_t": "Xor(z, x, y, 301)",
        "Axpy float half uint8_t": "Axpy(z, x, half(2), y, 301)",
        "given float float uint8_t": "y.SetSize(a[0]); Sin(z, x, y)",
        "full float": "local<uint8_t>(168 * 1024 - a[0]); Sin(z, x, 301)",
        "full Silu float": "local<uint8_t>(168 * 1024); Silu(z, x, 301)",
        "in place float": "Sigmoid(z, z, 301)",
        "Silu in place float": "Silu(z, z, 301)",
        "shared float": "Sin(z, x, xb, 301)",
        "quick float": "Gelu<T, false, true>(z, x, 301)",
        "whole int32_t": "Power(z, x, y)",
        "wrong bfloat16_t": "Sigmoid(z, x)",
    }
)


def alarms(run):
    return [each for each in run.findings if each.kind != "slow"]


def test_every_formula_is_tested():
    tested = {name.split()[0].partition("<")[0] for name in ELEMENTS.names}
    assert {each.name for each in ROUTINES if each.formula} <= tested


@TYPES
@pytest.mark.parametrize("name", MATHS)
def test_maths(name, type_name):
    (low, high), function = MATHS[name][1:]
    x = np.linspace(low, high, COUNT).astype(DTYPES[type_name])
    y = np.random.default_rng(0).uniform(-4, 4, COUNT).astype(x.dtype)
    z = ELEMENTS(f"{name} {type_name}", x, y, [COUNT])
    bar = 2e-3 if type_name == "half" else 1e-6
    expected = function(x.astype(float), y.astype(float))
    assert_allclose(z[:COUNT], expected, rtol=2 * bar, atol=bar)
    assert_array_equal(z[COUNT:], 77)
    assert alarms(ELEMENTS.run) == []


def test_a_call_is_timed_as_basic_instructions_at_its_own_line():
    x = np.linspace(-9, 9, COUNT)
    assert_allclose(ELEMENTS("Swish float", x)[:COUNT], x / (1 + np.exp(-2 * x)), rtol=1e-5)
    steps = ELEMENTS.run.instructions.query("pipe == 'V'")
    assert list(steps.name) == ["Muls", "Exp", "Adds", "Div"]
    assert set(steps.line) == {ELEMENTS.line("Swish float")}


def test_the_rest_of_the_element_wise_calls():
    x, y = np.random.default_rng(0).integers(-999, 999, (2, COUNT))
    assert_starts_with(ELEMENTS("Xor int16_t", x, y), x ^ y)
    assert_starts_with(ELEMENTS("Axpy float half uint8_t", x), 2 * x + 77)
    assert_starts_with(ELEMENTS("Floor float", x / 8, a=[COUNT], chip="310P"), x // 8)


def test_power_of_zero_and_of_negative_numbers():
    z = ELEMENTS("Power float", [0, 0, -2, -2, -2, -2], [0, 2, 0, 2, -1, 0.5], [6])
    assert_allclose(z[:6], [1, 0, 1, 4, -0.5, np.nan], rtol=1e-6)


def test_less_scratch_gives_the_same_values_later():
    x = np.linspace(-9, 9, 2048)
    results = [
        (ELEMENTS("given float float uint8_t", x, a=[size]), ELEMENTS.run) for size in (8192, 1024)
    ]
    assert_array_equal(results[0][0], results[1][0])
    assert results[0][1].time_us < results[1][1].time_us
    assert alarms(ELEMENTS.run) == []
    assert_array_equal(ELEMENTS("given float float uint8_t", x, a=[32]), results[0][0])
    assert only(alarms(ELEMENTS.run)).severity == "hint"


def test_only_a_call_that_needs_scratch_asks_for_free_memory():
    assert ELEMENTS("full Silu float", [0])[0] == 0
    assert ELEMENTS("full float", [0], a=[1024])[0] == 0
    finding = error_from(ELEMENTS, "full float", a=[256])
    assert (finding.kind, finding.line) == ("capacity", ELEMENTS.line("full float"))


@pytest.mark.parametrize(("name", "kind"), [("in place", "overlap"), ("quick", "precision")])
def test_warnings(name, kind):
    z = ELEMENTS(f"{name} float", [0], z=[0] if name == "in place" else [])
    assert (z[0], only(alarms(ELEMENTS.run)).kind) == (0.5 * (name == "in place"), kind)


@pytest.mark.parametrize(
    ("name", "chip", "kind", "word"),
    [
        ("Sigmoid float", "910B1", "local-overrun", "Sigmoid"),
        ("Tanh float", "910A", "compile", "Tanh"),
        ("Silu in place float", "910B1", "overlap", "Silu"),
        ("shared float", "910B1", "overlap", "sharedTmpBuffer"),
        ("whole int32_t", "910B1", "unsupported", "Power"),
        ("wrong bfloat16_t", "910B1", "compile", "Cast to float"),
    ],
)
def test_mistakes_are_reported_under_the_name_that_was_called(name, chip, kind, word):
    finding = error_from(ELEMENTS, name, a=[2049], chip=chip)
    assert (finding.kind, finding.line) == (kind, ELEMENTS.line(name))
    assert word in finding.message
