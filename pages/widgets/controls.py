"""An experiment's controls. What the chip cannot do is left out or disabled, with the reason."""

from collections.abc import Mapping
from functools import partial
from math import prod

import streamlit as st

from ascend_core.chips import CHIPS
from ascend_core.course.experiment import Choice, Control, Experiment, Value
from ascend_core.course.shapes import MOST_CHARACTERS, read_shape
from ascend_core.text import catalogue
from pages.widgets import url
from pages.widgets.language import language, text

VIEW = ("from", "to", "file", "line")  # names in the URL that a new run makes meaningless


def option_name(control: str, value: Value) -> str:
    return catalogue(language()).get(f"controls.{control}_{value}", str(value))


def show_control(
    experiment: Experiment,
    choices: Mapping[str, Choice],
    name: str,
    also: Mapping[str, object] | None = None,
    buttons_up_to: int = 0,
    narrow: bool = False,
) -> None:
    """A change writes `also` to the URL too.

    A few options are buttons, up to `buttons_up_to`. A `narrow` place has no room for a slider.
    """
    control, choice = experiment.controls[name], choices[name]
    if control.shaped:
        _show_shape_box(name, control)
        return
    label, tooltip = text(f"controls.{name}"), catalogue(language()).get(f"controls.{name}_help")
    binding = url.bound(name, choice.value, also=also, drop=VIEW, among=choice.options or None)
    named = partial(option_name, name)

    if not control.options:
        least = max(control.least, choice.step)
        st.number_input(label, least, control.most, step=choice.step, help=tooltip, **binding)
    elif len(control.options) <= buttons_up_to:
        st.segmented_control(
            label, choice.options, format_func=named, required=True, help=tooltip, **binding
        )
    elif narrow or isinstance(choice.value, str):
        st.selectbox(
            label, choice.options, format_func=named, help=tooltip, filter_mode=None, **binding
        )
    else:
        fixed = len(choice.options) == 1
        options: tuple[Value, ...] = control.options if fixed else choice.options
        st.select_slider(label, options, help=tooltip, disabled=fixed, **binding)


def _typed(name: str, control: Control) -> str:
    return st.query_params.get(name) or str(control.default)


def _show_shape_box(name: str, control: Control) -> None:
    st.text_input(
        text("controls.shape"),
        max_chars=MOST_CHARACTERS,
        help=text("controls.shape_help", most=control.most),
        **url.bound(name, _typed(name, control)[:MOST_CHARACTERS], key=f"shape-{name}"),
    )


def refusal(name: str, control: Control) -> str | None:
    """Why what was typed cannot be used. Only a shape's box takes free text."""
    if not control.shaped:
        return None
    if not (sizes := read_shape(_typed(name, control))):
        return text("controls.shape_unreadable")
    if prod(sizes) > control.most:
        return text("controls.shape_too_large", elements=prod(sizes), most=control.most)
    return None


def show_reasons(experiment: Experiment, choices: Mapping[str, Choice], *names: str) -> None:
    chip = CHIPS[str(choices["chip"].value)]
    for name in names:
        choice = choices[name]
        if choice.restricted and f"controls.{name}_why" in catalogue(language()):
            missing = [
                str(each)
                for each in experiment.controls[name].options
                if each not in choice.options
            ]
            last = choice.options[-1] if choice.options else None
            st.caption(
                text(
                    f"controls.{name}_why",
                    chip=chip,
                    last=last,
                    step=choice.step,
                    missing=", ".join(missing),
                )
            )
        if name == "chip" and not chip.calibrated:
            st.caption(text("controls.uncalibrated", chip=chip))
