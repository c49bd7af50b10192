"""A few figures side by side, as bars."""

from collections.abc import Callable, Mapping

import streamlit as st

from ascend_core.text.quantities import duration, size
from ascend_core.views.comparisons import bar_chart
from pages.stage import Scene
from pages.widgets.charts import show_chart

UNITS: dict[str, Callable[[float], str]] = {"us": duration, "bytes": size, "": "{:,.4g}".format}


def show(scene: Scene, title: str, values: Mapping[str, str], unit: str = "us") -> None:
    """`title` is a card; `values` has a formula for each bar, under the card that names the bar."""
    bars = {scene.card(name): scene.facts.value(formula) for name, formula in values.items()}
    st.markdown(f"**{scene.card(title)}**")
    show_chart(bar_chart(bars, UNITS[unit]), f"bars-{title}", scene.card(title))
