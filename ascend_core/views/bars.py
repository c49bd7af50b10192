"""The bars of a Gantt chart, in layers: waits, work, a veil over latencies, and tiles' numbers.

A browser's time goes by the number of traces and of bars, so there are as few as will show.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ascend_core.findings import Site
from ascend_core.isa.vocabulary import Array
from ascend_core.run import Run
from ascend_core.text import say
from ascend_core.text.quantities import duration
from ascend_core.timing.timeline import ISSUE
from ascend_core.views import style
from ascend_core.views.windows import Window

MOST_DIGITS = 200  # that fit side by side across the widest chart
MARKED_EDGE = {"color": style.DANGER, "width": 4}

Trace = dict[str, Any]


class Spans(NamedTuple):
    """Bars to draw. Each stands for a row of the run."""

    rows: Array
    levels: Array
    starts: Array
    ends: Array

    def where(self, chosen: Array) -> "Spans":
        return Spans(*(column[chosen] for column in self))

    def trace(self, name: str) -> Trace:
        return {
            "type": "bar",
            "name": name,
            "orientation": "h",
            "y": self.levels.tolist(),
            "base": self.starts.round(5).tolist(),
            "x": (self.ends - self.starts).round(5).tolist(),
            "width": 0.72,
        }


def bar_layers(
    run: Run, rows: Array, levels: Mapping[str, float], window: Window, panel: int, language: str
) -> list[Trace]:
    """`levels` says where each pipe's lane is."""
    columns = run.columns
    ys = np.array([levels[pipe] for pipe in columns["pipe"][rows]])
    every = Spans(rows, ys, columns["start_us"][rows], columns["end_us"][rows])
    every = every.where(np.argsort(ys, kind="stable"))
    work = _with_issues_joined(run, every)
    lanes = {pipe: work.where(work.levels == y) for pipe, y in levels.items()}
    layers = [
        _waits(run, every, panel, language),
        *(_work(run, lane, pipe, panel, language) for pipe, lane in lanes.items()),
        _veil(run, work),
        _numbers(run, work, window),
    ]
    return [layer for layer in layers if layer["x"]]


def outline_line(traces: list[Trace], marked: Site) -> None:
    for layer in (trace for trace in traces if "customdata" in trace):
        edge = layer["marker"]["line"]
        edges = [MARKED_EDGE if Site(*bar[1:3]) == marked else edge for bar in layer["customdata"]]
        layer["marker"]["line"] = {
            "color": [each.get("color", style.GREY) for each in edges],
            "width": [each["width"] for each in edges],
        }


def _with_issues_joined(run: Run, spans: Spans) -> Spans:
    """The scalar unit issues a tile's instructions in slivers of time. Draw them as one bar."""
    is_issue, tiles = run.columns["name"][spans.rows] == ISSUE, run.columns["tile"][spans.rows]
    joins = is_issue[1:] & is_issue[:-1] & (tiles[1:] == tiles[:-1])
    joins &= np.isclose(spans.starts[1:], spans.ends[:-1])
    first, last = np.append(True, ~joins), np.append(~joins, True)
    return spans.where(first)._replace(ends=spans.ends[last])


def _tiles(run: Run, rows: Array) -> Array:
    """Issuing is no work on the tile itself, so it stays grey and the eye follows the data."""
    return np.where(run.columns["name"][rows] == ISSUE, -1, run.columns["tile"][rows])


def _hover(about: list[list[object]]) -> Trace:
    return {"customdata": about, "hovertemplate": "%{customdata[3]}<extra></extra>"}


def _work(run: Run, lane: Spans, pipe: str, panel: int, language: str) -> Trace:
    columns = run.columns
    about: list[list[object]] = []
    for row, length in zip(lane.rows, lane.ends - lane.starts, strict=True):
        name, tile, line = columns["name"][row], columns["tile"][row], int(columns["line"][row])
        if name in (ISSUE, "(start)"):  # a later block's start-up is a bar of its own
            name = say(language, f"views.{name.strip('()')}")
        phrase = "views.bar" if tile >= 0 else "views.bar_without_tile"
        text = say(language, phrase, name=name, tile=tile, line=line, time=duration(length))
        about.append([panel, columns["file"][row], line, text])
    tiles = _tiles(run, lane.rows)
    colours = np.where(tiles < 0, style.GREY, np.take(style.COLOURS, tiles, mode="wrap"))
    marker = {"color": colours.tolist(), "line": style.BAR_EDGE}
    return lane.trace(pipe) | _hover(about) | {"marker": marker}


def _veil(run: Run, work: Spans) -> Trace:
    latencies = run.columns["latency_us"][work.rows]
    veiled = work._replace(ends=work.starts + latencies).where(latencies > 0)
    marker = {"color": "rgba(255,255,255,0.4)", "line": {"width": 0}}
    return veiled.trace("veil") | {"hoverinfo": "skip", "marker": marker}


def _numbers(run: Run, work: Spans, window: Window) -> Trace:
    """Only those that might fit. Plotly hides any that do not at the chart's present width."""
    tiles = _tiles(run, work.rows)
    room = (work.ends - work.starts) / window.width * MOST_DIGITS
    fits = (tiles >= 0) & (room >= np.strings.str_len(tiles.astype(str)))
    work, tiles = work.where(fits), tiles[fits]
    is_pale = run.columns["latency_us"][work.rows] > (work.ends - work.starts) / 2
    inks = np.where(is_pale, "#000", np.take(style.INK, tiles, mode="wrap"))
    return work.trace("numbers") | {
        "hoverinfo": "skip",
        "marker": {"color": "rgba(0,0,0,0)", "line": style.BAR_EDGE},  # the veil dims the first
        "text": tiles.astype(str).tolist(),
        "textposition": "inside",
        "insidetextanchor": "middle",
        "textangle": 0,
        "textfont": {"size": 13, "color": inks.tolist()},
    }


def _waits(run: Run, every: Spans, panel: int, language: str) -> Trace:
    columns = run.columns
    waits = every._replace(starts=every.starts - columns["wait_us"][every.rows], ends=every.starts)
    waits = waits.where(columns["waited_for"][every.rows] >= 0)
    about: list[list[object]] = []
    for row in waits.rows:
        cause = columns["waited_for"][row]
        text = say(
            language,
            "views.wait",
            name=columns["name"][row],
            time=duration(columns["wait_us"][row]),
            cause=columns["name"][cause],
            line=columns["line"][cause],
        )
        about.append([panel, columns["file"][row], int(columns["wait_line"][row]), text])
    hatching = {"shape": "/", "fgcolor": style.GREY, "size": 5, "solidity": 0.35}
    marker = {"color": style.FAINT, "line": {"width": 0}, "pattern": hatching}
    return waits.trace("waits") | _hover(about) | {"width": 0.24, "marker": marker}
