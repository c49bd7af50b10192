"""The picture of a wrong result."""

import streamlit as st

from ascend_core.course.trial import Outcome
from ascend_core.views.tensor_map import Grid, tensor_map
from pages.widgets.charts import show_chart
from pages.widgets.language import language, plain, text

MOST_PICTURES = 3


def show_flaws(outcome: Outcome) -> None:
    """A map of each output that is wrong, unwritten or raced for. Nothing if there is none."""
    if not (outcome.run and outcome.run.accesses):
        return
    for tensor, wrong in list(outcome.flawed.items())[:MOST_PICTURES]:
        grid, legend = Grid.of(wrong.shape), text("flaws.legend")
        if grid.down * grid.across > 1:
            legend += " " + text("flaws.legend_cells", count=grid.down * grid.across)
        with st.container(gap="xxsmall"):
            st.markdown(text("flaws.title", tensor=plain(tensor)))
            if wrong.first:
                st.markdown(wrong.first.text(language(), tensor, plain))
            figure = tensor_map(outcome.run, tensor, wrong.mask, wrong.itemsize, language())
            show_chart(figure, f"flaws-{tensor}", text("flaws.chart", tensor=tensor))
            st.caption(legend)
