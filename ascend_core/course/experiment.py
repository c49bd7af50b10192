"""An experiment is a kernel or an operator, its inputs, the right answer, and a reader's controls.

It is described by a TOML file: see docs/experiments.md.
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from math import prod
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache, cached

from ascend_core.chips import CHIPS, DEFAULT_CHIP
from ascend_core.course.formulas import evaluate
from ascend_core.course.shapes import read_shape
from ascend_core.isa.vocabulary import DTYPES

Value = int | float | str
Settings = dict[str, Value]


@dataclass(frozen=True)
class Control:
    """A choice among `options`; or, with none, a whole number from `least` to `most`."""

    default: Value
    options: tuple[Value, ...] = ()
    allowed: str | bool = True
    least: int = 0
    most: int = 0
    multiple_of: str | int = 1
    shaped: bool = False  # the number is typed as a shape, and is that shape's elements


@dataclass(frozen=True)
class Choice:
    """A control as it stands, given the chip and the controls before it."""

    value: Value
    options: tuple[Value, ...] = ()
    step: int = 1
    restricted: bool = False  # the chip rules some values out


@dataclass(frozen=True)
class Tensor:
    shape: list[str]
    dtype: str
    between: tuple[str | float, str | float] = (-100, 100)  # an input is random within this range
    expect: str | None = None  # an output has the formula for its right values


@dataclass(frozen=True)
class Experiment:
    path: Path
    source: str
    tensors: dict[str, Tensor]
    controls: dict[str, Control]
    arguments: list[str] = field(default_factory=list)
    block_dim: str | int = 1
    entry: str | None = None
    defines: dict[str, str] = field(default_factory=dict)
    constants: Settings = field(default_factory=dict)
    tune: list[str] = field(default_factory=list)  # controls that change only the speed
    keep_values: bool = False  # the outcome holds the tensors, for a widget to draw
    attributes: dict[str, str] = field(default_factory=dict)  # an operator's, as formulas
    edits: dict[str, dict[str, str]] = field(default_factory=dict)  # to an operator, by condition

    @property
    def is_operator(self) -> bool:
        return Path(self.source).is_dir()

    def choose(self, wanted: Mapping[str, object]) -> dict[str, Choice]:
        """The nearest thing to `wanted` that can run. Its values may be text, as from a URL."""
        choices: dict[str, Choice] = {}
        for name, control in self.controls.items():
            earlier = self.constants | {key: choice.value for key, choice in choices.items()}
            choose = _choose_option if control.options else _choose_number
            choices[name] = choose(name, control, str(wanted.get(name, "")), earlier)
        return choices

    def settings(self, wanted: Mapping[str, object]) -> Settings:
        return {name: choice.value for name, choice in self.choose(wanted).items()}

    def layout(self, tensor: str, settings: Settings) -> tuple[list[int], np.dtype[Any]]:
        """A tensor's shape and data type."""
        values, declared = self.constants | settings, self.tensors[tensor]
        shape = [evaluate(size, values) for size in declared.shape]
        return shape, DTYPES[evaluate(declared.dtype, values)]

    def range_of(self, tensor: str, settings: Settings) -> tuple[float, float]:
        low, high = self.tensors[tensor].between
        values = self.constants | settings
        return evaluate(low, values), evaluate(high, values)


def _whole_number(text: str, otherwise: Value) -> Value:
    return int(text) if text.isdecimal() and len(text) < 19 else otherwise


@cached(LRUCache(4096), key=lambda *arguments: repr(arguments), lock=Lock())
def _allowed(name: str, control: Control, earlier: Settings) -> tuple[Value, ...]:
    return tuple(
        each for each in control.options if evaluate(control.allowed, earlier | {name: each})
    )


def _choose_option(name: str, control: Control, text: str, earlier: Settings) -> Choice:
    options = _allowed(name, control, earlier)
    value = next((each for each in control.options if str(each) == text), None)
    if value is None:
        value = _whole_number(text, control.default)
    if value not in options:
        numbers = [each for each in options if not isinstance(each, str)]
        if numbers and not isinstance(value, str):
            target = value
            value = min(numbers, key=lambda each: abs(each - target))
        else:
            value = control.default if control.default in options else options[0]
    return Choice(value, options, restricted=options != control.options)


def _choose_number(name: str, control: Control, text: str, earlier: Settings) -> Choice:
    if control.shaped:
        sizes = read_shape(text)
        return Choice(prod(sizes) if sizes and prod(sizes) <= control.most else control.default)
    step = evaluate(control.multiple_of, earlier)
    value = min(max(int(_whole_number(text, control.default)), control.least, step), control.most)
    return Choice(value // step * step, step=step, restricted=step != 1)


def _read(path: Path) -> dict[str, Any]:
    """A manifest takes what it does not state from the one that it is `like`."""
    manifest = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    if "source" in manifest:
        manifest["source"] = str((path.parent / manifest["source"]).resolve())
    parent = _read(path.parent / manifest.pop("like")) if "like" in manifest else {}
    controls = parent.get("controls", {}) | manifest.get("controls", {})
    return parent | manifest | {"controls": controls}


def _control(entry: dict[str, Any]) -> Control:
    options = entry.get("options", ())
    if isinstance(options, dict):
        options = range(options["first"], options["last"] + 1, options.get("step", 1))
    entry["options"] = tuple(options)
    return Control(**entry)


@cache
def load_experiment(path: Path) -> Experiment:
    manifest = _read(path)
    controls = {"chip": Control(DEFAULT_CHIP, tuple(CHIPS))}
    controls |= {name: _control(entry) for name, entry in manifest.pop("controls").items()}
    tensors = {name: Tensor(**entry) for name, entry in manifest.pop("tensors", {}).items()}
    return Experiment(path, tensors=tensors, controls=controls, **manifest)
