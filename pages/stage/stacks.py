"""Totals side by side, as bars that show their parts."""

from collections.abc import Mapping

import streamlit as st

from ascend_core.views.stacks import stacked_chart
from pages.stage import Scene
from pages.stage.bars import UNITS
from pages.widgets.charts import show_chart


def show(
    scene: Scene, title: str, values: Mapping[str, Mapping[str, str]], unit: str = "us"
) -> None:
    """Like `bars`, but each bar is a table of formulas, under the code's names for its parts."""
    stacks = {
        scene.card(name): {part: scene.facts.value(formula) for part, formula in parts.items()}
        for name, parts in values.items()
    }
    st.markdown(f"**{scene.card(title)}**")
    show_chart(stacked_chart(stacks, UNITS[unit]), f"stacks-{title}", scene.card(title))
