"""NumPy-style formulas that users type, such as "exp(x) / exp(x).sum(axis=-1, keepdims=True)".

simpleeval reads them. They can reach only the functions here, none of which makes a huge array.
"""

import ast
import keyword
import math
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from simpleeval import SimpleEval

from ascend_core.isa.vocabulary import Array
from ascend_core.workbench.convolution import conv2d
from ascend_core.workbench.errors import refusal

LONGEST = 500
SMALL = 1 << 22  # elements that any formula may make; more, if it is given tensors that are larger
MOST_PRODUCTS = 1 << 35

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.FloorDiv: np.floor_divide,
    ast.Mod: np.mod,
    ast.Pow: np.float_power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
    ast.Invert: np.invert,
    ast.BitAnd: np.bitwise_and,
    ast.BitOr: np.bitwise_or,
    ast.BitXor: np.bitwise_xor,
    ast.LShift: np.left_shift,
    ast.RShift: np.right_shift,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
    ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
}
_ELEMENTWISE = (
    "abs sign sqrt square reciprocal exp expm1 log log1p log2 sin cos tan sinh cosh tanh arcsin "
    "arccos arctan arcsinh floor ceil rint trunc maximum minimum clip where isnan "
    "float16 float32 float64 int8 int16 int32 int64 uint8"
)
_REDUCTIONS = ("sum", "mean", "var", "std", "max", "min", "argmax", "cumsum")
_METHODS = (*_REDUCTIONS, "reshape", "transpose")
_KEYWORDS = ("axis", "axes", "keepdims", "ddof")
FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in _ELEMENTWISE.split()},
    "half": np.float16,
    "erf": lambda x: np.vectorize(math.erf, otypes=[float])(x),
    "relu": lambda x: np.maximum(x, 0),
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
}


class _Evaluator(SimpleEval):  # type: ignore[misc]
    def __init__(self, names: Mapping[str, Any]) -> None:
        self.most = max([SMALL, *(2 * np.size(each) for each in names.values())])
        operators = {node: partial(self._bounded, each) for node, each in _OPERATORS.items()}
        functions = {name: partial(self._bounded, each) for name, each in FUNCTIONS.items()}
        super().__init__(
            operators | {ast.MatMult: self._product},
            functions
            | {name: getattr(np, name) for name in _METHODS}
            | {"matmul": self._product, "conv2d": conv2d},
            {"pi": math.pi, "inf": math.inf, **names},
            allowed_attrs={np.ndarray: {"T", "size", "shape", "ravel", *_METHODS}},
        )
        for statement in (ast.Assign, ast.AugAssign, ast.JoinedStr):
            del self.nodes[statement]
        self.nodes |= {ast.Tuple: self._sizes, ast.List: self._sizes}

    def _check_size(self, *shape: int) -> None:
        if math.prod(shape) > self.most:
            raise ValueError(f"it would make an array of shape {shape}")

    def _bounded(self, function: Callable[..., Any], *operands: Any) -> Any:
        self._check_size(*np.broadcast_shapes(*map(np.shape, operands)))
        if len(operands) > getattr(function, "nin", 3):  # NumPy would write to the next one
            raise TypeError(f"{function.__name__} has too many arguments")
        return function(*operands)

    def _product(self, a: Array, b: Array) -> Array:
        batch = np.broadcast_shapes(np.shape(a)[:-2], np.shape(b)[:-2])
        shape = (*batch, *np.shape(a)[-2:-1], *np.shape(b)[1:][-1:])
        self._check_size(*shape)
        if math.prod(shape) * np.shape(a)[-1] > MOST_PRODUCTS:
            raise ValueError("the product is too large")
        return np.asarray(np.matmul(a, b, dtype=np.result_type(a, b, np.float32)))

    def _sizes(self, node: ast.Tuple | ast.List) -> tuple[Any, ...]:
        items = tuple(map(self._eval, node.elts))
        if any(isinstance(item, np.ndarray | tuple) for item in items):
            raise TypeError("a list may hold only numbers and slices")
        return items

    def _eval_call(self, node: ast.Call) -> Any:
        """NumPy would write to an `out`, which may also be given third or later."""
        reduces = getattr(node.func, "attr", getattr(node.func, "id", "")) in _REDUCTIONS
        is_bound = isinstance(node.func, ast.Attribute)
        if any(each.arg not in _KEYWORDS for each in node.keywords):
            raise TypeError(f"the only named arguments are {', '.join(_KEYWORDS)}")
        if reduces and len(node.args) + is_bound > 2:
            raise TypeError("after the axis, give each argument by its name")
        return super()._eval_call(node)

    def _eval_constant(self, node: ast.Constant) -> Any:
        if isinstance(node.value, str | bytes):
            raise TypeError("text is not a number")
        return node.value

    def _eval_subscript(self, node: ast.Subscript) -> Any:
        array, index = self._eval(node.value), self._eval(node.slice)
        if isinstance(index, np.ndarray) and index.dtype.kind != "b":
            self._check_size(*index.shape, *np.shape(array)[1:])
        return array[index]


def calculate(formula: str | float, names: Mapping[str, Any]) -> Any:
    """A number, a tuple or an array. Raises InputError."""
    if not isinstance(formula, str):
        return formula
    if len(formula) > LONGEST:
        raise refusal("formula_too_long", most=LONGEST)
    code = re.sub(r"\b(np|numpy)\.", "", formula.strip())
    for word in filter(keyword.iskeyword, list(names)):  # `in` is a fine name in C++
        code, names = re.sub(rf"\b{word}\b", f"{word}_", code), {**names, f"{word}_": names[word]}
    try:
        with np.errstate(all="ignore"):
            tree = ast.parse(code, mode="eval")
            result = _Evaluator(names).eval(formula, tree.body)
        if np.asarray(result).dtype.kind not in "biuf":
            raise TypeError("its value is not a number")
    except Exception as cause:  # whatever NumPy objects to, it is the formula that is at fault
        raise refusal("formula", formula=formula, cause=str(cause)) from None
    return result


def widened(array: Array) -> Array:
    """A type in which a reference result loses nothing that matters."""
    return array.astype(np.int64 if array.dtype.kind in "iub" else np.float64)
