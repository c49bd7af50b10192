"""The Gantt chart: a lane for each pipe of one core, and a colour for each tile."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from ascend_core.analysis.path import critical_path
from ascend_core.findings import Site
from ascend_core.isa.vocabulary import Array
from ascend_core.run import Run
from ascend_core.text import say
from ascend_core.text.quantities import duration
from ascend_core.views import style
from ascend_core.views.bars import bar_layers, outline_line
from ascend_core.views.links import links
from ascend_core.views.windows import Window, busy_shares, rows_on

MOST_BARS = 1500  # a browser slows down beyond this, and nobody could read them anyway
HEAT_BINS = 400
PANEL_GAP = 0.75  # in lanes: room for a panel's title


class Panel(NamedTuple):
    run: Run
    title: str = ""
    core: int | None = None  # if not the chart's


def gantt(
    panels: Sequence[Panel],
    core: int,
    window: Window,
    language: str,
    lane_height: int = 46,
    pipes: Sequence[str] = (),
    marked: Site | None = None,
    path: bool = False,
) -> go.Figure:
    """One or more runs on one time axis. A bar's customdata is its panel, file, line and text.

    `pipes` chooses the lanes. The `marked` line's bars stand out. `path` draws the critical path.
    """
    traces: list[dict[str, Any]] = []
    paths: list[dict[str, Any]] = []
    notes = [_note(say(language, "views.busy"), x=1, y=1, yref="paper", yanchor="bottom")]
    ticks: dict[float, str] = {}
    shapes: list[dict[str, Any]] = []
    y = 0.0
    drawn: dict[Run, dict[tuple[int, str], float]] = defaultdict(dict)  # the level of each lane
    for number, (run, title, own_core) in enumerate(panels):
        shown = min(core, run.cores - 1) if own_core is None else own_core
        if title:
            y += PANEL_GAP
            notes.append(_note(f"<b>{escape(title)}</b>", x=0, y=y - 0.5, yanchor="bottom"))
        rows = rows_on(run, shown)
        lanes = pipes or style.lanes(run)
        launched = float(run.columns["end_us"][rows[0]])  # of the core's start-up
        rows = rows[1:][np.isin(run.columns["pipe"][rows[1:]], lanes)]
        if launched > window.start_us:
            shapes.append(_launch(launched, window, y, len(lanes), language))
        waiting_from = run.columns["start_us"][rows] - run.columns["wait_us"][rows]
        rows = rows[
            (run.columns["end_us"][rows] > window.start_us) & (waiting_from < window.end_us)
        ]
        levels = {pipe: y + level for level, pipe in enumerate(lanes)}
        if len(rows) > MOST_BARS / len(panels):
            for pipe, level in levels.items():
                lane = rows[run.columns["pipe"][rows] == pipe]
                traces.append(heat_lane(run, lane, level, window, language))
        elif len(rows):
            traces += bar_layers(run, rows, levels, window, number, language)
            paths += _path(run, rows, levels) if path else []
        for pipe in lanes:
            drawn[run][shown, pipe] = y
            ticks[y] = style.lane_name(pipe, language)
            notes.append(_note(f"{run.busy_once_launched.get(pipe, 0):.0%}", x=1, y=y))
            y += 1

    for run, lanes_drawn in drawn.items():
        lines, labels = links(run, lanes_drawn, window, language)
        paths, notes = paths + lines, notes + labels
    axis = "views.time_axis" if panels[0].core is None else "flaws.time_axis"
    if marked:
        outline_line(traces, marked)
    return style.figure(
        traces + paths,
        round(y * lane_height) + 62,
        margin={"l": 0, "r": 52, "t": 20, "b": 0},
        xaxis={
            "range": list(window),
            "title": {"text": say(language, axis, core=core), "standoff": 8},
            "showgrid": True,
        },
        yaxis={
            "range": [y - 0.5, -0.5],
            "tickvals": list(ticks),
            "ticktext": list(ticks.values()),
            "tickfont": {"size": 14},
            "showgrid": False,
        },
        annotations=notes,
        shapes=shapes,
        uniformtext={"minsize": 11, "mode": "hide"},
        meta={"narrow": _narrow(ticks.values(), shapes)},
    )


def _narrow(lane_names: Iterable[str], launches: list[dict[str, Any]]) -> dict[str, Any]:
    """For a phone: a lane's first word, the stage, goes above its last, the unit."""
    names = [re.sub(" (.* )?", "<br>", name) for name in lane_names]
    return {
        "yaxis": {"ticktext": names, "tickfont": {"size": 11}},
        "margin": {"r": 42, "pad": 2},
        "shapes": [each | {"label": {}} for each in launches],  # too thin for their words
    }


def _launch(until: float, window: Window, y: float, lanes: int, language: str) -> dict[str, Any]:
    """The time before the first bar, which would otherwise be a gap with no reason."""
    is_wide = until - window.start_us > window.width / 12
    label = {
        "text": f"{say(language, 'views.launch')}<br>{duration(until)}" if is_wide else "",
        "font": {"size": 12},
    }
    place = {"x0": window.start_us, "x1": until, "y0": y - 0.4, "y1": y + lanes - 0.6}
    return place | {"type": "rect", "fillcolor": style.FAINT, "line": {"width": 0}, "label": label}


def _path(run: Run, shown: Array, levels: dict[str, float]) -> list[dict[str, Any]]:
    """A line along the top of each bar on the critical path, with a pale edge for dark pages."""
    rows = critical_path(run)
    rows, columns = rows[np.isin(rows, shown)], run.columns
    line = {
        "type": "scatter",
        "mode": "lines",
        "name": "path",
        "x": np.column_stack([columns["start_us"][rows], columns["end_us"][rows]]).ravel().tolist(),
        "y": np.repeat([levels[pipe] - 0.36 for pipe in columns["pipe"][rows]], 2).tolist(),
        "hoverinfo": "skip",
    }
    strokes = (("#fff", 6), (style.DANGER, 3.5))
    return [line | {"line": {"color": colour, "width": width}} for colour, width in strokes]


def _note(text: str, **place: Any) -> dict[str, Any]:
    look = {
        "showarrow": False,
        "xref": "paper",
        "xanchor": "left",
        "xshift": 4,
        "font": {"size": 13},
    }
    return {"text": text} | look | place


def heat_lane(run: Run, rows: Array, y: float, window: Window, language: str) -> dict[str, Any]:
    """A lane with too many bars to draw, as a strip that is darker where its pipe is busier."""
    edges = np.linspace(*window, HEAT_BINS + 1)
    return {
        "type": "heatmap",
        "x": edges.astype(np.float32),
        "y": [y - 0.36, y + 0.36],
        "z": busy_shares(run, rows, edges)[None].astype(np.float32),
        "zmin": 0,
        "zmax": 1,
        "colorscale": [[0, "rgba(47,126,216,0)"], [1, style.ACCENT]],
        "showscale": False,
        "hovertemplate": f"{say(language, 'views.busy')} %{{z:.0%}}<extra></extra>",
    }
