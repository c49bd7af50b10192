"""Puts a Plotly figure on the page. `st.plotly_chart` would build a new plot for every change."""

import re
from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from pages.widgets import component, plotly_script
from pages.widgets.presenter import enlarged

_chart = component("chart", "dom", isolated=False)  # Plotly's style sheet is in the page's head


def show_chart(
    figure: go.Figure,
    key: str,
    description: str,
    on_click: Callable[[list[Any]], None] | None = None,
) -> None:
    """`on_click` is given the customdata of the bar that was clicked."""
    key = re.sub("_(?=_)", "_-", key)  # it may hold a tensor's name, and Streamlit refuses "__"

    def clicked() -> None:
        if on_click and (about := st.session_state[key].get("clicked")):
            on_click(about)

    figure = enlarged(figure)
    data = {
        "figure": figure.to_json(),
        "height": figure.layout.height,
        "description": description,
        "clickable": on_click is not None,
        "script": plotly_script.NAME,
    }
    _chart(data=data, key=key, on_clicked_change=clicked)
