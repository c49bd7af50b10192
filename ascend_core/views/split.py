"""One tensor, cut up by core and by tile, as the run's writes really fell."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from ascend_core.isa.vocabulary import Array
from ascend_core.run import Run
from ascend_core.text import say
from ascend_core.views import style

MOST_PIECES = 400


def written_pieces(run: Run, tensor: str, itemsize: int) -> dict[str, Array]:
    """The core, tile, first element and end of each write to a tensor."""
    accesses = run.accesses
    chosen = run.stores & (accesses["tensor"] == tensor)
    rows, first = accesses["row"][chosen], accesses["offset"][chosen] // itemsize
    return {
        "core": run.columns["core"][rows],
        "tile": run.columns["tile"][rows],
        "first": first,
        "end": first + accesses["row_bytes"][chosen] // itemsize,
    }


def split_map(
    pieces: dict[str, Array], tensor: str, length: int, language: str, row_height: int
) -> go.Figure:
    """The whole tensor on top, with what nobody wrote in red; below it, a row for each core."""
    if len(pieces["core"]) > MOST_PIECES:
        pieces = _whole_shares(pieces)
    cores, tiles, first, end = (pieces[name].tolist() for name in ("core", "tile", "first", "end"))
    about = [
        say(language, "split.piece", core=core, tile=tile, first=start, last=stop - 1)
        for core, tile, start, stop in zip(cores, tiles, first, end, strict=True)
    ]
    shades = [tile % len(style.COLOURS) for tile in tiles]
    tiles_bars = _bars(cores, first, end) | {
        "marker": {"color": [style.COLOURS[shade] for shade in shades], "line": style.BAR_EDGE},
        "text": tiles,
        "textfont": {"size": 14, "color": [style.INK[shade] for shade in shades]},
        "hovertext": about,
        "hoverinfo": "text",
    }

    gap_starts, gap_ends = np.array([0, *sorted(end)]), np.array([*sorted(first), length])
    is_gap = gap_ends > gap_starts
    gaps = _bars([-1] * is_gap.sum(), gap_starts[is_gap].tolist(), gap_ends[is_gap].tolist()) | {
        "marker": {"color": style.DANGER},
        "text": say(language, "split.missing"),
        "textfont": {"size": 14, "color": "#fff"},
    }
    whole = _bars([-1], [0], [length]) | {"marker": {"color": style.GREY}}
    rows = range(max(cores, default=-1) + 1)
    return style.figure(
        [whole, gaps, tiles_bars],
        60 + min(row_height * (len(rows) + 1), 290),
        margin={"l": 0, "r": 24, "t": 4, "b": 4},
        xaxis={
            "range": [0, length],
            "tickvals": sorted({0, length, *_whole_shares(pieces)["first"].tolist()}),
            "tickformat": ",d",
            "showgrid": True,
            "title": {"text": say(language, "split.axis", tensor=tensor), "standoff": 10},
        },
        yaxis={
            "range": [len(rows) - 0.5, -1.5],
            "tickvals": [-1, *rows],
            "ticktext": [
                say(language, "split.whole", tensor=tensor),
                *(f"{say(language, 'views.core_axis')} {core}" for core in rows),
            ],
            "tickfont": {"size": 14},
            "showgrid": False,
        },
        uniformtext={"minsize": 11, "mode": "hide"},
    )


def _bars(rows: list[int], starts: list[int], ends: list[int]) -> dict[str, Any]:
    return {
        "type": "bar",
        "orientation": "h",
        "y": rows,
        "base": starts,
        "x": [end - start for start, end in zip(starts, ends, strict=True)],
        "width": 0.76,
        "textposition": "inside",
        "insidetextanchor": "middle",
        "textangle": 0,
        "hoverinfo": "skip",
    }


def _whole_shares(pieces: dict[str, Array]) -> dict[str, Array]:
    cores, starts = np.unique(pieces["core"], return_index=True)
    return {
        "core": cores,
        "tile": np.zeros_like(cores),
        "first": np.minimum.reduceat(pieces["first"], starts),
        "end": np.maximum.reduceat(pieces["end"], starts),
    }
