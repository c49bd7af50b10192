import numpy as np
import pytest

from ascend_core.workbench.errors import InputError
from ascend_core.workbench.expressions import calculate

X = np.random.default_rng(0).uniform(-2, 2, (3, 4))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (" np.exp(x) / exp(x).sum(axis=-1, keepdims=True)", np.exp(X) / np.exp(X).sum(1)[:, None]),
        ("x @ x.T", X @ X.T),
        ("where((x > 0) & (x < 1), x ** 2, -x)", np.where((X > 0) & (X < 1), X**2, -X)),
        ("x.reshape((2, 6))[:, ::2]", X.reshape(2, 6)[:, ::2]),
        ("half(x)", X.astype(np.float16)),
        ("x.size // 5 + x.shape[0]", 5),
        ("max(x, 0)", X.max(0)),
    ],
)
def test_a_formula_means_what_it_means_in_numpy(formula, expected):
    result = calculate(formula, {"x": X})
    assert np.shape(result) == np.shape(expected)
    assert np.allclose(result, expected, rtol=1e-12, atol=0)


@pytest.mark.parametrize(
    "formula",
    [
        *("", "x +", "y", "x = 1", "exp", "None", "x[9]", "x + x.T", "lambda: 1", "'a' * 9"),
        *("x.tofile(1)", "x.__class__", "x.ctypes", "open(1)", "[a for a in x]", "f'{x}'"),
        *("big[:, None] * big", "big[:, None] @ big[None]", "big[None][int8(big)]", "[big, big]"),
        *("x.cumsum(0, out=x)", "x.cumsum(0, None, x)", "cumsum(x, 0, None, x)"),
        *("sqrt(x, x)", "-" * 499 + "y", "1+" * 300 + "1"),
    ],
)
def test_anything_else_is_refused_and_changes_nothing(formula):
    x = X.copy()
    with pytest.raises(InputError) as refused:
        calculate(formula, {"x": x, "big": np.zeros(100_000)})
    assert refused.value.text("zh")
    assert (x == X).all()


def test_a_parameter_may_have_a_name_that_python_reserves():
    assert (calculate("lambda * in", {"in": X, "lambda": 2}) == 2 * X).all()
