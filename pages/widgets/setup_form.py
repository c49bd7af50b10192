"""A form for a run's setup: the chip, the defines, and a row for each argument."""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st
from msgspec.structs import replace

from ascend_core.chips import CHIPS
from ascend_core.course.shapes import read_shape
from ascend_core.isa.vocabulary import DTYPES
from ascend_core.workbench.errors import InputError, refusal
from ascend_core.workbench.setup import ABSENT, Setup, TensorSetup, read_defines
from ascend_core.workbench.tensors import MOST_DIMENSIONS
from pages.widgets import url
from pages.widgets.language import language, plain, text


def show_form(setup: Setup, shape: str, save: Callable[[Setup], None]) -> None:
    def bound(key: str, value: object, changed: Callable[[Any], Setup]) -> dict[str, Any]:
        """Arguments for a widget that shows `value`. Faulty text stays, to be mended."""

        def take(new: object) -> None:
            try:
                save(changed(new))
            except InputError as problem:
                st.session_state["form_problem"] = key, problem

        if key != faulty_key or key not in st.session_state:
            st.session_state[key] = value
        among = (False, True) if isinstance(value, bool) else None
        return {"key": key, "on_change": url.on_choice(key, take, among)}

    faulty_key, problem = st.session_state.pop("form_problem", (None, None))
    if problem:
        st.error(plain(problem.text(language())))

    with st.container(horizontal=True, gap="xsmall"):
        chip = bound("chip", setup.chip, lambda chip: replace(setup, chip=chip))
        st.selectbox(text("controls.chip"), CHIPS, width=105, filter_mode=None, **chip)
        if shape == "kernel":
            blocks = bound("blocks", setup.block_dim, lambda n: replace(setup, block_dim=n))
            st.number_input(text("controls.block_dim"), 1, 65535, width=75, **blocks)
        written = " ".join(f"{name}={value}" for name, value in setup.defines.items())
        defines = bound(
            "defines", written, lambda new: replace(setup, defines=read_defines(new.split()))
        )
        st.text_input(text("playground.defines"), placeholder="NAME=1", **defines)
        entry = bound("entry", setup.entry, lambda new: replace(setup, entry=new.strip()))
        st.text_input(
            text("playground.entry"), width=110, help=text("playground.entry_help"), **entry
        )

    for number, name in enumerate(setup.tensors):
        _show_tensor(setup, name, bound, labelled=number == 0, fixed_role=shape != "kernel")
    with st.container(horizontal=True, gap="xsmall"):
        for name, value in setup.values.items():

            def with_value(new: str, name: str = name) -> Setup:
                return replace(setup, values=setup.values | {name: new})

            st.text_input(_label(name), width=150, **bound(f"value-{name}", str(value), with_value))


def _show_tensor(
    setup: Setup, name: str, bound: Callable[..., dict[str, Any]], labelled: bool, fixed_role: bool
) -> None:
    tensor = setup.tensors[name]

    def field(label: str, value: object, read: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        def changed(new: Any) -> Setup:
            return replace(setup, tensors=setup.tensors | {name: replace(tensor, **read(new))})

        words = text(f"playground.{label}")
        return bound(f"{label}-{name}", value, changed) | {
            "label": words if labelled else f"{_label(name)}: {words}",
            "label_visibility": "visible" if labelled else "collapsed",
        }

    role, kind, shape, values = st.columns([2.6, 2.1, 2.1, 3.6], gap="xxsmall")
    inferred = fixed_role and tensor.output  # an operator's host code decides its outputs
    role.selectbox(
        options=(False, True),
        format_func=lambda output: text(f"playground.{'output' if output else 'input'}", name=name),
        disabled=fixed_role,
        filter_mode=None,
        **field("role", tensor.output, lambda output: {"output": output}),
    )
    kind.selectbox(
        options=list(dict.fromkeys([*DTYPES, tensor.type])),
        disabled=inferred,
        **field("type", tensor.type, lambda new: {"type": new}),
    )
    sizes = ", ".join(map(str, tensor.shape))
    shape.text_input(
        disabled=inferred or bool(tensor.file and not tensor.output),
        **field("shape", sizes, lambda new: {"shape": _read_shape(name, new)}),
    )
    values.text_input(
        placeholder=text("playground.expect") if tensor.output else None,
        help=text("playground.values_help") if labelled else None,
        **field("values", _written(tensor), lambda new: _read_values(name, tensor, new.strip())),
    )


def _label(name: str) -> str:
    """A screen reader would say the backslashes, so an ordinary name is left without them."""
    return name if re.fullmatch(r"(?!www)[A-Za-z][\w.]*", name) else plain(name)


def _numbers(words: str) -> list[str]:
    return re.sub(r"[()\[\],，×x*]", " ", words).split()


def _read_shape(name: str, words: str) -> list[int]:
    shape = read_shape(words)
    if words.strip() and not shape:
        raise refusal("shape", name=name, most=MOST_DIMENSIONS)
    return shape


def _written(tensor: TensorSetup) -> str:
    return tensor.expect if tensor.output else tensor.file or "{:g}, {:g}".format(*tensor.between)


def _read_values(name: str, tensor: TensorSetup, words: str) -> dict[str, Any]:
    if tensor.output:
        return {"expect": words}
    if words.endswith(".npy") or words == ABSENT:
        return {"file": words}
    try:
        low, high = map(float, _numbers(words))
    except ValueError:
        raise refusal("between", name=name) from None
    return {"file": "", "between": (low, high)}
