"""The Gantt chart, with the means to move through a long run and from core to core."""

from collections.abc import Callable, Sequence

import streamlit as st

from ascend_core.findings import Site
from ascend_core.run import Run
from ascend_core.views.gantt import Panel, gantt
from ascend_core.views.links import cores_linked, holding_link
from ascend_core.views.overview import cores_overview, run_overview
from ascend_core.views.windows import Window, opening_window, working_window
from pages.widgets import url
from pages.widgets.charts import show_chart
from pages.widgets.language import language, text
from pages.widgets.source import core_shown, mark, marked_site, path_shown


def window_shown(runs: list[Run], core: int, whole: bool = False) -> tuple[Window, Window]:
    """The stretch of time that the URL asks for, and the one that the chart opens on."""
    total = max(run.time_us for run in runs)
    opening = working_window(runs) if whole else holding_link(opening_window(runs, core), runs[-1])
    window = Window(url.number("from", opening.start_us), url.number("to", opening.end_us))
    return window if window.width > 0 and window.start_us < total else opening, opening


def show_timeline(
    panels: Sequence[Panel],
    pipes: Sequence[str] = (),
    lane_height: int = 0,
    whole: bool = False,
    legend: bool = True,
) -> None:
    """`whole` shows all of the run, however long, with no means to move through it."""
    runs = [panel.run for panel in panels]
    core, total = core_shown(runs[-1]), max(run.time_us for run in runs)
    window, opening = window_shown(runs, core, whole)
    if len(racing := cores_linked(runs[-1])) > 1 and core in racing:  # show both ends of the race
        panels = [Panel(runs[-1], text("flaws.core", core=each), each) for each in racing]
    lane_height = lane_height or (46 if len(panels) == 1 else 30)
    marked, path = marked_site(runs[-1]), path_shown()
    figure = gantt(panels, core, window, language(), lane_height, pipes, marked, path)
    show_chart(figure, "gantt", text("lab.chart"), lambda bar: mark(Site(bar[1], bar[2])))
    if any(trace.name == "link" for trace in figure.data):
        st.caption(text("flaws.link_legend"))
    elif any(trace.type == "heatmap" for trace in figure.data):
        st.caption(text("lab.legend_heat") + ("" if whole else " " + text("lab.zoom_for_bars")))
    elif path:
        st.caption(text("explain.path_legend", core=core))
    elif legend:
        st.caption(text("lab.legend"))
    if opening.end_us < total or window != opening:
        _show_navigator(runs[-1], core, window, total, pipes)


def _show_navigator(
    run: Run, core: int, window: Window, total: float, pipes: Sequence[str]
) -> None:
    def go_to(centre: float, zoom: float = 1) -> None:
        start, end = window.moved(centre, total, zoom)
        url.update({"from": round(start, 4), "to": round(end, 4)})

    centre = window.start_us + window.width / 2
    at_start, at_end = window.start_us <= 0, window.end_us >= total - 1e-3
    buttons = [
        ("earlier", (centre - 0.8 * window.width,), at_start),
        ("later", (centre + 0.8 * window.width,), at_end),
        ("zoom_in", (centre, 3), False),
        ("zoom_out", (centre, 1 / 3), at_start and at_end),
    ]
    with st.container(horizontal=True, gap="xsmall", key="navigator"):
        st.caption(text("lab.whole_run"), width="content")
        figure = run_overview(run, core, window, total, language(), pipes)
        show_chart(figure, "overview", text("lab.overview"), lambda stop: go_to(stop[0]))
        for name, move, disabled in buttons:
            st.button(text(f"lab.{name}"), key=name, on_click=go_to, args=move, disabled=disabled)


def show_path_switch() -> None:
    binding = url.bound("path", path_shown(), drop=["core"])
    st.toggle(text("explain.path"), help=text("explain.path_help"), **binding)


def show_pin_button(pin: Callable[[], None], disabled: bool) -> None:
    label, about = text("lab.pin"), text("lab.pin_help")
    st.button(label, icon=":material/keep:", help=about, disabled=disabled, on_click=pin)


def show_core_picker(run: Run) -> None:
    if run.cores > 1:
        st.number_input(
            text("lab.core"), 0, run.cores - 1, width=140, **url.bound("core", core_shown(run))
        )


def show_cores(run: Run) -> None:
    if run.cores > 1:
        title = text("lab.all_cores")
        st.markdown(title)
        figure = cores_overview(run, core_shown(run), language())
        show_chart(
            figure,
            "cores_overview",
            title.replace("*", ""),
            lambda bar: url.update({"core": bar[0]}),
        )
