"""The small expressions in a manifest, such as "x + y" or "cores <= chip.vector_cores"."""

import ast
import operator
from collections import ChainMap
from collections.abc import Mapping
from functools import lru_cache
from threading import Lock
from typing import Any

import numpy as np
from simpleeval import DEFAULT_OPERATORS, EvalWithCompoundTypes

from ascend_core.chips import CHIPS
from ascend_core.course.dealing import deal
from ascend_core.isa.table import has_instruction
from ascend_core.isa.vocabulary import DTYPES
from ascend_core.workbench.convolution import conv2d

# simpleeval's own + and * refuse long sequences, and take an array for one.
_OPERATORS = DEFAULT_OPERATORS | {
    ast.Add: operator.add,
    ast.Mult: operator.mul,
    ast.MatMult: operator.matmul,
}
_FUNCTIONS: dict[str, Any] = {
    **{function.__name__: function for function in (abs, all, any, int, len, max, min, round, sum)},
    **{function.__name__: function for function in (np.exp, np.isnan, np.maximum, np.median)},
    "conv2d": conv2d,
    "deal": deal,
    "sizeof": lambda type_name: DTYPES[type_name].itemsize,
}
_PARSING = Lock()
_TYPE_NAMES = {name: name for name in DTYPES}


@lru_cache(maxsize=4096)
def _parsed(formula: str) -> ast.expr:
    with _PARSING:  # in Python 3.11, two threads that parse at once can make each other fail
        return ast.parse(formula.strip(), mode="eval").body


def evaluate(
    formula: str | float, values: dict[str, Any], functions: Mapping[str, Any] | None = None
) -> Any:
    """`values` are the settings, and perhaps tensors. In a formula, `chip` is the Chip itself."""
    if not isinstance(formula, str):
        return formula
    chip = CHIPS[values["chip"]]
    names: ChainMap[str, Any] = ChainMap({"chip": chip}, values, _TYPE_NAMES)
    known = _FUNCTIONS | {
        "has": lambda name, type_name: has_instruction(chip.architecture, name, type_name),
        **(functions or {}),
    }
    return EvalWithCompoundTypes(_OPERATORS, known, names).eval(formula, _parsed(formula))
