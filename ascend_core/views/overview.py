"""Small maps to find one's way by: the whole of a long run, and all the cores."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from ascend_core.run import Run
from ascend_core.text import say
from ascend_core.text.quantities import duration
from ascend_core.views import style
from ascend_core.views.gantt import heat_lane
from ascend_core.views.windows import Window, rows_on

STOPS = 100  # places along the run that can be clicked


def run_overview(
    run: Run, core: int, window: Window, total_us: float, language: str, pipes: Sequence[str] = ()
) -> go.Figure:
    """One core from start to end, with the window marked. A click's customdata is a time."""
    rows, lanes = rows_on(run, core), pipes or style.lanes(run)
    whole = Window(0, total_us)
    traces = [
        heat_lane(run, rows[run.columns["pipe"][rows] == pipe], y, whole, language)
        | {"hoverinfo": "skip", "hovertemplate": None, "opacity": 0.6}
        for y, pipe in enumerate(lanes)
    ]
    centres = ((np.arange(STOPS) + 0.5) * total_us / STOPS).tolist()
    traces.append(
        {  # a heat map reports no clicks, so clear bars lie over it
            "type": "bar",
            "x": centres,
            "y": [len(lanes)] * STOPS,
            "base": -0.5,
            "width": total_us / STOPS,
            "marker": {"color": "rgba(0,0,0,0)", "line": {"width": 0}},
            "customdata": [[centre] for centre in centres],
            "hovertemplate": say(language, "views.go_to") + " %{x:.1f} µs<extra></extra>",
        }
    )
    marker = {
        "type": "rect",
        "x0": window.start_us,
        "x1": window.end_us,
        "y0": -0.45,
        "y1": len(lanes) - 0.55,
        "line": {"color": style.COLOURS[1], "width": 3},
        "fillcolor": "rgba(230,159,0,0.25)",
    }
    return style.figure(
        traces,
        72,
        margin={"l": 12, "r": 16, "t": 2, "b": 30},
        xaxis={
            "range": [-total_us / 200, total_us * 1.005],
            "ticksuffix": " µs",
            "ticklabelstandoff": 0,
            "automargin": False,
        },
        yaxis={"range": [len(lanes) - 0.5, -0.5], "visible": False},
        shapes=[marker],
    )


def cores_overview(run: Run, shown: int, language: str) -> go.Figure:
    """A bar for each core, from when it starts to when it ends. A click's customdata is a core."""
    core_of = run.columns["core"]
    starts, ends = np.full(run.cores, np.inf), np.zeros(run.cores)
    np.minimum.at(starts, core_of, run.columns["start_us"])
    np.maximum.at(ends, core_of, run.columns["end_us"])
    tiles = np.zeros(run.cores, int)
    np.maximum.at(tiles, core_of, run.columns["tile"] + 1)

    cores = list(range(run.cores))
    about = [
        [
            core,
            say(
                language,
                "views.core",
                core=core,
                tiles=tiles[core],
                time=duration(ends[core]),
            ),
        ]
        for core in cores
    ]
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": cores,
        "base": starts.tolist(),
        "x": (ends - starts).tolist(),
        "width": 0.8,
        "marker": {
            "color": [style.COLOURS[1] if core == shown else style.ACCENT for core in cores]
        },
        "customdata": about,
        "hovertemplate": "%{customdata[1]}<extra></extra>",
    }
    return style.figure(
        [bars],
        min(50 + 18 * run.cores, 330),
        xaxis={"range": [0, run.time_us], "ticksuffix": " µs", "showgrid": True},
        yaxis={
            "range": [run.cores - 0.5, -0.5],
            "dtick": 1 if run.cores <= 12 else 4,
            "showgrid": False,
            "tickprefix": say(language, "views.core_axis") + " ",
        },
    )
